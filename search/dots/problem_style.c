/* Dots' problems: captures, escapes and races to ground, on the part of the field that matters. */
#include "games/dots/dots.h"
#include "search/dots/module.h"

EMBED(shipped_dots_problems, "search/dots/dots.problems");

enum { LINE_PLIES = 4, REACH = 3, MARGIN = 1, WIDEST_RACE = 20 };

static bool is_race(const Game *game, const Pv *best, const Pv *second)
{
    return family_of(&game->setup) == FAMILY_RUSSIAN && best->chance == 1 && second->chance < 0.7;
}

static const char *kind_of(const Game *game, const Pv *best, const Pv *second)
{
    const double clear_gap = 1.75;
    if (is_race(game, best, second))
        return "race to ground";
    if (best->score - second->score < clear_gap)
        return NULL;
    double lead = game_margin(game) * (game_to_move(game) == BLACK ? 1 : -1);
    return best->score - lead > lead - second->score ? "capture" : "escape";
}

typedef struct {
    int low, high;    /* The lines that are kept, counted from 0. */
    int before, side; /* The empty lines before them, and the new field's side. */
} Span;

/* Where the cut is not the field's own edge, empty lines keep dots there from being grounded. */
static Span span_round(int low, int high, int side)
{
    low = low - REACH <= MARGIN ? 0 : low - REACH;
    high = high + REACH >= side - 1 - MARGIN ? side - 1 : high + REACH;
    int before = low ? MARGIN : 0, after = high < side - 1 ? MARGIN : 0;
    return (Span){low, high, before, before + high - low + 1 + after};
}

static void find_spans(const Field *field, const Pv *best, bool is_whole, Span *across, Span *down)
{
    int left = field->width, right = 0, top = field->height, bottom = 0;
    for (int ply = 0; ply < min_int(best->length, LINE_PLIES); ply++) {
        int point = best->moves[ply];
        if (point < 0 || point_distance(point, best->moves[0]) > 2 * REACH)
            break;
        left = min_int(left, point_x(point) - ORIGIN);
        right = max_int(right, point_x(point) - ORIGIN);
        top = min_int(top, point_y(point) - ORIGIN);
        bottom = max_int(bottom, point_y(point) - ORIGIN);
    }
    *across = span_round(is_whole ? 0 : left, is_whole ? field->width : right, field->width);
    *down = span_round(is_whole ? 0 : top, is_whole ? field->height : bottom, field->height);
}

/* A base becomes a block of its owner's dots. */
static void copy_dots(const Field *field, Span across, Span down, Game *position)
{
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        for (int y = down.low; y <= down.high; y++) {
            for (int x = across.low; x <= across.high; x++) {
                int point = point_of(ORIGIN + x, ORIGIN + y);

                if (points_has(&field->held[colour], point))
                    game_play_move(
                        position, colour,
                        point + point_of(across.before - across.low, down.before - down.low), NULL);
            }
        }
    }
}

/* A race needs the whole field, and the lead so far, which becomes a komi. */
static bool set_up(const Game *game, const Pv *best, const Pv *second, Game *position, Error *error)
{
    const Field *field = field_of(game);
    bool races = is_race(game, best, second);
    Span across, down;
    find_spans(field, best, races, &across, &down);
    Setup setup = game->setup;
    setup.width = across.side;
    setup.height = down.side;
    setup.komi = races ? 0 - game_margin(game) : 0;
    if (races && max_int(field->width, field->height) > WIDEST_RACE)
        return true;
    if (!game_start(position, &dots_rules, &setup, error))
        return false;
    copy_dots(field, across, down, position);
    position->setup_count = position->turn_count;
    game_name_mover(position, position->turn_count, game_to_move(game));
    if (points_next(&field_of(position)->bases, 0) || game_is_over(position))
        game_free(position);
    return true;
}

const ProblemStyle dots_problems = {
    .glance = {.nodes = 20},
    .find = {.nodes = 120},
    .check = {.nodes = 1500},
    .graders = {{{.depth = 1}, 3}, {{.depth = 1}, 1.5}, {{.depth = 1}, 0.2}},
    .kind_of = kind_of,
    .set_up = set_up,
    .side = 12,
    .level = 3,
    .last_moves = MAX_POINTS,
    .shipped = shipped_dots_problems};
