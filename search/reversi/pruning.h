/* How readily the search leaves moves out: ProbCut's margins, and late move reductions. Both follow
 * the network's uncertainty. */
#pragma once

#include <stdlib.h>

#include "eval/reversi/network/network.h"
#include "search/alphabeta/hooks.h"
#include "search/reversi/octaves.h"
#include "search/reversi/probcut.h"
#include "search/tuned.h"

/* Selectivities. The inner two are those of Pruning, and the outer two only prepare an exact solve.
 */
enum { RASH, BOLD, CAREFUL, WARY };

/* In hundredths of a standard deviation. */
typedef struct {
    int last_ply, two_plies; /* For the evaluation, with that much left to search. */
    int probe;
    int plain; /* For the evaluation, where it spares a probe. That is the better judge. */
} Confidence;

/* For a position that seems to fail low, and one that seems to fail high. In a search's tree the
 * evaluation tends to underrate the mover, so the first needs more. */
ALWAYS_INLINE Confidence confidence_for(int selectivity, bool fails_high)
{
    TUNED_TABLE Confidence confidences[][2] = {
        [RASH] = {{90, 93, 67, 216}, {65, 34, 56, 144}},
        [BOLD] = {{BOLD_LOW_LAST_PLY, BOLD_LOW_TWO_PLIES, BOLD_LOW_PROBE, BOLD_LOW_PLAIN},
                  {BOLD_HIGH_LAST_PLY, BOLD_HIGH_TWO_PLIES, BOLD_HIGH_PROBE, BOLD_HIGH_PLAIN}},
        [CAREFUL] = {{160, 160, 160, 240}, {160, 160, 160, 240}},
        [WARY] = {{260, 260, 260, 390}, {260, 260, 260, 390}},
    };
    return confidences[selectivity][fails_high];
}

/* What a position's margins are multiplied by, in 256ths: exp(1.39 uncertainty). */
ALWAYS_INLINE int margin_scale(Judgement judged)
{
    enum { STEP = 2 * OCTAVE / UNCERTAINTY_ONE, OCTAVES = MAX_UNCERTAINTY * STEP / OCTAVE };
    return (int)(rough_exp2(STEP * (judged.uncertainty + MAX_UNCERTAINTY)) >> OCTAVES);
}

ALWAYS_INLINE int margin_of(int deviation, int confidence, Judgement judged)
{
    return deviation * confidence / 100 * margin_scale(judged) / OCTAVE;
}

ALWAYS_INLINE bool evaluation_settles_last_ply(int selectivity, Judgement judged, int empties,
                                               int beta)
{
    int confidence = confidence_for(selectivity, judged.score >= beta).last_ply;
    return abs(judged.score - beta) >
           margin_of(probcut_deviations[empties][1].evaluation, confidence, judged);
}

/* False so near the window that a probe would seldom cut. */
ALWAYS_INLINE bool plan_probe(int selectivity, Judgement judged, int empties, int depth, int beta,
                              Probe *probe)
{
    Confidence confidence = confidence_for(selectivity, judged.score >= beta);
    Deviations deviations = probcut_deviations[empties][depth];
    int miss = abs(judged.score - beta), shallow = probcut_depth(empties, depth);
    int margin = margin_of(deviations.shallow, confidence.probe, judged);
    if (selectivity <= BOLD) /* Wider with depth, and drawn towards the evaluation. */
        margin = ((10 - PROBE_MISS_TENTHS) * margin * (PROBE_DEPTH_OFFSET + depth) / 50 +
                  PROBE_MISS_TENTHS * miss) /
                 10;
    *probe = (Probe){
        .depth = shallow,
        .margin = margin,
        .estimate = judged.score,
        .static_margin = margin_of(deviations.evaluation,
                                   shallow ? confidence.plain : confidence.two_plies, judged),
        .fails_soft = depth < empties,
    };
    return miss >= DISC;
}

/* In plies. It grows with the rank, the depth, and how far the move is judged to fall short of
 * `alpha`. `after` is for the side that replies. */
ALWAYS_INLINE int late_move_reduction(const SharedNode *node, int alpha, int rank, Judgement after)
{
    enum { LARGEST_SURPLUS = 4 * DISC, LARGEST_SHORTFALL = 10 * DISC, USUAL_DEPTH = 6 };
    int shortfall = clamp_int((alpha + after.score) * OCTAVE / margin_scale(after),
                              -LARGEST_SURPLUS, LARGEST_SHORTFALL);
    int depth_octaves = rough_log2((uint64_t)node->depth) - rough_log2(USUAL_DEPTH);
    int reduction =
        REDUCTION_BASE +
        REDUCTION_AN_OCTAVE * (rough_log2((uint64_t)rank) + depth_octaves) / OCTAVE +
        (REDUCTION_A_DISC + REDUCTION_A_DISC_AN_OCTAVE * depth_octaves / OCTAVE) * shortfall / DISC;
    reduction -= node->beta > node->alpha + 1 ? REDUCTION_ON_MAIN_LINE : 0;
    return clamp_int(reduction / 100, 0, node->depth - 2);
}
