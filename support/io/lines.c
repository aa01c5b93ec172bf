#include "support/io/lines.h"

LineStatus file_read_line(FILE *file, Text *line, size_t limit)
{
    text_clear(line);
    text_add(line, "");
    size_t length = 0;
    int letter;
    while ((letter = getc(file)) != EOF && letter != '\n' && letter != '\r')
        if (++length <= limit)
            text_add_char(line, (char)(letter ? letter : '?'));
    int after = letter == '\r' ? getc(file) : '\n';
    if (after != '\n')
        ungetc(after, file);
    if (letter == EOF && !length)
        return LINE_END;
    return length > limit || line->failed ? LINE_TOO_LONG : LINE_READ;
}
