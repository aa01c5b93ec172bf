#include "search/dots/network/leaf.h"

#include <math.h>

#include "games/dots/closing.h"
#include "games/dots/symmetry.h"
#include "games/dots/tactics/grounding.h"
#include "search/dots/network/polish_moves.h"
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
    PLIES_OF_LOSSES = 4,
    LARGEST_CHOICE = INT16_MAX >> CHOICE_SHIFT
};
static const float UNLIKELY = 0.002F;
static const float LEAST_TACTICAL_PRIOR =
    0.03F; /* What the ladder reader finds always gets a look. */

size_t network_scratch_size(const void *network)
{
    return sizeof(NetworkScratch) + network_memory_size(network) + 2 * layers_size(network);
}

void start_scratch(NetworkScratch *scratch, const DotsNetwork *network)
{
    scratch->search_number++;
    scratch->network = (NetworkMemory *)(scratch + 1);
    char *next = (char *)scratch->network + network_memory_size(network);
    for (int colour = BLACK; colour <= WHITE; colour++, next += layers_size(network)) {
        scratch->baselines[colour] = (Layers *)next;
        scratch->baselines[colour]->has_pass = false;
    }
}

static void normalise(Leaf *leaf)
{
    float total = 0;
    for (int i = 0; i < leaf->count; i++)
        total += leaf->moves[i].prior;
    for (int i = 0; i < leaf->count; i++)
        leaf->moves[i].prior /= total;
}

/* The likeliest step from the mover's largest loose group to the edge, or 0. */
static int step_to_ground(const NetworkMemory *memory)
{
    const Inputs *inputs = &memory->inputs;
    int best = 0, largest = 0;
    for (int i = 0; i < inputs->active.count; i++) {
        int point = inputs->active.points[i];
        int size = inputs->flags[point] & MAY_PLAY ? group_led_to_ground(inputs, point) : 0;
        if (size > largest ||
            (best && size == largest && prior_at(memory, point) > prior_at(memory, best))) {
            best = point;
            largest = size;
        }
    }
    return best;
}

static void list_likely_moves(const LeafOptions *options, const NetworkScratch *scratch,
                              const Points *allowed, Leaf *leaf)
{
    const NetworkMemory *memory = scratch->network;
    const Inputs *inputs = &memory->inputs;
    int least = clamp_int(options->least_moves, LEAST_MOVES, MAX_CHILDREN);
    int most = clamp_int(options->least_moves, MOST_LIKELY_MOVES, MAX_CHILDREN);
    /* The network has learned to play for the score, so it would not think of this. */
    int step = options->hastens[scratch->position.dots.to_move] ? step_to_ground(memory) : 0;
    float needed = 0; /* A move with no more than this is neither likely nor among the least. */
    for (int i = 0; i < inputs->active.count; i++) {
        int point = inputs->active.points[i];
        float prior = prior_at(memory, point);
        if (step)
            prior = (prior + (float)(point == step)) / 2;
        if (inputs->flags[point] & IS_TACTICAL && prior < LEAST_TACTICAL_PRIOR)
            prior = LEAST_TACTICAL_PRIOR;
        if (prior <= needed || !(inputs->flags[point] & MAY_PLAY) || !points_has(allowed, point))
            continue;
        leaf_add(leaf, (PriorMove){point, prior}, most);
        needed = leaf->count < least ? 0 : fminf(leaf->moves[least - 1].prior, UNLIKELY);
    }
    while (leaf->count > least && leaf->moves[leaf->count - 1].prior < UNLIKELY)
        leaf->count--;
}

/* A short list of allowed points is listed whole, however far they lie from the fight. */
static const Points *points_to_list(const LeafOptions *options, const Points *allowed)
{
    return options->restrictions && points_count(allowed) <= MOST_LIKELY_MOVES ? allowed
                                                                               : options->only;
}

static void list_moves(const LeafOptions *options, NetworkScratch *scratch, Leaf *leaf)
{
    const DotsPosition *position = &scratch->position.dots;
    Points allowed = field_free_points(&position->field);
    if (options->restrictions)
        allowed = allowed_points(options->restrictions, &position->field, position->to_move,
                                 position->field.step_count);
    if (!points_next(&allowed, 0))
        allowed = field_free_points(&position->field);
    leaf->count = 0;
    const Points *only = points_to_list(options, &allowed);
    for (int point = only ? points_next(only, 0) : 0; point; point = points_next(only, point + 1))
        leaf_add(leaf, (PriorMove){point, UNLIKELY + prior_at(scratch->network, point)},
                 MAX_CHILDREN);
    if (!leaf->count)
        list_likely_moves(options, scratch, &allowed, leaf);
    for (int point = 0;
         options->restrictions && !leaf->count && (point = points_next(&allowed, point + 1));)
        leaf_add(leaf, (PriorMove){point, 1}, MAX_CHILDREN);
    if (family_of(&position->setup) == FAMILY_POLISH) {
        if (options->is_root)
            add_break_ins(&scratch->position, &allowed, leaf);
        add_closing_choices(&scratch->position, leaf);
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
                        (GroundingReach){.moves = LEAF_GROUNDING_MOVES},
                        (TacticsBudget){.positions = LEAF_GROUNDING_BUDGET});
    return leader == mover ? proof.margin : -proof.margin;
}

static float delay_cost(const LeafOptions *options, const NetworkScratch *scratch, Colour colour)
{
    const DotsPosition *position = &scratch->position.dots;
    if (!options->hastens[colour])
        return 0;
    int distance = distance_to_ground(&scratch->network->inputs, colour == position->to_move);
    return STEP_WORTH * (float)distance / (0.5F * (float)(position->field.dot_count + 1));
}

void judge_leaf(const LeafOptions *options, NetworkScratch *scratch, Leaf *leaf)
{
    const DotsPosition *position = &scratch->position.dots;
    double komi = komi_against(&position->setup, position->to_move);
    Forecast forecast = evaluate_dots_near(options->network, options->cpu, &scratch->position,
                                           scratch->network, scratch->baselines[position->to_move]);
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
        if (!scratch->network->inputs.is_finished)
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

static void turn_restrictions(const Restrictions *from, const Field *field, int symmetry,
                              Restrictions *to)
{
    *to = (Restrictions){0};
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        for (int point = 0; (point = points_next(&field->area, point + 1));)
            bar_move(to, colour, turned_point(point, field->width, field->height, symmetry),
                     from->until[colour][point - MOVE_NONE]);
}

LeafOptions set_network_root(Search *search, const GroundingRace *race, int symmetry)
{
    const DotsPosition *real = search->position;
    NetworkScratch *scratch = search->scratch[0];
    for (int thread = 0; thread < pool_size(search->pool); thread++)
        start_scratch(search->scratch[thread], search->weights);
    position_from(&scratch->root, real, search->mover, symmetry);
    scratch->symmetry = symmetry;
    int also = search->limits.also;
    field_copy(&scratch->position.dots.field, &real->field);
    /* A move's choice has only a few bits in the tree. */
    search->limits.has_also &= choice_of_move(also) <= LARGEST_CHOICE;
    scratch->also = search->limits.has_also
                        ? turned_move(&scratch->position.dots.field, &scratch->root.dots.field,
                                      search->mover, also, symmetry)
                        : 0;
    if (search->limits.restrictions)
        turn_restrictions(search->limits.restrictions, &real->field, symmetry,
                          &scratch->restrictions);
    scratch->race = (GroundingRace){race->is_open, turned_points(&race->defences, real->field.width,
                                                                 real->field.height, symmetry)};
    return (LeafOptions){search->weights, search->cpu, true, .heeds_grounding = race->is_open,
                         .restrictions =
                             search->limits.restrictions ? &scratch->restrictions : NULL};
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
    options.is_root = true;
    options.only = &scratch->race.defences;
    position_copy(&scratch->position, &scratch->root);
    judge_leaf(&options, scratch, leaf);
    if (!leaf->count &&
        (has_open_point(&scratch->network->seen->dots.field) || options.restrictions))
        list_moves(&options, scratch, leaf);
    if (scratch->also && field_is_free(&scratch->root.dots.field, point_of_move(scratch->also)))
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
    position_copy(&scratch->position, &scratch->root);
    for (int ply = 0; ply <= plies; ply++) {
        if (ply && field_is_free(field, point_of_move(result->lines[0].moves[ply - 1])))
            position_play(&scratch->position, result->lines[0].moves[ply - 1]);
        evaluate_dots(options->network, options->cpu, &scratch->position, scratch->network);
        expected_losses(scratch->network, &losses);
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
    NetworkScratch *scratch = search->scratch[0];
    const DotsPosition *real = search->position;
    Field *turned = &scratch->position.dots.field, *unturned = &scratch->network->view.dots.field;
    int inverse = inverse_symmetry(scratch->symmetry);
    if (search->limits.wants_losses)
        add_losses(search, options);
    position_copy(&scratch->position, &scratch->root);
    field_copy(unturned, &real->field);
    for (Pv *line = search->result->lines; line < search->result->lines + search->result->count;
         line++) {
        int move = turned_move(turned, unturned, search->mover, line->moves[0], inverse);
        if (family_of(&real->setup) == FAMILY_POLISH)
            line->choice = max_int(choice_of_move(move), closing_choice(0));
        for (int i = 0; i < line->length; i++)
            line->moves[i] =
                turned_point(point_of_move(line->moves[i]), turned->width, turned->height, inverse);
    }
}
