#include "support/lines.h"

Encoding encoding_of_mark(int first, int second)
{
    return first == 0xFF && second == 0xFE   ? ENCODING_UTF16_LITTLE
           : first == 0xFE && second == 0xFF ? ENCODING_UTF16_BIG
                                             : ENCODING_BYTES;
}

unsigned char narrow_utf16_letter(Encoding encoding, int first, int second)
{
    int letter = encoding == ENCODING_UTF16_BIG ? first << 8 | second : second << 8 | first;
    return (unsigned char)(letter == 0xFEFF ? ' ' : letter > 127 ? '?' : letter);
}

static int next_letter(LineReader *reader)
{
    int letter = reader->held;
    reader->held = 0;
    if (letter)
        return letter;
    letter = getc(reader->file);
    if (letter != EOF && reader->encoding != ENCODING_BYTES) {
        int second = getc(reader->file);
        letter = second == EOF ? '?' : narrow_utf16_letter(reader->encoding, letter, second);
    }
    return letter ? letter : '?';
}

LineReader lines_open(FILE *file)
{
    LineReader reader = {.file = file};
    reader.held = next_letter(&reader);
    if (reader.held < 0xFE)
        return reader;
    int second = getc(file);
    reader.encoding = encoding_of_mark(reader.held, second);
    if (reader.encoding == ENCODING_BYTES)
        ungetc(second, file);
    else
        reader.held = 0;
    return reader;
}

LineStatus lines_next(LineReader *reader, Text *line, size_t limit)
{
    text_clear(line);
    text_add(line, "");
    size_t length = 0;
    int letter;
    while ((letter = next_letter(reader)) != EOF && letter != '\n' && letter != '\r')
        if (++length <= limit)
            text_add_char(line, (char)letter);
    if (letter == '\r') {
        int after = next_letter(reader);
        reader->held = after == '\n' ? 0 : after;
    }
    if (letter == EOF && !length)
        return LINE_END;
    return length > limit || line->failed ? LINE_TOO_LONG : LINE_READ;
}

LineStatus file_read_line(FILE *file, Text *line, size_t limit)
{
    LineReader reader = {.file = file};
    LineStatus status = lines_next(&reader, line, limit);
    if (reader.held)
        ungetc(reader.held, file);
    return status;
}
