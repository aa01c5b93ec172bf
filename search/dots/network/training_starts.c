/* Where training games start: crosses as people lay them, empty fields, and fights and frames that
 * are drawn at random, since problems and other players reach positions that self-play never would.
 */
#include "search/dots/network/self_play.h"

enum {
    SMALLEST_SIDE = 9,
    FIRST_LARGEST_SIDE = 17,
    FIGHT_MOVES = 26,
    EPISODE_MOVES = 36,
    POLISH_EPISODE_MOVES = 80,
    REAL_FIELD_MOVES = 360,
    REAL_FIELD_FROM = 6
};

/* In hundredths of the games. */
enum {
    EMPTY_BASES_SHARE = 6,
    REAL_FIELD_SHARE = 10,
    FIGHT_SHARE = 55,
    POLISH_FIGHT_SHARE = 25,
    FRAMES_SHARE = 40,
    EPISODE_SHARE = 78, /* Of the others. */
    EMPTY_SHARE = 8
};

static bool happens(int hundredths, Random *random)
{
    return random_below(random, 100) < hundredths;
}

static void put(ForcedPosition *position, Colour colour, int x, int y)
{
    const Field *field = &position->dots.field;
    int point = point_of(ORIGIN + x, ORIGIN + y);
    position->dots.to_move = colour;
    if (x >= 0 && x < field->width && y >= 0 && y < field->height && field_is_free(field, point) &&
        !field_is_suicide(field, colour, point))
        forced_play(position, point);
}

static void put_cross(ForcedPosition *position, int x, int y, Colour falling)
{
    put(position, falling, x, y);
    put(position, opponent(falling), x + 1, y);
    put(position, falling, x + 1, y + 1);
    put(position, opponent(falling), x, y + 1);
}

static int around(int centre, int reach, Random *random)
{
    return centre - reach + random_below(random, 2 * reach + 1);
}

static void put_crosses(ForcedPosition *position, Random *random)
{
    int width = position->dots.field.width, height = position->dots.field.height;
    int x = around(width / 2 - 1, 1, random), y = around(height / 2 - 1, 1, random),
        kind = random_below(random, 10);
    if (kind < 2) {
        for (int i = 0; i < 4; i++)
            put_cross(position, i % 2 ? width - 2 - (width - 3) / 3 : (width - 3) / 3,
                      i / 2 ? height - 2 - (height - 3) / 3 : (height - 3) / 3, BLACK);
    } else if (kind < 4) {
        put_cross(position, x - 1, y, BLACK);
        put_cross(position, x + 1, y, WHITE);
    } else {
        put_cross(position, x, y, BLACK);
    }
    for (int i = 0, extra = 2 * random_below(random, 4); i < extra; i++) {
        int column = around(x, 4, random), row = around(y, 4, random);
        put(position, (Colour)(i % 2), column, row);
    }
}

typedef struct {
    int x, y, dots;
    int widest_step; /* With 1, the dots form a chain. */
} Trail;

static void put_trail(ForcedPosition *position, Colour colour, Trail trail, Random *random)
{
    for (int direction = random_below(random, 8); trail.dots; trail.dots--) {
        put(position, colour, trail.x, trail.y);
        direction = (direction + 7 + random_below(random, 3)) % 8;
        int step = 1 + random_below(random, trail.widest_step);
        trail.x += step * (point_x(RING[direction] + point_of(1, 1)) - 1);
        trail.y += step * (point_y(RING[direction] + point_of(1, 1)) - 1);
    }
}

/* Short wandering chains of both colours, in one part of the field. */
static void put_fight(ForcedPosition *position, Random *random)
{
    const Field *field = &position->dots.field;
    int reach = 2 + random_below(random, 4), chains = 4 + random_below(random, reach * reach);
    int centre_x = around(field->width / 2, field->width / 5, random),
        centre_y = around(field->height / 2, field->height / 5, random);
    for (int chain = 0; chain < chains; chain++) {
        int x = around(centre_x, reach, random), y = around(centre_y, reach, random);
        put_trail(position, (Colour)(chain % 2), (Trail){x, y, 1 + random_below(random, 5), 1},
                  random);
    }
}

/* Long lines with gaps, all over the field: the makings of large enclosures. */
static void put_frames(ForcedPosition *position, Random *random)
{
    const Field *field = &position->dots.field;
    for (int pairs = 1 + random_below(random, 1 + field->width / 8); pairs; pairs--) {
        Trail trail = {.dots = 2 + random_below(random, field->width / 2)};
        trail.widest_step = 1 + random_below(random, 4);
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            trail.x = around(field->width / 2, field->width * 2 / 5, random);
            trail.y = around(field->height / 2, field->height * 2 / 5, random);
            put_trail(position, colour, trail, random);
        }
    }
}

GamePlan start_training_game(ForcedPosition *position, int generation, int largest,
                             double polish_share, Random *random)
{
    int span =
        max_int(min_int(FIRST_LARGEST_SIDE + generation / 2, largest) - SMALLEST_SIDE + 1, 1);
    Setup setup = {.width = SMALLEST_SIDE + random_below(random, span)};
    setup.height = max_int(around(setup.width - 1, 2, random), SMALLEST_SIDE);
    bool is_real = generation >= REAL_FIELD_FROM && happens(REAL_FIELD_SHARE, random);
    if (is_real)
        setup = dots_rules.usual;
    /* A Polish game on the real field takes many times as long. */
    double chance = is_real ? polish_share / (2 - polish_share) : polish_share;
    bool is_polish = random_unit(random) < chance;
    setup.options[OPTION_FAMILY] = is_polish ? FAMILY_POLISH : FAMILY_RUSSIAN;
    setup.options[OPTION_EMPTY_BASES] = happens(EMPTY_BASES_SHARE, random);
    forced_start(position, &setup);

    bool is_fight = happens(is_polish ? POLISH_FIGHT_SHARE : FIGHT_SHARE, random);
    if (is_fight)
        put_fight(position, random);
    else if (!happens(EMPTY_SHARE, random))
        put_crosses(position, random);
    if (happens(is_fight ? FRAMES_SHARE / 2 : FRAMES_SHARE, random))
        put_frames(position, random);
    position->dots.to_move = (Colour)random_below(random, 2);
    int area = setup.width * setup.height;
    int whole = is_real ? REAL_FIELD_MOVES : is_polish ? area : area * 3 / 5;
    if (is_fight)
        return (GamePlan){random_below(random, 2) * random_below(random, FIGHT_MOVES / 2),
                          FIGHT_MOVES};
    if (generation < REAL_FIELD_FROM || !happens(EPISODE_SHARE, random))
        return (GamePlan){0, whole};
    return (GamePlan){random_below(random, 1 + random_below(random, whole)),
                      is_polish ? POLISH_EPISODE_MOVES : EPISODE_MOVES};
}
