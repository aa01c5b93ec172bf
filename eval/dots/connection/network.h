/* The connection game's policy and value network: 3x3 convolutions over the window. A stem reads
 * the input planes, each further layer adds its result to its input, and all are rectified. It
 * multiplies and adds in the same order on every CPU path, so they agree to the bit. */
#pragma once

#include "games/dots/connection/window.h"
#include "support/cpu.h"
#include "support/io/stored.h"

enum { PLANES = 16, CHANNELS = 32, LAYERS = 6, TAPS = 9 };

static const StoredKind CONNECTION_KIND = {"dots-connection", 1, NULL};

typedef struct {
    _Alignas(32) float stem[TAPS][PLANES][CHANNELS];
    float kernels[LAYERS][TAPS][CHANNELS][CHANNELS]; /* By tap, input and output. */
    float biases[LAYERS + 1][CHANNELS];              /* The stem's first. */
    float policy[CHANNELS];                          /* Gives each cell's logit. */
    float value[CHANNELS]; /* Gives, from the sum over the cells, the logit of a win. */
    float value_bias, unused[7];
} ConnectionWeights;

enum { CONNECTION_PARAMETERS = sizeof(ConnectionWeights) / sizeof(float) };

/* A window with a frame of zeros round it. */
enum { FRAMED_SIDE = WINDOW_SIDE + 2, FRAMED_CELLS = FRAMED_SIDE * FRAMED_SIDE };

static inline int framed(int number)
{
    return (number / WINDOW_SIDE + 1) * FRAMED_SIDE + number % WINDOW_SIDE + 1;
}

/* What each layer holds for one position. */
typedef struct {
    _Alignas(32) float planes[FRAMED_CELLS][PLANES];
    float layers[LAYERS + 1][FRAMED_CELLS][CHANNELS];
    float logits[WINDOW_CELLS], win_logit;
} Activations;

/* The sum over the cells is scaled by this, which keeps the value head's steps in proportion. */
static const float POOLING = 1.0F / 16;

/* Fills the planes for an undecided game, and zeroes the rest. docs/formats.md lists them. */
void draw_planes(const Window *window, Role mover, Activations *activations);
/* Fills the rest. */
void run_connection_network(const ConnectionWeights *weights, Activations *activations);
DECLARE_PER_CPU(void, run_layers, (const ConnectionWeights *weights, Activations *activations));

/* The logits' softmax over some cells, by cell. */
void cell_chances(const float logits[WINDOW_CELLS], uint64_t cells, float chances[WINDOW_BITS]);

typedef struct {
    float win;                  /* The mover's chance. */
    float chances[WINDOW_BITS]; /* Of choosing each cell. */
    int best;
} Opinion;

Opinion judge_connection(const ConnectionWeights *weights, const Window *window, Role mover);

/* On failure `weights` stay as they were. */
bool load_connection_weights(Stored *weights, const char *path, Error *error);
/* Those that were loaded, or else the ones that are linked in. */
const ConnectionWeights *connection_weights(const Stored *loaded);
