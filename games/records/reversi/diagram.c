#include "games/records/reversi/diagram.h"

#include <string.h>

#include "games/reversi/reversi.h"
#include "support/parse.h"

#define SQUARE_LETTERS "XxOo*BbWw-.+_"

/* Copies a row's squares. Its number may stand before them, and anything after. */
static bool read_row(const char *line, int *number, char squares[8])
{
    line += strspn(line, " \t|");
    *number = *line >= '1' && *line <= '8' && line[1] != '.' ? *line++ - '0' : 0;
    for (int i = 0; i < 8; i++, line++) {
        line += strspn(line, " \t|");
        if (!*line || !strchr(SQUARE_LETTERS, *line))
            return false;
        squares[i] = upper_case(*line);
    }
    /* A ninth square would make it a board on one line. */
    const char *rest = line + strspn(line, " \t|");
    return !*rest || !strchr(SQUARE_LETTERS, *rest) || rest - line > 2;
}

bool is_diagram_row(const char *line)
{
    int number;
    char squares[8];
    return read_row(line, &number, squares);
}

bool is_column_letters(const char *line)
{
    for (int column = 'a'; column <= 'h'; column++, line++) {
        line += strspn(line, " \t|");
        if (lower_case(*line) != column)
            return false;
    }
    return true;
}

/* 'X' or 'O'; NUL if the text does not say. */
static char side_in(const char *text)
{
    static const char *const phrases[] = {
        "X Black to move", "X Black to play", "X Black's turn",  "X X to move",    "X * to move",
        "X Game over",     "O White to move", "O White to play", "O White's turn", "O O to move"};
    for (int i = 0; i < COUNT_OF(phrases); i++)
        if (mentions(text, phrases[i] + 2))
            return *phrases[i];
    return '\0';
}

bool names_side_to_move(const char *text)
{
    return side_in(text) != '\0';
}

bool is_diagram_line(const char *line)
{
    return is_diagram_row(line) || is_column_letters(line) || names_side_to_move(line);
}

static bool read_diagram(const Text *text, Record *record, Error *error)
{
    char letters[66] = {0}, squares[8];
    int rows = 0, number;
    for (const char *line = text_string(text); line;
         line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL) {
        if (!read_row(line, &number, squares))
            continue;
        if (rows == 8 || (number && number != rows + 1))
            return FAIL(error, "a diagram's rows are numbered 1 to 8, from the top");
        memcpy(letters + (ptrdiff_t)8 * rows++, squares, sizeof squares);
    }
    if (rows < 8)
        return FAIL(error, "the diagram has %d rows of eight squares, not 8", rows);
    /* Beside X, a star marks a legal move. */
    const char *empties = strchr(letters, 'X') ? "*+_" : "+_";
    for (char *letter = letters; (letter = strpbrk(letter, empties));)
        *letter = '-';
    if (!(letters[64] = side_in(text_string(text))))
        return FAIL(
            error,
            "the diagram does not say whose turn it is: add 'Black to move' or 'White to move'");
    Setup setup = reversi_rules.usual;
    const char *rest;
    return reversi_read_start(letters, &setup, &rest, error) &&
           game_start(&record->game, &reversi_rules, &setup, error);
}

const Format diagram_format = {"diagram", &reversi_rules, .read = read_diagram};
