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
    bool places_discs;
} Start;

static bool place_disc(void *context, char property, int column, int row, Error *error)
{
    (void)error;
    Start *start = context;
    start->discs[8 * row + column] = (char)(property == 'B' ? 'X' : property == 'W' ? 'O' : '-');
    start->places_discs = true;
    return true;
}

static bool read_rules(const GameTree *tree, Setup *setup, Error *error)
{
    (void)setup;
    const char *rules = tree_get(tree, 0, "RU");
    return !mentions(rules, "anti") ||
           FAIL(error, "RU[%.20s] is anti-Reversi, which is not played", rules);
}

/* With no PL, a position that was set up belongs to whoever moves first in it. */
static bool read_stones(const GameTree *tree, const int *nodes, int count, Setup *setup,
                        Error *error)
{
    if (setup->width != 8 || setup->height != 8)
        return true;
    Start start = {0};
    char mover = 0;
    memset(start.discs, '-', 64);
    const Property *move = NULL;
    for (int i = 0; i < count && !move; move = find_move(tree, nodes[i++])) {
        for (const Property *each = first_property(tree, nodes[i]); each;
             each = next_property(tree, each))
            if (*property_name(tree, each) == 'A' &&
                property_is_among(tree, each, SET_UP_PROPERTIES) &&
                !sgf_place_all(property_name(tree, each), property_value(tree, each), setup,
                               place_disc, &start, error))
                return false;
        mover = (char)(mover ? mover : lower_case(*skip_blanks(tree_get(tree, nodes[i], "PL"))));
    }
    bool is_whites = mover ? mover == 'w' || mover == '2'
                           : start.places_discs && move && colour_of_move(tree, move) == WHITE;
    start.discs[64] = is_whites ? 'O' : 'X';
    if (!start.places_discs)
        memcpy(start.discs, reversi_start_letters(&reversi_rules.usual), 64);
    const char *rest;
    return reversi_read_start(start.discs, setup, &rest, error);
}

static void write_stones(const Setup *setup, GameTree *tree)
{
    const char *letters = reversi_start_letters(setup);
    for (int colour = BLACK; colour <= WHITE; colour++)
        for (int square = 0; square < 64; square++)
            if (letters[square] == "XO"[colour])
                tree_add(tree, 0, colour == BLACK ? "AB" : "AW",
                         (char[]){(char)('a' + square % 8), (char)('a' + square / 8), 0});
    if (strspn(letters, "-") == 64)
        tree_add(tree, 0, "AE", "aa:hh");
    tree_add(tree, 0, "PL", reversi_first_mover(setup) == BLACK ? "B" : "W");
}

const SgfDialect reversi_sgf = {2, .read_rules = read_rules, .read_stones = read_stones,
                                .respell = respell, .write_stones = write_stones};
