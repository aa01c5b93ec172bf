/* Dots in SGF, as docs/records.md lists its sources. */
#include <string.h>

#include "games/dots/dots.h"
#include "games/dots/notation.h"
#include "games/records/dots/formats.h"
#include "support/parse.h"

typedef struct {
    Setup *setup;
    bool names_family, seems_polish;
} Header;

static bool read_header_property(void *context, Property *property, Error *error)
{
    Header *header = context;
    const char *value = text_string(&property->value);
    if (property_is_move(property))
        header->seems_polish |= strchr(value, '.') != NULL;
    if (property->node == 0 && property_is(property, "AP"))
        header->seems_polish |=
            mentions(value, "szkrab") || mentions(value, "kropki") || mentions(value, "zagram");
    return property->node > 0 || !property_is(property, "RU") ||
           read_dots_rules(value, header->setup, &header->names_family, error);
}

/* Where RU does not say, a Polish program or a named chain does. */
static bool read_setup(const Text *sgf, Setup *setup, Error *error)
{
    Header header = {.setup = setup};
    if (!sgf_visit(sgf, read_header_property, &header, error))
        return false;
    if (!header.names_family && header.seems_polish)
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

static bool read_move(Record *record, Colour colour, Property *property, Error *error)
{
    Game *game = &record->game;
    const char *word = property_word(property);
    bool is_russian = family_of(&game->setup) == FAMILY_RUSSIAN;
    /* playdots.ru: the values are the dots that close round what the other player gave up. */
    if (property->index == 1 && is_russian)
        return game_undo(game, 1, error) && record_play(record, opponent(colour), "ground", error);
    if (property->index)
        return game_is_over(game) ||
               FAIL(error, "move %d has several values", game->turn_count - game->setup_count);
    if (sgf_is_pass(word, &game->setup) || special_move(word) != MOVE_NONE)
        return record_play(record, colour, is_russian && !game_is_over(game) ? "ground" : "pass",
                           error);

    Text move = {0};
    bool read = translate_move(game, colour, word, &move, error)
                    ? record_play(record, colour, text_string(&move), error)
                    : FAIL_WITHIN(error, "move %d", game->turn_count - game->setup_count + 1);
    text_free(&move);
    return read;
}

/* notAgo writes no move for grounding, only a result of B+G or W+G. */
static bool finish(Record *record, Error *error)
{
    Game *game = &record->game;
    Result result = record_result(record);
    if (family_of(&game->setup) != FAMILY_RUSSIAN || game_is_over(game) || result.reason != 'G')
        return true;
    return record_play(record, result.sign > 0 ? BLACK : WHITE, "ground", error) &&
           (result.sign * game_margin(game) > 0 || game_undo(game, 1, error));
}

static void write_setup(const Game *game, Text *out)
{
    const Setup *setup = &game->setup;
    text_printf(out, "RU[%s%s%s]", family_name(family_of(setup)),
                setup->options[OPTION_EMPTY_BASES] ? ",capture-empty-bases" : "",
                setup->options[OPTION_NO_SUICIDE] ? ",no-suicide" : "");
    if (setup->komi != 0)
        text_printf(out, "KM[%g]", setup->komi);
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
                             .read_setup = read_setup,
                             .read_move = read_move,
                             .finish = finish,
                             .write_setup = write_setup,
                             .write_rest = write_chains};
