#include "games/records/reader.h"

#include <string.h>

#include "games/records/dots/pointsxt.h"
#include "games/records/reversi/obf.h"
#include "games/records/reversi/wthor.h"
#include "games/records/sgf_syntax.h"
#include "support/files.h"
#include "support/parse.h"

static void narrow_utf16(RecordReader *reader)
{
    unsigned char *bytes = reader->buffer;
    if (reader->encoding == ENCODING_BYTES)
        return;
    reader->buffered /= 2;
    for (size_t at = 0; at < reader->buffered; at++)
        bytes[at] = narrow_utf16_letter(reader->encoding, bytes[2 * at], bytes[2 * at + 1]);
}

static int peek(RecordReader *reader)
{
    if (reader->consumed == reader->buffered) {
        reader->buffered = fread(reader->buffer, 1, sizeof reader->buffer, reader->file);
        reader->consumed = 0;
        narrow_utf16(reader);
    }
    return reader->consumed < reader->buffered ? reader->buffer[reader->consumed] : EOF;
}

static int take(RecordReader *reader)
{
    int letter = peek(reader);
    reader->consumed += letter != EOF;
    return letter;
}

/* Keeps one byte more than the limit, so that going over it shows. */
static void keep(Text *bytes, int letter)
{
    if (bytes->length <= MAX_RECORD_BYTES)
        text_add_char(bytes, (char)letter);
}

static bool has_tree(const unsigned char *bytes, size_t length)
{
    for (size_t at = 0, open = 0; at < length; at++) {
        if (open && bytes[at] == ';')
            return true;
        open = bytes[at] == '(' || (open && is_blank((char)bytes[at]));
    }
    return false;
}

bool records_open(RecordReader *reader, const char *path, Error *error)
{
    *reader = (RecordReader){.file = file_open(path, error), .path = path};
    if (!reader->file)
        return false;
    peek(reader);
    const unsigned char *start = reader->buffer;
    reader->encoding = encoding_of_mark(start[0], start[1]);
    narrow_utf16(reader);
    if (wthor_is_header(start, reader->buffered)) {
        reader->layout = LAYOUT_WTHOR;
        reader->games_promised = wthor_game_count(start);
        reader->consumed = WTHOR_HEADER_BYTES;
    } else if (pointsxt_is_header(start, reader->buffered)) {
        reader->layout = LAYOUT_WHOLE;
    } else {
        reader->layout = has_tree(start, reader->buffered) ? LAYOUT_TREES : LAYOUT_LINES;
        reader->consumed = reader->buffered >= 3 && memcmp(start, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    }
    return true;
}

void records_close(RecordReader *reader)
{
    file_close(reader->file);
    text_free(&reader->bytes);
    text_free(&reader->next_line);
}

/* Whether a line that starts here opens a new record: then the one before it was cut short. */
static bool opens_record(RecordReader *reader)
{
    char ahead[24] = {0};
    peek(reader);
    size_t available = reader->buffered - reader->consumed;
    memcpy(ahead, reader->buffer + reader->consumed,
           available < sizeof ahead ? available : sizeof ahead - 1);
    const char *start = ahead + strspn(ahead, "0123456789 ");
    return strncmp(start, "(;GM[", 5) == 0 || strncmp(start, "(;FF[", 5) == 0;
}

static const Format *cut_tree(RecordReader *reader)
{
    int letter;
    do {
        while ((letter = take(reader)) != '(' && letter != EOF)
            ;
        while (is_blank((char)peek(reader)))
            take(reader);
    } while (letter != EOF && peek(reader) != ';');
    if (letter == EOF)
        return NULL;
    keep(&reader->bytes, '(');
    bool in_value = false, escaped = false;
    for (long depth = 1; depth && (letter = take(reader)) != EOF;) {
        keep(&reader->bytes, letter);
        if (letter == '\n' && !escaped && opens_record(reader))
            break;
        depth += in_value ? 0 : (letter == '(') - (letter == ')');
        in_value = in_value ? escaped || letter != ']' : letter == '[';
        escaped = in_value && !escaped && letter == '\\';
    }
    PropertyReader properties = properties_open(&reader->bytes);
    bool found = false;
    while (!found && properties_next(&properties, NULL) == PROPERTY_READ &&
           !properties.property.node)
        found = property_is(&properties.property, "GM");
    bool ggf = found && same_word(property_word(&properties.property), "Othello");
    properties_close(&properties);
    return &FORMATS[ggf ? FORMAT_GGF : FORMAT_SGF];
}

/* The next line that is no remark, nor a title before the first game. */
static bool take_line(RecordReader *reader, Text *line)
{
    for (text_clear(line); peek(reader) != EOF; text_clear(line)) {
        for (int letter; (letter = take(reader)) != EOF && letter != '\n' && letter != '\r';)
            keep(line, letter ? letter : '?');
        const char *text = text_string(line);
        if (line->length > MAX_RECORD_BYTES ||
            !(is_remark(text) || (!reader->number && is_title(text))))
            return true;
    }
    return false;
}

/* A game may be wrapped: a line goes on from the last if it cannot start a game and fits there. */
static bool continues_game(const Text *moves, const Text *line)
{
    enum { LONGEST_GAME = 2000 };
    if (moves->length + line->length > LONGEST_GAME || looks_like_position(text_string(line)) ||
        is_title(text_string(line)))
        return false;
    Record alone = {0}, joined = {0};
    Text both = {0};
    bool starts_game = move_string_read(line, &alone, NULL) || alone.game.turn_count >= 4;
    text_printf(&both, "%s %s", text_string(moves), text_string(line));
    bool fits = !starts_game && move_string_read(&both, &joined, NULL);
    text_free(&both);
    record_free(&alone);
    record_free(&joined);
    return fits;
}

static const Format *cut_line(RecordReader *reader)
{
    Text *line = &reader->next_line;
    if (!line->length && !take_line(reader, line))
        return NULL;
    text_append(&reader->bytes, line->data, line->length);
    text_clear(line);
    if (looks_like_position(text_string(&reader->bytes)))
        return &FORMATS[FORMAT_OBF];
    reader->number++;
    while (take_line(reader, line) && continues_game(&reader->bytes, line))
        text_printf(&reader->bytes, " %s", text_string(line));
    reader->number--;
    return &FORMATS[FORMAT_MOVES];
}

static const Format *cut_bytes(RecordReader *reader)
{
    bool wthor = reader->layout == LAYOUT_WTHOR;
    size_t wanted = wthor ? WTHOR_GAME_BYTES : MAX_RECORD_BYTES + 1;
    while ((wthor || !reader->number) && reader->bytes.length < wanted && !reader->bytes.failed &&
           peek(reader) != EOF)
        keep(&reader->bytes, take(reader));
    /* A missing game is reported as a truncated one, once. */
    bool is_missing = (uint32_t)reader->number < reader->games_promised;
    if (reader->bytes.length < wanted)
        reader->games_promised = 0;
    return reader->bytes.length || is_missing ? &FORMATS[wthor ? FORMAT_WTHOR : FORMAT_POINTSXT]
                                              : NULL;
}

RecordStatus records_next(RecordReader *reader, Record *record, Error *error)
{
    record_free(record);
    text_clear(&reader->bytes);
    const Format *format = reader->layout == LAYOUT_TREES   ? cut_tree(reader)
                           : reader->layout == LAYOUT_LINES ? cut_line(reader)
                                                            : cut_bytes(reader);
    if (!format && reader->number)
        return RECORD_END;
    reader->number++;
    if (!format) {
        error_set(
            error,
            "%.300s: no game in any known format (SGF, GGF, WTHOR, OBF, move strings or PointsXT)",
            reader->path);
        return RECORD_BAD;
    }
    if (reader->bytes.length > MAX_RECORD_BYTES)
        error_set(error, "too large: the limit for one record is 16 MiB");
    else if (reader->bytes.failed ? FAIL_MEMORY(error)
                                  : format->read(&reader->bytes, record, error))
        return RECORD_READ;
    record_free(record);
    error_prefix(error, "%s, game %d", reader->path, reader->number);
    return RECORD_BAD;
}

bool read_record(const char *path, int number, Record *record, Error *error)
{
    RecordReader reader;
    if (!records_open(&reader, path, error))
        return false;
    RecordStatus status;
    while ((status = records_next(&reader, record, error)) != RECORD_END && reader.number < number)
        ;
    if (status == RECORD_END)
        error_set(error, "%.300s has no game %d, only %d", path, number, reader.number);
    records_close(&reader);
    return status == RECORD_READ;
}
