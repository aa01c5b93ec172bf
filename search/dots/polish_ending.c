#include "search/dots/polish_ending.h"

#include <stdlib.h>

#include "games/dots/closing.h"
#include "games/dots/dots.h"
#include "games/dots/score.h"

/* Up to SURE_POINTS take a millisecond or two, so they are solved whatever the limits. */
enum { MOST_POINTS = 12, SURE_POINTS = 5, POLL_POSITIONS = 64, MOST_POSITIONS = 400000 };
enum { LEAST_POSITIONS = 30000, POSITIONS_A_NODE = 50, UNBOUNDED = 2 * MAX_POINTS };
enum { MOST_MOVES = 256, KNOWN_SLOTS = 1 << 15 };

typedef struct {
    uint64_t key;
    int16_t lower, upper;
    int move;
} Known;

typedef struct {
    Search *search;
    int positions, budget;
    bool may_give_up, gave_up;
    Known known[KNOWN_SLOTS];
    Field field;
} Ending;

typedef struct {
    Colour mover;
    bool follows_pass;
    int ply;
} Step;

static Known *known_at(Ending *ending, Step step, uint64_t *key)
{
    const Field *field = &ending->field;
    /* Under restrictions the ply matters too. */
    int ply = ending->search->limits.restrictions ? step.ply : 0;
    *key = field->dots_key ^ scramble((uint64_t)(4 * ply + 2 * step.follows_pass) + step.mover + 1);
    for (int y = ORIGIN; y < ORIGIN + field->height; y++)
        *key = scramble(scramble(*key + field->held[BLACK].row[y]) + field->held[WHITE].row[y]);
    return &ending->known[*key % KNOWN_SLOTS];
}

/* Neutral points come first, then the pass, then the points of territories. */
static int list_moves(Ending *ending, Step step, int moves[MOST_MOVES])
{
    Field *field = &ending->field;
    const Restrictions *restrictions = ending->search->limits.restrictions;
    Points free = field_free_points(field), black = territory_of(field, BLACK),
           white = territory_of(field, WHITE);
    Points land = points_union(&black, &white);
    Points sets[2] = {points_without(&free, &land), points_common(&free, &land)};
    int count = 0;
    for (int set = 0; set < 2; set++) {
        if (set && !is_barred(restrictions, step.mover, MOVE_PASS, step.ply))
            moves[count++] = MOVE_PASS;
        for (int point = 0; (point = points_next(&sets[set], point + 1));) {
            if (is_barred(restrictions, step.mover, point, step.ply))
                continue;
            Closing closings[MOST_CLOSINGS];
            field_put(field, step.mover, point);
            unsigned choices = 1U << list_closings(field, step.mover, closings);
            field_undo(field);
            ending->gave_up |= count + (int)choices >= MOST_MOVES;
            for (unsigned mask = 0; mask < choices && !ending->gave_up; mask++)
                moves[count++] = with_choice(point, closing_choice(mask));
        }
    }
    if (!count)
        moves[count++] = MOVE_PASS;
    return count;
}

static int final_score(const Field *field, Colour mover)
{
    return mover == BLACK ? polish_margin(field, mover) : -polish_margin(field, mover);
}

static void make_move(Field *field, Colour mover, int move)
{
    field_put(field, mover, point_of_move(move));
    close_chosen(field, mover, choice_of_move(move), NULL, NULL);
}

static int solve(Ending *ending, Step step, int alpha, int beta);

static int score_of(Ending *ending, Step step, int move, int alpha, int beta)
{
    Step next = {opponent(step.mover), move == MOVE_PASS, step.ply + 1};
    if (move == MOVE_PASS)
        return step.follows_pass ? -final_score(&ending->field, next.mover)
                                 : -solve(ending, next, -beta, -alpha);
    make_move(&ending->field, step.mover, move);
    int score = -solve(ending, next, -beta, -alpha);
    field_undo(&ending->field);
    return score;
}

static bool must_give_up(Ending *ending)
{
    Search *search = ending->search;
    if (++ending->positions % POLL_POSITIONS == 0 && ending->may_give_up)
        ending->gave_up |=
            ending->positions > ending->budget || search_must_stop(search, 0, 0) ||
            (search->limits.seconds > 0 && search_elapsed(search) > search->limits.seconds / 2);
    return ending->gave_up;
}

static int solve(Ending *ending, Step step, int alpha, int beta)
{
    Points free = field_free_points(&ending->field);
    if (must_give_up(ending) || !points_next(&free, 0))
        return final_score(&ending->field, step.mover);
    uint64_t key;
    Known *slot = known_at(ending, step, &key);
    Known known = slot->key == key ? *slot : (Known){key, -UNBOUNDED, UNBOUNDED, MOVE_NONE};
    if (known.lower >= beta || known.lower == known.upper)
        return known.lower;
    if (known.upper <= alpha)
        return known.upper;

    int moves[MOST_MOVES], count = list_moves(ending, step, moves), best = -UNBOUNDED;
    for (int i = 1; i < count; i++) {
        if (moves[i] == known.move) {
            moves[i] = moves[0];
            moves[0] = known.move;
        }
    }
    for (int i = 0; i < count && best < beta && !ending->gave_up; i++) {
        int score = score_of(ending, step, moves[i], max_int(alpha, best), beta);
        known.move = score > best ? moves[i] : known.move;
        best = max_int(best, score);
    }
    known.lower = (int16_t)(best > alpha ? best : known.lower);
    known.upper = (int16_t)(best < beta ? best : known.upper);
    *slot = known;
    return best;
}

static void follow_known(Ending *ending, Step step, int move, Pv *line)
{
    line->moves[line->length++] = point_of_move(move);
    if (line->length == MAX_PV || (move == MOVE_PASS && step.follows_pass))
        return;
    if (move != MOVE_PASS)
        make_move(&ending->field, step.mover, move);
    uint64_t key;
    Step next = {opponent(step.mover), move == MOVE_PASS, step.ply + 1};
    const Known *known = known_at(ending, next, &key);
    if (known->key == key)
        follow_known(ending, next, known->move, line);
    if (move != MOVE_PASS)
        field_undo(&ending->field);
}

/* Keeps the lines in order, the earlier of two equal ones first. */
static void add_line(Analysis *result, Pv line, int most)
{
    if (result->count == most && line.score <= result->lines[most - 1].score)
        return;
    int place = result->count < most ? result->count++ : most - 1;
    for (; place && result->lines[place - 1].score < line.score; place--)
        result->lines[place] = result->lines[place - 1];
    result->lines[place] = line;
}

static void solve_root(Ending *ending, int free_points)
{
    Search *search = ending->search;
    const DotsPosition *position = search->position;
    Analysis *result = search->result;
    Step step = {search->mover, position->passes > 0, 0};
    double komi = komi_against(&position->setup, step.mover);
    int moves[MOST_MOVES], count = list_moves(ending, step, moves);
    int most = search->limits.has_also ? MAX_LINES : clamp_int(search->limits.lines, 1, MAX_LINES);
    for (int i = 0, floor = -UNBOUNDED; i < count && !ending->gave_up; i++) {
        int score = score_of(ending, step, moves[i], floor, UNBOUNDED);
        Pv line = {.score = score - komi,
                   .depth = free_points,
                   .exact = true,
                   .choice = choice_of_move(moves[i])};
        follow_known(ending, step, moves[i], &line);
        add_line(result, line, most);
        floor = most == 1 ? max_int(floor, score) : floor;
    }
}

bool solve_polish_ending(Search *search)
{
    int free_points = dots_rules.moves_left(search->position);
    const Limits *limits = &search->limits;
    /* The levels that misjudge moves on purpose search one ply. */
    bool is_shallow = limits->hurry && limits->depth == 1;
    Ending *ending = free_points <= MOST_POINTS && !is_shallow ? calloc(1, sizeof *ending) : NULL;
    if (!ending)
        return false;
    ending->search = search;
    ending->may_give_up = free_points > SURE_POINTS;
    ending->budget =
        limits->nodes && limits->nodes < (MOST_POSITIONS - LEAST_POSITIONS) / POSITIONS_A_NODE
            ? LEAST_POSITIONS + (int)limits->nodes * POSITIONS_A_NODE
            : MOST_POSITIONS;
    field_copy(&ending->field, &((const DotsPosition *)search->position)->field);
    solve_root(ending, free_points);
    bool is_solved = !ending->gave_up;
    search->result->count = is_solved ? search->result->count : 0;
    free(ending);
    return is_solved;
}
