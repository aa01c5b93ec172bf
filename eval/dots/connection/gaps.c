#include "eval/dots/connection/gaps.h"

#include <math.h>

#include "games/dots/analysis/enclosures.h"

enum { LONGEST_GAP = WINDOW_SIDE - 2, MOST_GAPS = 32, MOST_CYCLES = 12, REMEMBERED = 64 };

/* A cycle that is less likely than this to close, with one move in hand, is dropped. */
static const float FAINT = 0.05F;

typedef struct {
    Window window;
    int corner;
    float holds[2]; /* The chance that the attacker closes it, by the role that moves first. */
    float chances[WINDOW_BITS]; /* The mover's choice. */
} Gap;

typedef struct {
    const GapQuestion *question;
    Colour attacker;
    int judged, gap_count;
    Gap gaps[REMEMBERED]; /* Cycles share many of theirs. */
} Reader;

static int squared_distance(int a, int b)
{
    int dx = point_x(a) - point_x(b), dy = point_y(a) - point_y(b);
    return dx * dx + dy * dy;
}

/* A chain behind the prey would enclose nothing, so a ray from it, away from the gap, is blocked.
 */
static uint64_t ray_behind(const Points *prey, int middle, int corner)
{
    int nearest = points_next(prey, 0);
    for (int point = nearest; point; point = points_next(prey, point + 1))
        if (squared_distance(point, middle) < squared_distance(nearest, middle))
            nearest = point;
    int dx = point_x(nearest) - point_x(middle), dy = point_y(nearest) - point_y(middle);
    int step = dx * dx > dy * dy ? (dx > 0 ? 1 : -1) : (dy > 0 ? STRIDE : -STRIDE);
    uint64_t ray = 0;
    for (int point = nearest; window_cell(corner, point); point += step)
        ray |= window_cell(corner, point);
    return ray;
}

static void judge_gap(Reader *reader, Gap *gap)
{
    Role mover = reader->question->mover == reader->attacker ? CONNECTOR : BLOCKER;
    uint64_t joining =
        cells_around(gap->window.ends[0]) & cells_around(gap->window.ends[1]) & gap->window.free;
    Role winner = joining & (joining - 1) ? CONNECTOR : window_winner(&gap->window);
    gap->holds[CONNECTOR] = gap->holds[BLOCKER] = winner == BLOCKER ? 0 : 1;
    if (winner != NOBODY)
        return;
    for (Role role = CONNECTOR; role <= BLOCKER; role++) {
        Opinion opinion = judge_connection(reader->question->weights, &gap->window, role);
        gap->holds[role] = role == CONNECTOR ? opinion.win : 1 - opinion.win;
        if (role == mover)
            __builtin_memcpy(gap->chances, opinion.chances, sizeof gap->chances);
        reader->judged++;
    }
}

/* The gap between two of the attacker's dots. NULL if it is too wide, or the budget is spent. */
static const Gap *read_gap(Reader *reader, const Points *prey, int from, int to, int middle)
{
    const GapQuestion *question = reader->question;
    int centre = point_of((point_x(from) + point_x(to) + point_x(middle) + 1) / 3,
                          (point_y(from) + point_y(to) + point_y(middle) + 1) / 3);
    Gap gap = {.corner = window_corner(question->field, centre)};
    gap.window = window_cut(question->field, reader->attacker, gap.corner);
    uint64_t ends[2] = {window_cell(gap.corner, from), window_cell(gap.corner, to)};
    uint64_t ray = ray_behind(prey, middle, gap.corner) & ~(ends[0] | ends[1]);
    gap.window.own &= ~ray;
    gap.window.free &= ~ray;
    if (!window_set_ends(&gap.window, ends[0], ends[1]))
        return NULL;
    for (const Gap *known = reader->gaps; known < reader->gaps + reader->gap_count; known++)
        if (known->corner == gap.corner &&
            !__builtin_memcmp(&known->window, &gap.window, sizeof gap.window))
            return known;
    if (reader->gap_count == REMEMBERED || reader->judged >= question->budget.positions ||
        !budget_lasts(question->budget))
        return NULL;
    judge_gap(reader, &gap);
    reader->gaps[reader->gap_count] = gap;
    return &reader->gaps[reader->gap_count++];
}

static Points prey_of(const Field *field, Colour attacker, const int16_t *cycle, int length)
{
    Interior interior;
    Points prey = {{0}};
    chain_interior(cycle, length, &interior);
    for (int y = interior.top; y <= interior.bottom; y++)
        prey.row[y] = interior.points.row[y] & field->held[opponent(attacker)].row[y];
    return prey;
}

/* Lists a cycle's gaps; none if it is out of reach. */
static int read_gaps(Reader *reader, const int16_t *cycle, int length, const Gap *gaps[MOST_GAPS])
{
    const Field *field = reader->question->field;
    Points prey = prey_of(field, reader->attacker, cycle, length);
    float if_replying = 1, with_a_move = 0;
    int count = 0;
    for (int from = 0; from < length; from++) {
        int width = 0;
        while (!field_is_free(field, cycle[from]) &&
               field_is_free(field, cycle[(from + 1 + width) % length]))
            width++;
        if (!width)
            continue;
        const Gap *gap =
            width > LONGEST_GAP || count == MOST_GAPS
                ? NULL
                : read_gap(reader, &prey, cycle[from], cycle[(from + 1 + width) % length],
                           cycle[(from + (width + 1) / 2) % length]);
        if (!gap)
            return 0;
        with_a_move = fmaxf(with_a_move * gap->holds[BLOCKER], if_replying * gap->holds[CONNECTOR]);
        if_replying *= gap->holds[BLOCKER];
        if (with_a_move < FAINT)
            return 0;
        gaps[count++] = gap;
    }
    return count;
}

/* Cycles overlap, so a point counts only for the one that it does most for. */
static void weigh_cycle(const Gap *const *gaps, int count, int gain, float worth[CELLS])
{
    for (int i = 0; i < count; i++) {
        float stake = (float)gain * (gaps[i]->holds[CONNECTOR] - gaps[i]->holds[BLOCKER]);
        for (int other = 0; other < count; other++)
            stake *= other == i ? 1 : gaps[other]->holds[BLOCKER];
        for (uint64_t cells = gaps[i]->window.free; cells;) {
            int cell = pop_bit(&cells), point = window_point(gaps[i]->corner, cell);
            worth[point] = fmaxf(worth[point], stake * gaps[i]->chances[cell]);
        }
    }
}

void weigh_gaps(const GapQuestion *question, Colour attacker, const Enclosures *enclosures,
                float worth[CELLS])
{
    Reader reader = {.question = question, .attacker = attacker};
    for (size_t i = 0; i < enclosures->count && i < MOST_CYCLES; i++) {
        const Enclosure *enclosure = &enclosures->items[i];
        const Gap *gaps[MOST_GAPS];
        int count =
            read_gaps(&reader, enclosure_points(enclosures, enclosure), enclosure->length, gaps);
        weigh_cycle(gaps, count, enclosure->gain, worth);
    }
}

bool find_gap_tactics(const GapQuestion *question, Tactics *tactics, Error *error)
{
    bool found = true;
    for (Colour attacker = BLACK; found && attacker <= WHITE; attacker++) {
        Enclosures list = {0};
        float worth[CELLS] = {0};
        found = find_enclosures(question->field, attacker,
                                (Method){true, .budget = question->budget}, &list, error);
        weigh_gaps(question, attacker, &list, worth);
        free_enclosures(&list);
        TacticKind kind = attacker == question->mover ? TACTIC_CLOSE : TACTIC_BREAK;
        for (int point = 0; point < CELLS; point++)
            if (worth[point] >= 0.5F)
                add_tactic(tactics, (Tactic){kind, point, (int)lrintf(worth[point])});
    }
    return found;
}
