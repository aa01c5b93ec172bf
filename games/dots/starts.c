/* The starting positions of Dots. Columns and rows count from 1, and rows from the top. */
#include "games/dots/dots.h"
#include "support/parse.h"

static bool put(Game *game, Colour colour, int column, int row, Error *error)
{
    int point = point_of(ORIGIN + column - 1, ORIGIN + row - 1);
    return game_play_move(game, colour, point, error);
}

/* `falling` has the diagonal from top left to bottom right. */
static bool lay_cross(Game *game, int column, int row, Colour falling, Error *error)
{
    return put(game, falling, column, row, error) &&
           put(game, opponent(falling), column + 1, row, error) &&
           put(game, falling, column + 1, row + 1, error) &&
           put(game, opponent(falling), column, row + 1, error);
}

static bool lay_four_crosses(Game *game, Error *error)
{
    int width = game->setup.width, height = game->setup.height;
    bool usual = width == dots_rules.usual.width && height == dots_rules.usual.height;
    int left = usual ? 12 : (width - 3) / 3 + 1, top = usual ? 11 : (height - 3) / 3 + 1;
    for (int i = 0; i < 4; i++)
        if (!lay_cross(game, i % 2 ? width - left : left, i / 2 ? height - top : top, BLACK, error))
            return false;
    return true;
}

bool dots_lay_start(Game *game, const char *name, Error *error)
{
    int column = (game->setup.width + 1) / 2, row = game->setup.height / 2;
    bool laid = same_word(name, "empty");
    if (same_word(name, "cross"))
        laid = lay_cross(game, column, row, BLACK, error);
    else if (same_word(name, "double-cross"))
        laid = lay_cross(game, column - 1, row, BLACK, error) &&
               lay_cross(game, column + 1, row, WHITE, error);
    else if (same_word(name, "four-crosses"))
        laid = lay_four_crosses(game, error);
    else if (!laid)
        return FAIL(error, "unknown start '%.40s': use empty, cross, double-cross or four-crosses",
                    name);
    game->setup_count = game->turn_count;
    return laid;
}

bool dots_open_randomly(Game *game, uint64_t seed, Error *error)
{
    enum { EXTRA_DOTS = 4, REACH = 3 };
    Random random = {seed};
    int width = game->setup.width, height = game->setup.height;
    int column = width / 2 + random_below(&random, 3) - 1,
        row = height / 2 + random_below(&random, 3) - 1;
    if (!lay_cross(game, column, row, BLACK, error))
        return false;
    /* The extra dots keep clear of the cross, so that neither side starts with a tactic. */
    for (int placed = 0, tries = 0; placed < EXTRA_DOTS && tries < 1000; tries++) {
        int dx = random_below(&random, 2 * REACH + 2) - REACH,
            dy = random_below(&random, 2 * REACH + 2) - REACH;
        int x = column + dx, y = row + dy;
        bool clear = dx < -1 || dx > 2 || dy < -1 || dy > 2;
        if (clear && x >= 1 && x <= width && y >= 1 && y <= height)
            placed += put(game, placed % 2 ? WHITE : BLACK, x, y, NULL);
    }
    return true;
}
