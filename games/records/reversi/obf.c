/* OBF: a position a line. */
#include <string.h>

#include "games/records/reversi/formats.h"
#include "games/reversi/reversi.h"
#include "support/parse.h"

bool is_remark(const char *line)
{
    line = skip_blanks(line);
    return !*line || strchr("%#;", *line);
}

/* A board may be quoted, or stand in brackets after its size as on GGS. */
static const char *board_in(const char *line)
{
    line += strspn(line, " \t\"");
    return strncmp(line, "[8 ", 3) == 0 ? line + 3 : line;
}

bool looks_like_position(const char *line)
{
    line = board_in(line);
    size_t letters = strspn(line, "XxOo*BbWw-. \t");
    return letters >= 16 && strcspn(line, "XxOo*BbWw") < letters &&
           (letters >= 64 || strcspn(line, "XxOo*") < letters);
}

bool read_leading_board(const char **line, Setup *setup, Error *error)
{
    if (!reversi_read_start(board_in(*line), setup, line, error))
        return false;
    *line += **line == ']';
    return true;
}

bool obf_read_setup(const char *line, Setup *setup, Error *error)
{
    const char *rest = line;
    if (!read_leading_board(&rest, setup, error))
        return false;
    rest = skip_blanks(rest);
    return !*rest || strchr(";%#\"", *rest) ||
           FAIL(error, "unexpected '%.20s' after the side to move", rest);
}

static bool obf_read(const Text *line, Record *record, Error *error)
{
    Setup setup = reversi_rules.usual;
    /* What follows the semicolon is usually the moves' scores. */
    const char *rest = strchr(text_string(line), ';');
    tree_set(&record->tree, 0, "C", rest ? skip_blanks(rest + 1) : "");
    return obf_read_setup(text_string(line), &setup, error) &&
           game_start(&record->game, &reversi_rules, &setup, error);
}

/* The final position. */
static bool obf_write(Record *record, Text *out, Error *error)
{
    reversi_write_position(record->game.position, out);
    text_add(out, ";\n");
    return !out->failed || FAIL_MEMORY(error);
}

const Format obf_format = {"obf", &reversi_rules, .read = obf_read, .write = obf_write};
