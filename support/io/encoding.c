#include "support/io/encoding.h"

#ifndef _WIN32
#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct Decoder {
    iconv_t converter;
    /* Shift JIS has the yen sign in the backslash's place, but a file's syntax still means that. */
    bool has_yen;
};

Decoder *decoder_open(const char *encoding, Error *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        error_set(error,
                  "this build cannot read the encoding '%.40s': name another with --encoding",
                  encoding);
        return NULL;
    }
    Decoder *decoder = malloc(sizeof *decoder);
    if (!decoder) {
        iconv_close(converter);
        (void)FAIL_MEMORY(error);
        return NULL;
    }
    char backslash[] = "\\", decoded[8] = {0}, *from = backslash, *to = decoded;
    iconv(converter, &from, &(size_t){1}, &to, &(size_t){sizeof decoded - 1});
    iconv(converter, NULL, NULL, NULL, NULL);
    *decoder = (Decoder){converter, strcmp(decoded, "¥") == 0};
    return decoder;
}

static void add_decoded(const Decoder *decoder, const char *decoded, const char *end, Text *out)
{
    for (const char *yen;
         decoder->has_yen && (yen = memmem(decoded, (size_t)(end - decoded), "¥", 2));
         decoded = yen + 2) {
        text_append(out, decoded, (size_t)(yen - decoded));
        text_add_char(out, '\\');
    }
    text_append(out, decoded, (size_t)(end - decoded));
}

bool decoder_run(Decoder *decoder, const char *bytes, size_t length, size_t *used, Text *out)
{
    /* At the end, some encodings let go of a letter that they held in case an accent followed. */
    char *next = (char *)bytes, **input = length ? &next : NULL;
    int cause = E2BIG;
    while (cause == E2BIG) {
        char decoded[4096], *end = decoded;
        size_t room = sizeof decoded;
        cause = iconv(decoder->converter, input, &length, &end, &room) == (size_t)-1 ? errno : 0;
        add_decoded(decoder, decoded, end, out);
    }
    *used = (size_t)(next - bytes);
    return cause != EILSEQ;
}

void decoder_close(Decoder *decoder)
{
    if (decoder)
        iconv_close(decoder->converter);
    free(decoder);
}

#endif

bool fail_to_decode(const char *encoding, char byte, Error *error)
{
    return FAIL(error,
                "byte 0x%02X is no letter in %.40s: name the right encoding with --encoding, such "
                "as windows-1252",
                (unsigned char)byte, encoding);
}

bool decode_text(const char *encoding, const char *bytes, size_t length, Text *out, Error *error)
{
    size_t used = 0;
    Decoder *decoder = decoder_open(encoding, error);
    bool decoded = decoder &&
                   ((decoder_run(decoder, bytes, length, &used, out) && used == length) ||
                    fail_to_decode(encoding, bytes[used], error)) &&
                   decoder_run(decoder, bytes, 0, &used, out);
    decoder_close(decoder);
    return decoded;
}

bool check_utf8(const char *bytes, size_t length, Error *error)
{
    size_t sound = utf8_span(bytes, length);
    return sound == length || fail_to_decode("UTF-8", bytes[sound], error);
}
