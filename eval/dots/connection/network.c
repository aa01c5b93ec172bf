#include "eval/dots/connection/network.h"

#include <math.h>
#include <string.h>

#include "games/dots/connection/routes.h"
#include "support/cpu.h"

EMBED(shipped_connection_weights, "eval/dots/connection/connection.weights");

enum { COUNTED_STEPS = 3 };

enum {
    PLANE_FREE,
    PLANE_OWN,
    PLANE_BLOCKED,
    PLANE_END,
    PLANE_MOVER = PLANE_END + 2,
    PLANE_STEPS = PLANE_MOVER + 2,
    PLANE_DETOUR = PLANE_STEPS + 2 * COUNTED_STEPS,
    PLANE_TRAFFIC = PLANE_DETOUR + 2,
};

_Static_assert(PLANE_TRAFFIC + 1 == PLANES, "every plane has a meaning");

static void draw_cells(Activations *activations, int plane, uint64_t cells)
{
    while (cells)
        activations->planes[framed(cell_number(pop_bit(&cells)))][plane] = 1;
}

static void draw_routes(Activations *activations, const Routes *routes)
{
    float busiest = 0;
    for (uint64_t rest = routes->usable; rest;)
        busiest = fmaxf(busiest, routes->traffic[pop_bit(&rest)]);
    for (uint64_t rest = routes->usable; rest;) {
        int cell = pop_bit(&rest);
        float *planes = activations->planes[framed(cell_number(cell))];
        for (int end = 0; end < 2; end++)
            if (routes->steps[end][cell] <= COUNTED_STEPS)
                planes[PLANE_STEPS + end * COUNTED_STEPS + routes->steps[end][cell] - 1] = 1;
        int detour = routes->steps[0][cell] + routes->steps[1][cell] - 1 - routes->shortest;
        if (detour < 2)
            planes[PLANE_DETOUR + detour] = 1;
        planes[PLANE_TRAFFIC] = routes->traffic[cell] / busiest;
    }
}

void draw_planes(const Window *window, Role mover, Activations *activations)
{
    Links links;
    Routes routes;
    memset(activations, 0, sizeof *activations);
    draw_cells(activations, PLANE_FREE, window->free);
    draw_cells(activations, PLANE_OWN, window->own);
    draw_cells(activations, PLANE_BLOCKED, WHOLE_WINDOW & ~(window->own | window->free));
    draw_cells(activations, PLANE_END, window->ends[0]);
    draw_cells(activations, PLANE_END + 1, window->ends[1]);
    draw_cells(activations, PLANE_MOVER + (int)mover, WHOLE_WINDOW);
    find_links(window, &links);
    if (find_routes(&links, window->free, &routes))
        draw_routes(activations, &routes);
}

void run_connection_network(const ConnectionWeights *weights, Activations *activations)
{
    CPU_CHOOSE(cpu_path(), run_layers)(weights, activations);
    activations->win_logit = weights->value_bias;
    for (int number = 0; number < WINDOW_CELLS; number++) {
        const float *features = activations->layers[LAYERS][framed(number)];
        float logit = 0, value = 0;
        for (int channel = 0; channel < CHANNELS; channel++) {
            logit += weights->policy[channel] * features[channel];
            value += weights->value[channel] * features[channel];
        }
        activations->logits[number] = logit;
        activations->win_logit += POOLING * value;
    }
}

void cell_chances(const float logits[WINDOW_CELLS], uint64_t cells, float chances[WINDOW_BITS])
{
    float highest = -INFINITY, total = 0;
    memset(chances, 0, WINDOW_BITS * sizeof *chances);
    for (uint64_t rest = cells; rest;)
        highest = fmaxf(highest, logits[cell_number(pop_bit(&rest))]);
    for (uint64_t rest = cells; rest;) {
        int cell = pop_bit(&rest);
        total += chances[cell] = expf(logits[cell_number(cell)] - highest);
    }
    while (cells)
        chances[pop_bit(&cells)] /= total;
}

Opinion judge_connection(const ConnectionWeights *weights, const Window *window, Role mover)
{
    Activations activations;
    draw_planes(window, mover, &activations);
    run_connection_network(weights, &activations);
    Opinion opinion = {1 / (1 + expf(-activations.win_logit)), .best = lowest_bit(window->free)};
    cell_chances(activations.logits, window->free, opinion.chances);
    for (int cell = 0; cell < WINDOW_BITS; cell++)
        opinion.best = opinion.chances[cell] > opinion.chances[opinion.best] ? cell : opinion.best;
    return opinion;
}

/* Below this bound no sum can overflow. */
static bool are_sound(const Stored *weights)
{
    const float *values = weights->payload;
    bool sound = weights->size == sizeof(ConnectionWeights);
    for (int i = 0; sound && i < CONNECTION_PARAMETERS; i++)
        sound = fabsf(values[i]) < 64;
    return sound;
}

bool load_connection_weights(Stored *weights, const char *path, Error *error)
{
    Stored loaded;
    if (!stored_read(&loaded, path, &CONNECTION_KIND, error))
        return false;
    if (!are_sound(&loaded)) {
        stored_free(&loaded);
        return FAIL(error, "%.300s: damaged: these are not %s weights", path, CONNECTION_KIND.name);
    }
    stored_free(weights);
    *weights = loaded;
    return true;
}

const ConnectionWeights *connection_weights(const Stored *loaded)
{
    return loaded->payload ? loaded->payload : stored_embedded(shipped_connection_weights).payload;
}
