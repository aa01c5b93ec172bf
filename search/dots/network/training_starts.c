/* Where training games start: crosses as people lay them, empty fields, and fights and frames that
 * are drawn at random, since problems and other players reach positions that self-play never would.
 */
#include "search/dots/network/self_play.h"

enum { SMALLEST_SIDE = 9, FIRST_LARGEST_SIDE = 17, LARGEST_SIDE = 28 };
enum { SMALLEST_POLISH_FIELD = 20, LARGEST_POLISH_FIELD = 30 };
enum { FIGHT_MOVES = 26, REAL_FIELD_MOVES = 420, MOST_CARELESS_MOVES = 30 };
/* A network that knows nothing yet learns fastest from small fields. */
enum { REAL_FIELDS_FROM_GENERATION = 6 };

/* In hundredths of the games. A game on a real field takes twenty times as long as a fight, so
 * those games take most of the time. */
enum {
    REAL_FIELD_SHARE = 24,
    FIGHT_SHARE = 70, /* Of the others. */
    POLISH_FIGHT_SHARE = 50,
    EMPTY_BASES_SHARE = 6,
    FRAMES_SHARE = 20,
    RING_SHARE = 10, /* Of the Polish ones. */
    EMPTY_SHARE = 8
};

static bool happens(int hundredths, Random *random)
{
    return random_below(random, 100) < hundredths;
}

static void put(NetworkPosition *position, Colour colour, int x, int y)
{
    const Field *field = &position->dots.field;
    int point = point_of(ORIGIN + x, ORIGIN + y);
    position->dots.to_move = colour;
    if (x >= 0 && x < field->width && y >= 0 && y < field->height && field_is_free(field, point) &&
        !field_is_suicide(field, colour, point))
        position_play(position, point);
}

static void put_cross(NetworkPosition *position, int x, int y, Colour falling)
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

static void put_crosses(NetworkPosition *position, Random *random)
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

static void put_trail(NetworkPosition *position, Colour colour, Trail trail, Random *random)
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
static void put_fight(NetworkPosition *position, Random *random)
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
static void put_frames(NetworkPosition *position, Random *random)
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

/* A rectangle with cut corners and a few gaps, round a large part of the field. Equal players
 * seldom allow such a territory, so without these the network would forget what one is worth. */
static void put_ring(NetworkPosition *position, Random *random)
{
    const Field *field = &position->dots.field;
    int margins[4]; /* Left, right, top and bottom. */
    for (int side = 0; side < 4; side++)
        margins[side] = random_below(random, field->width / 3);
    int cut = random_below(random, field->width / 4), gap_share = 1 + random_below(random, 8);
    Colour colour = (Colour)random_below(random, 2);
    for (int y = 0; y < field->height; y++) {
        for (int x = 0; x < field->width; x++) {
            int across = min_int(x - margins[0], field->width - 1 - margins[1] - x),
                down = min_int(y - margins[2], field->height - 1 - margins[3] - y);
            bool is_on_ring = min_int(min_int(across, down), across + down - cut) == 0;
            if (is_on_ring && !happens(gap_share, random))
                put(position, colour, x, y);
        }
    }
}

/* One that people play on: 39x32 by Russian rules, and 20x20 to 30x30 by Polish ones. */
static Setup real_field(bool is_polish, Random *random)
{
    if (!is_polish)
        return dots_rules.usual;
    int side = SMALLEST_POLISH_FIELD +
               random_below(random, LARGEST_POLISH_FIELD - SMALLEST_POLISH_FIELD + 1);
    return (Setup){.width = side, .height = side};
}

static Setup small_field(int generation, Random *random)
{
    int largest = min_int(FIRST_LARGEST_SIDE + generation / 2, LARGEST_SIDE);
    int width = SMALLEST_SIDE + random_below(random, largest - SMALLEST_SIDE + 1);
    return (Setup){.width = width, .height = max_int(around(width - 1, 2, random), SMALLEST_SIDE)};
}

GamePlan start_training_game(NetworkPosition *position, int generation, double polish_share,
                             Random *random)
{
    bool is_polish = random_unit(random) < polish_share;
    bool is_ready = generation >= REAL_FIELDS_FROM_GENERATION;
    bool has_ring = is_ready && is_polish && happens(RING_SHARE, random);
    bool is_real = has_ring || (is_ready && happens(REAL_FIELD_SHARE, random));
    Setup setup = is_real ? real_field(is_polish, random) : small_field(generation, random);
    setup.options[OPTION_FAMILY] = is_polish ? FAMILY_POLISH : FAMILY_RUSSIAN;
    setup.options[OPTION_EMPTY_BASES] = happens(EMPTY_BASES_SHARE, random);
    position_start(position, &setup);

    bool is_fight = !is_real && happens(is_polish ? POLISH_FIGHT_SHARE : FIGHT_SHARE, random);
    if (is_fight)
        put_fight(position, random);
    else if (!happens(EMPTY_SHARE, random))
        put_crosses(position, random);
    if (happens(FRAMES_SHARE, random))
        put_frames(position, random);
    if (has_ring)
        put_ring(position, random);
    position->dots.to_move = (Colour)random_below(random, 2);
    if (has_ring)
        return (GamePlan){0, FIGHT_MOVES};
    if (is_fight)
        return (GamePlan){random_below(random, 2) * random_below(random, FIGHT_MOVES / 2),
                          FIGHT_MOVES};
    int area = setup.width * setup.height;
    return (GamePlan){random_below(random, min_int(MOST_CARELESS_MOVES, area / 16) + 1),
                      is_polish ? area * 3 / 4 : min_int(area * 3 / 5, REAL_FIELD_MOVES)};
}
