#include "games/dots/dots.h"

#include <stdlib.h>
#include <string.h>

#include "games/dots/closing.h"
#include "games/dots/notation.h"
#include "games/dots/score.h"
#include "games/records/dots/formats.h"

static bool start(void *state, const Setup *setup, Error *error)
{
    if (min_int(setup->width, setup->height) < MIN_SIDE ||
        max_int(setup->width, setup->height) > MAX_SIDE)
        return FAIL(error, "unacceptable size: each side of a Dots field is %d to %d", MIN_SIDE,
                    MAX_SIDE);
    DotsPosition *position = state;
    position->setup = *setup;
    position->to_move = BLACK;
    position->passes = 0;
    position->ended = false;
    field_start(&position->field, setup->width, setup->height,
                setup->options[OPTION_EMPTY_BASES] && family_of(setup) == FAMILY_RUSSIAN);
    return true;
}

static bool is_polish(const DotsPosition *position)
{
    return family_of(&position->setup) == FAMILY_POLISH;
}

static bool is_over(const void *state)
{
    const DotsPosition *position = state;
    uint64_t free = 0;
    for (int y = 0; y < ROWS; y++)
        free |= field_free_row(&position->field, y);
    return position->ended || !free;
}

static bool is_forbidden(const DotsPosition *position, Colour colour, int point)
{
    return position->setup.options[OPTION_NO_SUICIDE] && !is_polish(position) &&
           field_is_suicide(&position->field, colour, point);
}

static bool close_chain(Field *field, Colour colour, const Chain *chain, Error *error)
{
    if (chain->length < 4)
        return FAIL(error, "illegal move: a chain needs at least 4 points");
    for (int i = 0; i < chain->length; i++) {
        int point = chain->points[i], next = chain->points[(i + 1) % chain->length];
        if (!points_has(&field->dots[colour], point) || !points_has(&field->held[colour], point))
            return FAIL(error, "illegal move: the chain's point %s is no live dot of %s's",
                        point_name(field, point).text, colour_name(colour));
        if (point_distance(point, next) != 1)
            return FAIL(error, "illegal move: the chain's points %s and %s are not neighbours",
                        point_name(field, point).text, point_name(field, next).text);
    }
    Interior interior;
    chain_interior(chain->points, chain->length, &interior);
    field_take(field, colour, &interior);
    return true;
}

static bool play_polish(Field *field, Colour colour, int point, const char *chains, Text *spelt,
                        Error *error)
{
    field_put(field, colour, point);
    while (*chains++) {
        Chain chain;
        /* The Kropki program closes the enemy's chain along with a dot that is put inside it. */
        bool is_enemys = *chains == '!';
        chains += is_enemys;
        if (!read_chain(field, &chains, &chain, error) ||
            !close_chain(field, is_enemys ? opponent(colour) : colour, &chain, error)) {
            field_undo(field);
            return false;
        }
        text_add(spelt, is_enemys ? "/!" : "/");
        write_chain(field, &chain, SPELL_NATIVE, spelt);
    }
    return true;
}

static bool play_dot(DotsPosition *position, Colour colour, const char *word, int *point,
                     Text *spelt, Error *error)
{
    Field *field = &position->field;
    if (!read_point(field, &word, point, error))
        return false;
    if (position->ended)
        return FAIL(error, "illegal move: the game is over");
    if (*word == ',')
        return FAIL(error, "invalid coordinate: a move is one point, and '/' starts a chain");
    if (!field_is_free(field, *point))
        return FAIL(error, "illegal move: %s is %s", point_name(field, *point).text,
                    points_has(&field->bases, *point) ? "inside a base" : "occupied");
    if (is_forbidden(position, colour, *point))
        return FAIL(error, "illegal move: %s would be captured at once",
                    point_name(field, *point).text);
    if (*word && !is_polish(position))
        return FAIL(error, "illegal move: chains are named only by Polish rules");
    write_point(field, *point, SPELL_NATIVE, spelt);
    if (is_polish(position))
        return play_polish(field, colour, *point, word, spelt, error);
    field_play(field, colour, *point);
    return true;
}

static bool play_special(DotsPosition *position, Colour colour, int move, Error *error)
{
    if (is_over(position))
        return move == MOVE_PASS || FAIL(error, "illegal move: the game is over");
    if (move == MOVE_PASS && !is_polish(position))
        return FAIL(error, "illegal move: Russian rules have no pass, but a player may ground");
    if (move == MOVE_GROUND && is_polish(position))
        return FAIL(error, "illegal move: Polish rules have no grounding, but a player may pass");
    if (move == MOVE_GROUND) {
        Points lost = ungrounded_points(&position->field, colour);
        field_forfeit(&position->field, colour, &lost);
    }
    position->ended = move != MOVE_PASS || position->passes;
    return true;
}

static bool play(void *state, Colour colour, const char *word, int *move, Text *spelt, Error *error)
{
    DotsPosition *position = state;
    size_t unspelt = spelt->length;
    bool was_over = is_over(position);
    *move = special_move(word);
    if (*move == MOVE_NONE ? !play_dot(position, colour, word, move, spelt, error)
                           : !play_special(position, colour, *move, error)) {
        text_truncate(spelt, unspelt);
        return false;
    }
    if (*move < 0)
        text_add(spelt, special_move_name(*move));
    position->passes = *move == MOVE_PASS;
    /* The Polish count depends on whose turn it is, so passes after the end must not change it. */
    position->to_move = was_over ? position->to_move : opponent(colour);
    return true;
}

static bool read_lone_point(const void *state, const char *word, int *point, Error *error)
{
    return read_point(&((const DotsPosition *)state)->field, &word, point, error) &&
           (!*word || FAIL(error, "invalid coordinate: one point is wanted"));
}

static void spell_point(const void *state, int point, Spelling spelling, Text *out)
{
    write_point(&((const DotsPosition *)state)->field, point, spelling, out);
}

typedef struct {
    const Field *field;
    Spelling spelling;
    Text *out;
} ChainWriter;

static void spell_chain(void *context, const Chain *chain)
{
    const ChainWriter *writer = context;
    text_add_char(writer->out, '/');
    write_chain(writer->field, chain, writer->spelling, writer->out);
}

/* A copy of the field with a dot put on it; NULL by Russian rules, or if that cannot be done. */
static Field *with_dot(const DotsPosition *position, Colour colour, int point)
{
    Field *field = is_polish(position) && field_is_free(&position->field, point)
                       ? malloc(sizeof *field)
                       : NULL;
    if (field) {
        field_copy(field, &position->field);
        field_put(field, colour, point);
    }
    return field;
}

static void spell_chains(const void *state, Colour colour, int move, Spelling spelling, Text *out)
{
    Field *field = with_dot(state, colour, point_of_move(move));
    if (field)
        close_chosen(field, colour, choice_of_move(move), spell_chain,
                     &(ChainWriter){field, spelling, out});
    free(field);
}

/* A choice stands for the move if it leaves the same points free.
 */
static int choice_in(const void *state, Colour colour, int point, const char *spelling)
{
    Field *field = with_dot(state, colour, point);
    if (!field)
        return 0;
    Closing closings[MOST_CLOSINGS];
    int count = list_closings(field, colour, closings);
    unsigned mask = 0;
    Text spelt = {0};
    field_undo(field);
    bool is_known =
        play_polish(field, colour, point, spelling + strcspn(spelling, "/"), &spelt, NULL);
    if (is_known) {
        for (int i = 0; i < count; i++)
            mask |= (unsigned)points_has(&field->held[colour], closings[i].seed) << i;
        Points left = field_free_points(field);
        field_undo(field);
        field_put(field, colour, point);
        close_chosen(field, colour, closing_choice(mask), NULL, NULL);
        Points chosen = field_free_points(field);
        is_known = memcmp(&left, &chosen, sizeof left) == 0;
    }
    text_free(&spelt);
    free(field);
    return is_known ? closing_choice(mask) : UNKNOWN_CHOICE;
}

static int legal(const void *state, Colour colour, int points[MAX_POINTS])
{
    const DotsPosition *position = state;
    int count = 0;
    /* In the order of their names: upwards from the bottom left. */
    for (int y = ROWS - 1; y >= 0 && !position->ended; y--) {
        for (uint64_t row = field_free_row(&position->field, y); row;) {
            points[count] = point_of(pop_bit(&row), y);
            count += !is_forbidden(position, colour, points[count]);
        }
    }
    return count;
}

static int point_at(const void *state, int column, int row)
{
    (void)state;
    return point_of(ORIGIN + column, ORIGIN + row);
}

static int cell_number(const void *state, int point)
{
    return cell_of(&((const DotsPosition *)state)->field, point);
}

static Cell cell(const void *state, int point)
{
    const Field *field = &((const DotsPosition *)state)->field;
    bool white = points_has(&field->dots[WHITE], point);
    return (Cell){.has_stone = white || points_has(&field->dots[BLACK], point),
                  .stone = white ? WHITE : BLACK,
                  .in_base = points_has(&field->bases, point),
                  .base = points_has(&field->held[WHITE], point) ? WHITE : BLACK};
}

static Colour to_move(const void *state)
{
    return ((const DotsPosition *)state)->to_move;
}

static double margin(const void *state)
{
    const DotsPosition *position = state;
    int lead = is_polish(position) ? polish_margin(&position->field, position->to_move)
                                   : field_lead(&position->field, BLACK);
    return lead - position->setup.komi;
}

static int tally(const void *state, Colour colour)
{
    return ((const DotsPosition *)state)->field.captured[colour];
}

static int moves_left(const void *state)
{
    Points free = field_free_points(&((const DotsPosition *)state)->field);
    return points_count(&free);
}

static int neutral_point(const void *state)
{
    const Field *field = &((const DotsPosition *)state)->field;
    Points black = territory_of(field, BLACK), white = territory_of(field, WHITE);
    for (int y = ROWS - 1; y >= 0; y--) {
        uint64_t row = field_free_row(field, y) & ~(black.row[y] | white.row[y]);
        if (row)
            return point_of(lowest_bit(row), y);
    }
    return MOVE_NONE;
}

static int ending_move(const Setup *setup)
{
    return family_of(setup) == FAMILY_POLISH ? MOVE_PASS : MOVE_GROUND;
}

double grounded_margin(const DotsPosition *position, Colour colour)
{
    return lead_after_grounding(&position->field, colour) - komi_against(&position->setup, colour);
}

static bool wins_by_grounding(const void *state, Colour colour)
{
    return !is_polish(state) && grounded_margin(state, colour) > 0;
}

const Rules dots_rules = {
    .name = "dots",
    .host_name = "Dots",
    .piece = "dot",
    .usual = {.width = 39, .height = 32},
    .analysed_moves = 10,
    .tallies_captures = true,
    .sgf = &dots_sgf,
    .formats = dots_formats,
    .position_size = sizeof(DotsPosition),
    .start = start,
    .play = play,
    .read_point = read_lone_point,
    .spell_point = spell_point,
    .spell_rest = spell_chains,
    .choice_in = choice_in,
    .legal = legal,
    .point_at = point_at,
    .cell_number = cell_number,
    .cell = cell,
    .to_move = to_move,
    .is_over = is_over,
    .margin = margin,
    .tally = tally,
    .moves_left = moves_left,
    .symmetric_key = dots_symmetric_key,
    .key_after = dots_key_after,
    .ending_move = ending_move,
    .wins_by_grounding = wins_by_grounding,
    .outline = dots_outline,
    .neutral_point = neutral_point,
    .lay_start = dots_lay_start,
    .lay_handicap = dots_lay_handicap,
    .open_randomly = dots_open_randomly,
};
