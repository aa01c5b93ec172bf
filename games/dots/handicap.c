/* Black's dots before the first move, placed as the GTP specification places Go's. */
#include "games/dots/dots.h"

enum { MOST_FIXED = 9, FOURTH_LINE_SIDE = 13, SMALLEST_FIXED_SIDE = 7 };

int most_fixed_handicap(const Setup *setup)
{
    int shorter = min_int(setup->width, setup->height);
    if (shorter < SMALLEST_FIXED_SIDE)
        return 0;
    return shorter > SMALLEST_FIXED_SIDE && setup->width % 2 && setup->height % 2 ? MOST_FIXED : 4;
}

/* The near, middle or far line of a side. */
static int line_of(int side, int which)
{
    int margin = side >= FOURTH_LINE_SIDE ? 3 : 2;
    return ORIGIN + (which == 0 ? margin : which == 1 ? side / 2 : side - 1 - margin);
}

static int fixed_point(const Setup *setup, int index, int count)
{
    static const int places[MOST_FIXED][2] = {{0, 2}, {2, 0}, {0, 0}, {2, 2}, {0, 1},
                                              {2, 1}, {1, 2}, {1, 0}, {1, 1}};
    const int *place =
        places[count > 4 && count % 2 && index == count - 1 ? MOST_FIXED - 1 : index];
    return point_of(line_of(setup->width, place[0]), line_of(setup->height, place[1]));
}

/* The free point that is farthest from every dot and from the edge, where a dot is of little use.
 */
static int loneliest_point(const Field *field)
{
    Points free_points = field_free_points(field);
    int best = 0, best_room = -1;
    for (int point = 0; (point = points_next(&free_points, point + 1));) {
        int x = point_x(point) - ORIGIN, y = point_y(point) - ORIGIN;
        int edge = min_int(min_int(x, field->width - 1 - x), min_int(y, field->height - 1 - y)),
            room = edge * edge;
        for (int dot = 0; room > best_room && (dot = points_next(&field->dots[BLACK], dot + 1));) {
            int across = point_x(dot) - point_x(point), down = point_y(dot) - point_y(point);
            room = min_int(room, across * across + down * down);
        }
        best = room > best_room ? point : best;
        best_room = max_int(room, best_room);
    }
    return best;
}

bool dots_lay_handicap(Game *game, int count, Error *error)
{
    const Setup *setup = &game->setup;
    if (count < 2 || count >= setup->width * setup->height)
        return FAIL(error, "invalid number of stones: a handicap is from 2 to %d",
                    setup->width * setup->height - 1);
    int fixed = min_int(count, most_fixed_handicap(setup));
    for (int i = 0; i < count; i++) {
        int point = i < fixed ? fixed_point(setup, i, fixed) : loneliest_point(field_of(game));
        if (point && !game_play_move(game, BLACK, point, error))
            return false;
    }
    game->setup_count = game->turn_count;
    game_name_mover(game, game->turn_count, WHITE);
    return true;
}
