#include "eval/dots/classic/policy.h"

#include <math.h>

enum { NEAR_DRAWS = 3, NEAR_POINTS = 16, FAR_DRAWS = 4, GUMBEL_COUNT = 4096 };

/* Constant once main has started. */
static int16_t gumbel[GUMBEL_COUNT + MAX_CHOICES], far_correction[MAX_POINTS + 1];
static int near_offsets[NEAR_POINTS], near_slants[NEAR_POINTS];

__attribute__((constructor)) static void fill_policy_tables(void)
{
    Random random = {0};
    for (int i = 0; i < COUNT_OF(gumbel); i++)
        gumbel[i] = (int16_t)lrint(-LOGIT_ONE * log(-log(random_unit(&random) + 0x1p-25)));
    /* Each far point that is drawn stands for many that were not. */
    for (int count = 1; count <= MAX_POINTS; count++)
        far_correction[count] = (int16_t)lrint(LOGIT_ONE * log((double)count / FAR_DRAWS));
    for (int cell = 0, found = 0; cell < 25; cell++) {
        int dx = __builtin_abs(cell % 5 - 2), dy = __builtin_abs(cell / 5 - 2);
        if (max_int(dx, dy) == 2) {
            near_slants[found] = min_int(dx, dy);
            near_offsets[found++] = point_of(cell % 5 - 2, cell / 5 - 2);
        }
    }
}

void list_open_points(OpenPoints *open, const Model *model)
{
    open->count = 0;
    for (int y = ORIGIN; y < ORIGIN + model->field.height; y++)
        for (uint64_t row = model_open_row(model, y); row;)
            open->points[open->count++] = (int16_t)point_of(pop_bit(&row), y);
}

ALWAYS_INLINE Choice choice_of(const Policy *policy, int point, uint32_t patterns, unsigned role)
{
    const int16_t *logit = policy->logit;
    return (Choice){point,
                    logit[POLICY_SHAPE + shape_in(patterns)] +
                        logit[POLICY_CROSS + cross_in(patterns)] + logit[role],
                    patterns, role};
}

ALWAYS_INLINE Choice choice_at(const Policy *policy, const Model *model, int point, unsigned role)
{
    return choice_of(policy, point, shapes_half(&model->shapes, model->now.mover, point), role);
}

ALWAYS_INLINE Choice *add_neighbours(const Policy *policy, const Model *model, int centre,
                                     unsigned roles, Choice *next)
{
    if (!centre)
        return next;
    int shift = point_x(centre) - 1, y = point_y(centre);
    unsigned block = (unsigned)((model_open_row(model, y - 1) >> shift & 7) |
                                (model_open_row(model, y) >> shift & 7) << 3 |
                                (model_open_row(model, y + 1) >> shift & 7) << 6);
    for (uint64_t ring = arcs_of_block[block].ring; ring;) {
        int direction = pop_bit(&ring), point = centre + RING[direction];
        uint32_t patterns = shapes_half(&model->shapes, model->now.mover, point);
        *next++ = choice_of(policy, point, patterns,
                            roles + (unsigned)direction * PLAIN_COUNT +
                                plain_of_shape[shape_in(patterns)]);
    }
    return next;
}

static unsigned gain_class(int gain)
{
    return gain < 3 ? (unsigned)gain
                    : (unsigned)min_int(highest_bit((uint64_t)gain - 1) + 2, GAIN_CLASSES - 1);
}

/* The choices that every playout weighs. */
ALWAYS_INLINE Choice *add_urgent(const Policy *policy, const Model *model, Choice *next)
{
    const TurnState *now = &model->now;
    const Closures *own = &now->closures[now->mover], *enemy = &now->closures[opponent(now->mover)];
    for (const Closure *closure = own->items; closure < own->items + own->count; closure++)
        if (closure->gain || model_is_open(model, closure->point))
            *next++ =
                choice_at(policy, model, closure->point, POLICY_CLOSE + gain_class(closure->gain));
    int threats = 0;
    for (int i = 0; i < enemy->count; i++)
        threats += enemy->items[i].gain > 0;
    for (const Closure *closure = enemy->items; closure < enemy->items + enemy->count; closure++)
        if (model_is_open(model, closure->point) ||
            (closure->gain &&
             !points_has(&model->field.walled[opponent(now->mover)], closure->point)))
            *next++ = choice_at(policy, model, closure->point,
                                POLICY_BLOCK + 2 * gain_class(closure->gain) + (threats > 1));
    next = add_neighbours(policy, model, now->last[opponent(now->mover)], POLICY_REPLY, next);
    return add_neighbours(policy, model, now->last[now->mover], POLICY_FOLLOW, next);
}

int draw_choices(const Policy *policy, const Model *model, OpenPoints *open, Random *random,
                 Choice choices[MAX_CHOICES])
{
    Choice *next = add_urgent(policy, model, choices);
    int last = model->now.last[opponent(model->now.mover)];
    uint64_t bits = random_next(random);
    for (int i = 0; i < NEAR_DRAWS && last; i++, bits /= NEAR_POINTS) {
        int point = last + near_offsets[bits % NEAR_POINTS];
        *next = choice_at(policy, model, point,
                          POLICY_NEAR + (unsigned)near_slants[bits % NEAR_POINTS]);
        next += model_is_open(model, point);
    }
    for (int drawn = 0; drawn < FAR_DRAWS && open->count;) {
        int16_t *slot = &open->points[random_below(random, open->count)];
        if (!model_is_open(model, *slot)) {
            *slot = open->points[--open->count];
            continue;
        }
        *next = choice_at(policy, model, *slot, POLICY_FAR);
        next++->logit += far_correction[open->count];
        drawn++;
    }
    return (int)(next - choices);
}

/* The largest of the logits, each plus Gumbel noise, is a draw from their softmax. */
ALWAYS_INLINE int pick_by_noise(const Choice *choices, int count, Random *random, int logit_scale,
                                int noise_scale)
{
    const int16_t *noise = gumbel + random_next(random) % GUMBEL_COUNT;
    int best = 0, highest = INT32_MIN;
    for (int i = 0; i < count; i++) {
        int drawn = choices[i].logit * logit_scale + noise[i] * noise_scale;
        best = drawn >= highest ? i : best;
        highest = max_int(highest, drawn);
    }
    return best;
}

int pick_choice(const Choice *choices, int count, Random *random)
{
    return pick_by_noise(choices, count, random, 1, 1);
}

bool play_by_policy(const Policy *policy, Model *model, OpenPoints *open, Random *random)
{
    Choice choices[MAX_CHOICES];
    int count = draw_choices(policy, model, open, random, choices);
    if (count)
        model_play(model, choices[pick_by_noise(choices, count, random, 3, 2)].point);
    return count > 0;
}

static float weight_of(Choice choice)
{
    return expf(fminf((float)choice.logit / LOGIT_ONE, 30)) + 1e-9F;
}

int list_priors(const Policy *policy, const Model *model, Prior priors[MAX_POINTS])
{
    int16_t places[CELLS];
    Points listed = model_open_points(model);
    int count = 0, last = model->now.last[opponent(model->now.mover)];
    for (int point = points_next(&listed, 0); point; point = points_next(&listed, point + 1)) {
        places[point] = (int16_t)count;
        priors[count++] = (Prior){point, weight_of(choice_at(policy, model, point, POLICY_FAR))};
    }
    for (int i = 0; i < NEAR_POINTS && last; i++) {
        int point = last + near_offsets[i];
        if (points_has(&listed, point))
            priors[places[point]].weight +=
                weight_of(choice_at(policy, model, point, POLICY_NEAR + (unsigned)near_slants[i])) *
                NEAR_DRAWS / NEAR_POINTS;
    }
    Choice urgent[MAX_CHOICES];
    for (const Choice *choice = urgent, *end = add_urgent(policy, model, urgent); choice < end;
         choice++) {
        if (!points_has(&listed, choice->point)) {
            points_add(&listed, choice->point);
            places[choice->point] = (int16_t)count;
            priors[count++] = (Prior){choice->point, 0};
        }
        priors[places[choice->point]].weight += weight_of(*choice);
    }
    float total = 0;
    for (int i = 0; i < count; i++)
        total += priors[i].weight;
    for (int i = 0; i < count; i++)
        priors[i].weight /= total;
    return count;
}

int keep_best_priors(Prior *priors, int count, int wanted)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        Prior prior = priors[i];
        if (kept == wanted && prior.weight <= priors[kept - 1].weight)
            continue;
        int place = kept < wanted ? kept++ : kept - 1;
        for (; place && priors[place - 1].weight < prior.weight; place--)
            priors[place] = priors[place - 1];
        priors[place] = prior;
    }
    return kept;
}
