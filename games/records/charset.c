#include "games/records/charset.h"

#include <string.h>

static unsigned from_cp1251(unsigned byte)
{
    if (byte >= 0xC0)
        return 0x410 + byte - 0xC0;
    return byte == 0xA8 ? 0x401 : byte == 0xB8 ? 0x451 : byte;
}

/* Latin-2 and cp1250 differ only in bytes that the other has no Polish letter for. */
static unsigned from_polish(unsigned byte)
{
    static const unsigned short letters[][2] = {
        {0xA1, 0x104}, {0xA5, 0x104}, {0xB1, 0x105}, {0xB9, 0x105}, {0xC6, 0x106}, {0xE6, 0x107},
        {0xCA, 0x118}, {0xEA, 0x119}, {0xA3, 0x141}, {0xB3, 0x142}, {0xD1, 0x143}, {0xF1, 0x144},
        {0xA6, 0x15A}, {0x8C, 0x15A}, {0xB6, 0x15B}, {0x9C, 0x15B}, {0xAC, 0x179}, {0x8F, 0x179},
        {0xBC, 0x17A}, {0x9F, 0x17A}, {0xAF, 0x17B}, {0xBF, 0x17C},
    };
    for (int i = 0; i < COUNT_OF(letters); i++)
        if (letters[i][0] == byte)
            return letters[i][1];
    return byte;
}

void add_decoded(Text *out, const Text *bytes, const char *charset)
{
    size_t before = out->length;
    text_add_utf8(out, text_string(bytes), bytes->length);
    bool cyrillic = strstr(charset, "1251");
    bool polish = strstr(charset, "8859-2") || strstr(charset, "1250") ||
                  strstr(charset, "atin2") || strstr(charset, "atin-2");
    if (out->length - before == bytes->length || !(cyrillic || polish))
        return;
    text_truncate(out, before);
    for (size_t at = 0; at < bytes->length; at++) {
        unsigned byte = (unsigned char)bytes->data[at];
        unsigned code = cyrillic ? from_cp1251(byte) : from_polish(byte);
        if (code < 0x80)
            text_add_char(out, (char)code);
        else
            text_printf(out, "%c%c", 0xC0 | code >> 6, 0x80 | (code & 0x3F));
    }
}
