/* Reversi in SGF. Set-up discs, before the first move, replace the usual four. */
#include <string.h>

#include "games/records/reversi/formats.h"
#include "games/reversi/reversi.h"
#include "support/parse.h"

/* Edax and OthelloTk write e4. */
static void respell(char *word)
{
    int square = strlen(word) == 2 ? reversi_square(word) : MOVE_NONE;
    if (square != MOVE_NONE) {
        word[0] = (char)('a' + square % 8);
        word[1] = (char)('a' + square / 8);
    }
}

typedef struct {
    char discs[66];
    bool places_discs, names_mover;
} Start;

static bool place_disc(void *context, char property, int column, int row, Error *error)
{
    (void)error;
    Start *start = context;
    start->discs[8 * row + column] = (char)(property == 'B' ? 'X' : property == 'W' ? 'O' : '-');
    start->places_discs = true;
    return true;
}

static bool read_start_property(void *context, Property *property, Error *error)
{
    Start *start = context;
    if (property_is(property, "RU") && mentions(text_string(&property->value), "anti"))
        return FAIL(error, "RU[%.20s] is anti-Reversi, which is not played", property->value.data);
    bool names = property_is(property, "PL") && !start->names_mover;
    if (names || (property_is_move(property) && start->places_discs && !start->names_mover)) {
        char colour = lower_case(*(names ? property_word(property) : property->name));
        start->discs[64] = (char)(colour == 'w' || colour == '2' ? 'O' : 'X');
    }
    start->names_mover |= names || property_is_move(property);
    return !property_is_set_up(property) ||
           sgf_place_all(property, &reversi_sgf, &reversi_rules.usual, place_disc, start, error);
}

static bool read_setup(const Text *sgf, Setup *setup, Error *error)
{
    if (setup->width != 8 || setup->height != 8)
        return true;
    Start start = {0};
    const char *rest;
    memset(start.discs, '-', 64);
    start.discs[64] = 'X';
    if (!sgf_visit(sgf, read_start_property, &start, error))
        return false;
    if (!start.places_discs)
        memcpy(start.discs, reversi_start_letters(setup), 64);
    return reversi_read_start(start.discs, setup, &rest, error);
}

static void write_setup(const Game *game, Text *out)
{
    const char *letters = reversi_start_letters(&game->setup);
    for (int colour = BLACK; colour <= WHITE; colour++) {
        const char *name = colour == BLACK ? "AB" : "AW";
        for (int square = 0; square < 64; square++) {
            if (letters[square] == "XO"[colour]) {
                text_printf(out, "%s[", name);
                sgf_write_point(game, square, out);
                text_add_char(out, ']');
                name = "";
            }
        }
    }
    if (strspn(letters, "-") == 64)
        text_add(out, "AE[aa:hh]");
    text_printf(out, "PL[%c]", "BW"[reversi_first_mover(&game->setup)]);
}

const SgfDialect reversi_sgf = {2, .read_setup = read_setup, .setup_has_stones = true,
                                .respell = respell, .write_setup = write_setup};
