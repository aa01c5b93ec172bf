/* Dots in SGF, as docs/records.md lists its sources. */
#include <string.h>

#include "games/dots/dots.h"
#include "games/dots/notation.h"
#include "games/records/dots/formats.h"
#include "support/parse.h"

/* Where RU does not say, a Polish program or a named chain does. */
static bool read_rules(const GameTree *tree, Setup *setup, Error *error)
{
    bool names_family = false;
    if (!read_dots_rules(tree_get(tree, 0, "RU"), setup, &names_family, error))
        return false;
    const char *program = tree_get(tree, 0, "AP");
    bool seems_polish =
        mentions(program, "szkrab") || mentions(program, "kropki") || mentions(program, "zagram");
    int node = 0;
    do {
        const Property *move = find_move(tree, node);
        seems_polish |= move && strchr(property_value(tree, move), '.');
    } while (!names_family && (node = tree_node(tree, node)->first_child));
    if (!names_family && seems_polish)
        setup->options[OPTION_FAMILY] = FAMILY_POLISH;
    return true;
}

static bool has_enemy_dot(const Game *game, Colour colour, const char *letters)
{
    int column, row;
    if (!sgf_read_point(letters, &game->setup, &column, &row, NULL))
        return false;
    Cell cell = game_cell(game, game->setup.width * row + column);
    return cell.has_stone && cell.stone != colour;
}

/* "en.bmcn...bm" becomes the point and then its chains. Russian rules need none, though oppai
 * writes them. */
static bool translate_move(const Game *game, Colour colour, const char *letters, Text *move,
                           Error *error)
{
    size_t point_length = 0;
    for (const char *separator = ""; *letters; letters += 2, separator = ",") {
        if (*letters == '.' && move->length)
            separator = has_enemy_dot(game, colour, ++letters) ? "/!" : "/";
        text_add(move, separator);
        if (!sgf_spell_point(game, letters, move, error))
            return false;
        point_length = point_length ? point_length : move->length;
    }
    if (family_of(&game->setup) == FAMILY_RUSSIAN && text_string(move)[point_length] == '/')
        text_truncate(move, point_length);
    return true;
}

static bool play(Game *game, Colour colour, const char *word, bool has_more_values, Error *error)
{
    bool is_russian = family_of(&game->setup) == FAMILY_RUSSIAN;
    /* playdots.ru: the values are the dots that close round what the other player gave up. */
    if (has_more_values && is_russian)
        return play_numbered(game, opponent(colour), "ground", error);
    if (has_more_values)
        return FAIL(error, "move %d has several values", game->turn_count - game->setup_count + 1);
    if (sgf_is_pass(word, &game->setup) || special_move(word) != MOVE_NONE)
        return play_numbered(game, colour, is_russian && !game_is_over(game) ? "ground" : "pass",
                             error);

    Text move = {0};
    bool read = translate_move(game, colour, word, &move, error)
                    ? play_numbered(game, colour, text_string(&move), error)
                    : FAIL_WITHIN(error, "move %d", game->turn_count - game->setup_count + 1);
    text_free(&move);
    return read;
}

/* notAgo writes no move for grounding, only a result of B+G or W+G. */
static bool finish(Game *game, Result result, Error *error)
{
    if (family_of(&game->setup) != FAMILY_RUSSIAN || game_is_over(game) || result.reason != 'G')
        return true;
    return play_numbered(game, result.sign > 0 ? BLACK : WHITE, "ground", error) &&
           (result.sign * game_margin(game) > 0 || game_undo(game, 1, error));
}

static bool heeds_chains(const Setup *setup)
{
    return family_of(setup) == FAMILY_POLISH;
}

static void write_rules(const Setup *setup, GameTree *tree)
{
    tree_printf(tree, 0, "RU", "%s%s%s", family_name(family_of(setup)),
                setup->options[OPTION_EMPTY_BASES] ? ",capture-empty-bases" : "",
                setup->options[OPTION_NO_SUICIDE] ? ",no-suicide" : "");
    if (setup->komi != 0)
        tree_printf(tree, 0, "KM", "%g", setup->komi);
    else
        tree_set(tree, 0, "KM", "");
}

static void write_chains(const Game *game, int turn, Text *out)
{
    Chain chain;
    const char *spelling = game_turn_text(game, turn);
    for (spelling += strcspn(spelling, "/"); *spelling++;) {
        spelling += *spelling == '!';
        if (!read_chain(field_of(game), &spelling, &chain, NULL))
            return;
        text_add_char(out, '.');
        for (int i = 0; i <= chain.length; i++)
            sgf_write_point(game, chain.points[i % chain.length], out);
    }
}

const SgfDialect dots_sgf = {40,
                             .read_rules = read_rules,
                             .play = play,
                             .finish = finish,
                             .heeds_rest = heeds_chains,
                             .write_rules = write_rules,
                             .write_rest = write_chains};
