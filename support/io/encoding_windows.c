/* Windows has code pages in place of iconv. */
#include "support/io/encoding.h"

#ifdef _WIN32
#include <windows.h>

#include "support/parse.h"

enum { UTF16_LITTLE = 1200, UTF16_BIG = 1201 };

/* A Decoder is its code page's number. A name may end in a number, which is added. */
Decoder *decoder_open(const char *encoding, Error *error)
{
    static const struct {
        const char *prefix;
        unsigned page;
    } names[] = {{"UTF-16LE", UTF16_LITTLE},
                 {"UTF-16BE", UTF16_BIG},
                 {"UTF-8", CP_UTF8},
                 {"CP", 0},
                 {"WINDOWS-", 0},
                 {"ISO-8859-", 28590},
                 {"KOI8-R", 20866},
                 {"KOI8-U", 21866},
                 {"SHIFT_JIS", 932},
                 {"SHIFT-JIS", 932},
                 {"GB2312", 936},
                 {"GBK", 936},
                 {"EUC-KR", 949},
                 {"BIG5", 950}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        const char *rest = after_prefix(encoding, names[i].prefix);
        int number = 0;
        if (!rest || (*rest && !parse_int(rest, "", 1, UINT16_MAX, &number, NULL)))
            continue;
        unsigned page = names[i].page + (unsigned)number;
        if (page == UTF16_LITTLE || page == UTF16_BIG || IsValidCodePage(page))
            return (Decoder *)(uintptr_t)page;
    }
    error_set(error, "this build cannot read the encoding '%.40s'", encoding);
    return NULL;
}

static size_t letter_size(unsigned page, const unsigned char *bytes, size_t length)
{
    if (page == UTF16_LITTLE || page == UTF16_BIG)
        return length > 1 && bytes[page == UTF16_LITTLE] >> 2 == 0xD8 >> 2 ? 4 : 2;
    if (page == CP_UTF8)
        return 1U + (*bytes >= 0xC0) + (*bytes >= 0xE0) + (*bytes >= 0xF0);
    return IsDBCSLeadByteEx(page, *bytes) ? 2 : 1;
}

bool decoder_run(Decoder *decoder, const char *bytes, size_t length, size_t *used, Text *out)
{
    unsigned page = (unsigned)(uintptr_t)decoder;
    for (*used = 0; *used < length;) {
        const unsigned char *at = (const unsigned char *)bytes + *used;
        size_t size = letter_size(page, at, length - *used);
        if (size > length - *used)
            break;
        WCHAR wide[4];
        char letter[16];
        int units = (int)size / 2, big = page == UTF16_BIG;
        if (page == UTF16_LITTLE || big)
            for (int i = 0; i < units; i++)
                wide[i] = (WCHAR)(at[2 * i + big] | at[2 * i + !big] << 8);
        else
            units = MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, (const char *)at, (int)size,
                                        wide, COUNT_OF(wide));
        int written = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, units, letter,
                                          sizeof letter, NULL, NULL);
        if (!written)
            return false;
        text_append(out, letter, (size_t)written);
        *used += size;
    }
    return true;
}

void decoder_close(Decoder *decoder)
{
    (void)decoder;
}
#endif
