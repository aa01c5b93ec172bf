#include "search/dots/network/leaf.h"

#include <math.h>

#include "games/dots/symmetry.h"
#include "games/dots/tactics/grounding.h"
#include "support/random.h"

static const float WIN_WORTH =
    6; /* In dots: what a sure win adds to a score, over an even chance. */
/* In dots: what a side that hastens gives to bring all its dots a step nearer to the edge. */
static const float STEP_WORTH = 2;
enum {
    LEAF_GROUNDING_MOVES = 2,
    LEAF_GROUNDING_BUDGET = 24,
    MOST_LIKELY_MOVES = 32,
    LEAST_MOVES = 6,
    PLIES_OF_LOSSES = 4
};
static const float UNLIKELY = 0.002F;
static const float LEAST_TACTICAL_PRIOR =
    0.03F; /* What the ladder reader finds always gets a look. */

static void add_move(Leaf *leaf, PriorMove move, int most)
{
    if (leaf->count == most && move.prior <= leaf->moves[most - 1].prior)
        return;
    int place = leaf->count < most ? leaf->count++ : most - 1;
    for (; place && leaf->moves[place - 1].prior < move.prior; place--)
        leaf->moves[place] = leaf->moves[place - 1];
    leaf->moves[place] = move;
}

static void normalise(Leaf *leaf)
{
    float total = 0;
    for (int i = 0; i < leaf->count; i++)
        total += leaf->moves[i].prior;
    for (int i = 0; i < leaf->count; i++)
        leaf->moves[i].prior /= total;
}

/* The row of the likeliest step from the mover's largest loose group to the edge, or 0. */
static int step_to_ground(const Inputs *inputs, const float *weights)
{
    int best = 0, largest = 0;
    for (int row = 1; row <= inputs->count; row++) {
        int size = inputs->flags[row] & MAY_PLAY ? group_led_to_ground(inputs, row) : 0;
        if (size > largest || (best && size == largest && weights[row] > weights[best])) {
            best = row;
            largest = size;
        }
    }
    return best;
}

static void list_moves(const LeafOptions *options, const NetworkScratch *scratch, Leaf *leaf)
{
    const NetworkMemory *memory = &scratch->network;
    const Inputs *inputs = &memory->inputs;
    float weights[MAX_ACTIVE], top = -INFINITY, total = 0;
    for (int row = 1; row <= inputs->count; row++)
        if (inputs->flags[row] & MAY_PLAY && memory->logits[row][HEAD_POLICY] > top)
            top = memory->logits[row][HEAD_POLICY];
    for (int row = 1; row <= inputs->count; row++)
        total += weights[row] = inputs->flags[row] & MAY_PLAY
                                    ? expf(memory->logits[row][HEAD_POLICY] - top) + 1e-9F
                                    : 0;

    /* The network has learned to play for the score, so it would not think of this. */
    int step =
        options->hastens[scratch->position.dots.to_move] ? step_to_ground(inputs, weights) : 0;
    if (step) {
        weights[step] += total;
        total *= 2;
    }

    leaf->count = 0;
    const Points *only = options->only;
    for (int point = only ? points_next(only, 0) : 0; point; point = points_next(only, point + 1))
        add_move(
            leaf,
            (PriorMove){point,
                        UNLIKELY + (row_of(inputs, point) ? weights[row_of(inputs, point)] : 0)},
            MAX_CHILDREN);
    if (!leaf->count) {
        int least = clamp_int(options->least_moves, LEAST_MOVES, MAX_CHILDREN);
        int most = clamp_int(options->least_moves, MOST_LIKELY_MOVES, MAX_CHILDREN);
        for (int row = 1; row <= inputs->count; row++) {
            float prior = weights[row] / total;
            if (inputs->flags[row] & IS_TACTICAL && prior < LEAST_TACTICAL_PRIOR)
                prior = LEAST_TACTICAL_PRIOR;
            if (inputs->flags[row] & MAY_PLAY &&
                (prior >= UNLIKELY || leaf->count < least || prior > leaf->moves[least - 1].prior))
                add_move(leaf, (PriorMove){inputs->points[row], prior}, most);
        }
        while (leaf->count > least && leaf->moves[leaf->count - 1].prior < UNLIKELY)
            leaf->count--;
    }
    normalise(leaf);
}

/* The mover's least margin if it wins by grounding, its greatest if it loses so, and otherwise 0.
 */
static double grounding_verdict(const DotsPosition *position)
{
    Colour mover = position->to_move;
    Colour leader = field_lead(&position->field, mover) > komi_against(&position->setup, mover)
                        ? mover
                        : opponent(mover);
    GroundingProof proof =
        prove_grounding(&position->field, leader, mover, komi_against(&position->setup, leader),
                        LEAF_GROUNDING_MOVES, (TacticsBudget){.positions = LEAF_GROUNDING_BUDGET});
    return leader == mover ? proof.margin : -proof.margin;
}

static float delay_cost(const LeafOptions *options, const NetworkScratch *scratch, Colour colour)
{
    const DotsPosition *position = &scratch->position.dots;
    if (!options->hastens[colour])
        return 0;
    int distance = distance_to_ground(&scratch->network.inputs, colour == position->to_move);
    return STEP_WORTH * (float)distance / (0.5F * (float)(position->field.dot_count + 1));
}

void judge_leaf(const LeafOptions *options, NetworkScratch *scratch, Leaf *leaf)
{
    const DotsPosition *position = &scratch->position.dots;
    double komi = komi_against(&position->setup, position->to_move);
    Forecast forecast =
        evaluate_dots_near(options->network, options->cpu, &scratch->position, &scratch->network,
                           &scratch->baselines[position->to_move]);
    /* By Russian rules only the dots that are already on the field count. What the network expects
     * of later ones misleads the search, and good play seldom gives them away. */
    if (family_of(&position->setup) == FAMILY_RUSSIAN)
        forecast.mean -= forecast.on_empty_points;
    float score = forecast.mean - (float)komi, chance = winning_chance(forecast, komi), bonus = 0;
    float verdict = options->heeds_grounding ? (float)grounding_verdict(position) : 0;
    leaf->outlook = verdict > 0 ? PROVED_WIN : verdict < 0 ? PROVED_LOSS : UNPROVED;
    leaf->count = 0;
    if (leaf->outlook) {
        score = verdict > 0 ? fmaxf(score, verdict) : fminf(score, verdict);
        chance = verdict > 0 ? 1 : 0;
        bonus = copysignf(SURE_WIN_DOTS, verdict);
    } else {
        bonus = delay_cost(options, scratch, opponent(position->to_move)) -
                delay_cost(options, scratch, position->to_move);
        if (!scratch->network.inputs.is_finished)
            list_moves(options, scratch, leaf);
    }
    leaf->estimate = (Estimate){
        score + bonus + (options->plays_to_win ? WIN_WORTH * (2 * chance - 1) : 0), score, chance};
}

int choose_symmetry(const Search *search)
{
    if (search->limits.hurry)
        return (int)(scramble(search->seed) % FIELD_SYMMETRIES);
    return canonical_symmetry(&((const DotsPosition *)search->position)->field, search->mover);
}

LeafOptions set_network_root(Search *search, const GroundingRace *race, int symmetry)
{
    const DotsPosition *real = search->position;
    NetworkScratch *scratch = search->scratch[0];
    for (int thread = 0; thread < pool_size(search->pool); thread++) {
        Baseline *baselines = ((NetworkScratch *)search->scratch[thread])->baselines;
        baselines[BLACK].count = baselines[WHITE].count = 0;
    }
    forced_from(&scratch->root, real, search->mover, symmetry);
    scratch->symmetry = symmetry;
    scratch->also = search->limits.has_also ? turned_point(search->limits.also, real->field.width,
                                                           real->field.height, symmetry)
                                            : 0;
    scratch->race = (GroundingRace){race->is_open, turned_points(&race->defences, real->field.width,
                                                                 real->field.height, symmetry)};
    return (LeafOptions){search->weights, search->cpu, true, .heeds_grounding = race->is_open};
}

/* Free points outside all houses. */
static bool has_open_point(const Field *field)
{
    uint64_t open = 0;
    for (int y = 0; y < ROWS; y++)
        open |=
            field_free_row(field, y) & ~(field->walled[BLACK].row[y] | field->walled[WHITE].row[y]);
    return open;
}

/* Second place is enough for either search to look at it. */
static void add_second(Leaf *leaf, int move)
{
    int place = 0;
    while (place < leaf->count && leaf->moves[place].move != move)
        place++;
    PriorMove added = place < leaf->count ? leaf->moves[place] : (PriorMove){move, UNLIKELY};
    leaf->count += place == leaf->count && place < MAX_CHILDREN;
    for (place = min_int(place, MAX_CHILDREN - 1); place > 1; place--)
        leaf->moves[place] = leaf->moves[place - 1];
    leaf->moves[place] = added;
}

void judge_root(Search *search, LeafOptions options, int least_moves, Leaf *leaf)
{
    NetworkScratch *scratch = search->scratch[0];
    options.heeds_grounding = false;
    options.least_moves = least_moves;
    options.only = &scratch->race.defences;
    forced_copy(&scratch->position, &scratch->root);
    judge_leaf(&options, scratch, leaf);
    if (!leaf->count && has_open_point(&scratch->root.dots.field))
        list_moves(&options, scratch, leaf);
    if (scratch->also && field_is_free(&scratch->root.dots.field, scratch->also))
        add_second(leaf, scratch->also);
}

/* The mean over the root and the first positions of the best line. */
static void add_losses(Search *search, const LeafOptions *options)
{
    NetworkScratch *scratch = search->scratch[0];
    Analysis *result = search->result;
    const Field *field = &scratch->position.dots.field,
                *real = &((const DotsPosition *)search->position)->field;
    int plies = result->count ? min_int(result->lines[0].length, PLIES_OF_LOSSES - 1) : 0;
    Losses losses, mean = {0};
    forced_copy(&scratch->position, &scratch->root);
    for (int ply = 0; ply <= plies; ply++) {
        if (ply && field_is_free(field, result->lines[0].moves[ply - 1]))
            forced_play(&scratch->position, result->lines[0].moves[ply - 1]);
        evaluate_dots(options->network, options->cpu, &scratch->position, &scratch->network);
        expected_losses(&scratch->position, &scratch->network, &losses);
        mix_losses(field, 1, &mean, 1 / (float)(plies + 1), &losses);
    }
    for (int point = points_next(&real->area, 0); point;
         point = points_next(&real->area, point + 1)) {
        int cell =
            cell_of(field, turned_point(point, real->width, real->height, scratch->symmetry));
        for (int colour = BLACK; colour <= WHITE; colour++)
            result->losses[colour][cell_of(real, point)] =
                (uint8_t)lrintf(UINT8_MAX * mean.at[colour][cell]);
    }
    result->has_losses = true;
}

void finish_result(Search *search, const LeafOptions *options)
{
    const NetworkScratch *scratch = search->scratch[0];
    const Field *field = &scratch->root.dots.field;
    if (search->limits.wants_losses)
        add_losses(search, options);
    for (Pv *line = search->result->lines; line < search->result->lines + search->result->count;
         line++)
        for (int i = 0; i < line->length; i++)
            line->moves[i] = turned_point(line->moves[i], field->width, field->height,
                                          inverse_symmetry(scratch->symmetry));
}
