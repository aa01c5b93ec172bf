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

bool looks_like_position(const char *line)
{
    line += strspn(line, " \t\"");
    size_t letters = strspn(line, "XxOo*-. \t");
    return letters >= 16 && strcspn(line, "XxOo*") < letters;
}

bool obf_read_setup(const char *line, Setup *setup, Error *error)
{
    const char *rest;
    if (!reversi_read_start(line + strspn(line, " \t\""), setup, &rest, error))
        return false;
    rest = skip_blanks(rest);
    return !*rest || strchr(";%#\"", *rest) ||
           FAIL(error, "unexpected '%.20s' after the side to move", rest);
}

static bool obf_read(const Text *line, Record *record, Error *error)
{
    Setup setup = reversi_rules.usual;
    return obf_read_setup(text_string(line), &setup, error) &&
           game_start(&record->game, &reversi_rules, &setup, error);
}

/* The final position. */
static bool obf_write(const Record *record, Text *out, Error *error)
{
    reversi_write_position(record->game.position, out);
    text_add(out, ";\n");
    return !out->failed || FAIL_MEMORY(error);
}

const Format obf_format = {"obf", &reversi_rules, .read = obf_read, .write = obf_write};
