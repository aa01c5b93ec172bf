/* Cuts a file of PGN into games. */
#include <string.h>

#include "games/records/reader.h"
#include "games/records/reversi/pgn/pgn.h"
#include "games/reversi/reversi.h"
#include "support/parse.h"

enum { NEXT_LINE };  /* The reader's buffer, */
enum { LINE_START }; /* and where that line starts in the stream. */

/* A tag at the start of a line, before any SGF tree. */
static int claim(const char *start, size_t length)
{
    for (const char *line = start; line < start + length && *line;
         line = skip_blanks(line + strcspn(line, "\r\n"))) {
        if (pgn_tag_at(skip_blanks(line)))
            return CLAIM_TAGS;
        if (sgf_format.claim(line, strcspn(line, "\r\n")))
            break;
    }
    return 0;
}

static bool hold_line(RecordReader *reader)
{
    Text *line = &reader->buffers[NEXT_LINE];
    if (!line->length)
        reader->counts[LINE_START] = (long)stream_offset(&reader->stream);
    return line->length ||
           stream_read_line(&reader->stream, line, MAX_RECORD_BYTES + 1) != LINE_END;
}

static bool ends_in_result(const char *line)
{
    const char *last = strrchr(line, ' ');
    Text result = {0};
    bool ends = pgn_read_result(last ? last + 1 : line, &result);
    text_free(&result);
    return ends;
}

/* A game ends where tags follow its moves, or where its first tag comes again. Text before the
 * first tag is a title, unless it holds moves. */
static const Format *cut(RecordReader *reader)
{
    Text *line = &reader->buffers[NEXT_LINE];
    bool has_moves = false, in_comment = false, has_ended = false;
    for (; !has_ended && hold_line(reader); text_clear(line)) {
        const char *text = skip_blanks(text_string(line));
        size_t tag = pgn_tag_at(text);
        bool is_event = tag == 5 && after_prefix(text + 1, "Event");
        if (tag && (!in_comment || is_event) && reader->bytes.length &&
            (has_moves || strncmp(reader->bytes.data, text, tag + 2) == 0))
            break;
        if ((*text == '%' && !in_comment) ||
            (!reader->bytes.length && !tag && *text != '[' && is_title(text))) {
            reader->has_other_text |= *text != '\0';
            continue;
        }
        has_moves |= *text && !tag;
        for (const char *at = text; (!tag || in_comment) && *at && (in_comment || *at != ';'); at++)
            in_comment = in_comment ? *at != '}' : *at == '{';
        reader->start = reader->bytes.length ? reader->start : (uint64_t)reader->counts[LINE_START];
        reader->end = stream_offset(&reader->stream);
        records_keep(reader, text, strlen(text));
        records_keep(reader, "\n", 1);
        has_ended = reader->how.is_live && !tag && !in_comment && ends_in_result(text);
    }
    return reader->bytes.length ? &pgn_format : NULL;
}

/* A download breaks off in its last game. Any other that stops early was written so. */
static bool mark_unfinished(RecordReader *reader, Record *record, Error *error)
{
    (void)error;
    if (!record->warning.length || reader->buffers[NEXT_LINE].length)
        return true;
    text_add(&record->warning, ", so it is taken as unfinished");
    tree_add_line(&record->tree, 0, "C", text_string(&record->warning));
    tree_set(&record->tree, 0, "RE", "");
    return true;
}

const Format pgn_format = {"pgn",
                           &reversi_rules,
                           HOLDS_ALL,
                           .claim = claim,
                           .cut = cut,
                           .read = pgn_read,
                           .annotate = mark_unfinished,
                           .write = pgn_write};
