#include "support/io/encoding.h"

#ifndef _WIN32
#include <errno.h>
#include <iconv.h>
#include <stdint.h>

Decoder *decoder_open(const char *encoding, Error *error)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter != -1)
        return (Decoder *)converter;
    error_set(error, "this build cannot read the encoding '%.40s'", encoding);
    return NULL;
}

bool decoder_run(Decoder *decoder, const char *bytes, size_t length, size_t *used, Text *out)
{
    char *next = (char *)bytes;
    int cause = E2BIG;
    while (cause == E2BIG) {
        char decoded[1024], *end = decoded;
        size_t room = sizeof decoded;
        cause = iconv((iconv_t)decoder, &next, &length, &end, &room) == (size_t)-1 ? errno : 0;
        if (!cause) /* Some encodings hold a letter back in case an accent follows. */
            cause = iconv((iconv_t)decoder, NULL, NULL, &end, &room) == (size_t)-1 ? errno : 0;
        text_append(out, decoded, (size_t)(end - decoded));
    }
    *used = (size_t)(next - bytes);
    return cause != EILSEQ;
}

void decoder_close(Decoder *decoder)
{
    if (decoder)
        iconv_close((iconv_t)decoder);
}

#endif

bool decode_text(const char *encoding, const char *bytes, size_t length, Text *out, Error *error)
{
    size_t used = 0;
    Decoder *decoder = decoder_open(encoding, error);
    bool decoded =
        decoder &&
        ((decoder_run(decoder, bytes, length, &used, out) && used == length) ||
         FAIL(error, "byte 0x%02X is no letter in %.40s", (unsigned char)bytes[used], encoding));
    decoder_close(decoder);
    return decoded;
}
