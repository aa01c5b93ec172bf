/* The numbers that matches have chosen. They are constants, except in a build with CORDON_TUNING,
 * where the setting `tune` changes them for scripts/spsa.py. */
#pragma once

#include "support/text.h"

/* Each row is a name, a value, its range, and what it does. */
/* clang-format off */
#define EACH_TUNED(ROW) \
    /* Reversi, the bold search. Confidences are in hundredths of a standard deviation. */ \
    ROW(BOLD_LOW_LAST_PLY, 90, 20, 300, "Confidence that the evaluation fails low with one ply left") \
    ROW(BOLD_LOW_TWO_PLIES, 163, 20, 400, "The same with two plies left") \
    ROW(BOLD_LOW_PROBE, 118, 20, 300, "Confidence that a probe fails low") \
    ROW(BOLD_LOW_PLAIN, 380, 100, 600, "Confidence that the evaluation fails low with no probe") \
    ROW(BOLD_HIGH_LAST_PLY, 65, 20, 300, "Confidence that the evaluation fails high with one ply left") \
    ROW(BOLD_HIGH_TWO_PLIES, 60, 20, 300, "The same with two plies left") \
    ROW(BOLD_HIGH_PROBE, 99, 20, 300, "Confidence that a probe fails high") \
    ROW(BOLD_HIGH_PLAIN, 250, 100, 600, "Confidence that the evaluation fails high with no probe") \
    ROW(PROBE_DEPTH_OFFSET, 44, 20, 80, "A probe's margin is (this + depth) fiftieths of the usual") \
    ROW(PROBE_MISS_TENTHS, 3, 0, 8, "How far that margin is drawn towards the evaluation's miss") \
    ROW(REDUCTION_BASE, 90, 0, 200, "A late move's reduction, in hundredths of a ply") \
    ROW(REDUCTION_AN_OCTAVE, 50, 0, 120, "What each doubling of its rank or the depth adds") \
    ROW(REDUCTION_A_DISC, 60, 0, 150, "What each disc that it seems to fall short adds") \
    ROW(REDUCTION_A_DISC_AN_OCTAVE, 20, 0, 60, "How that grows with each doubling of the depth") \
    ROW(REDUCTION_ON_MAIN_LINE, 100, 0, 200, "What is taken off on the principal variation") \
    /* The network's tree search in Dots. Scores are in hundredths of a dot. */ \
    ROW(TREE_EXPLORATION, 350, 50, 1000, "The score that the prior of an untried move is worth") \
    ROW(TREE_EXPLORATION_A_DEVIATION, 250, 0, 600, "Per cent of the spread below a node that adds to that") \
    ROW(TREE_FIRST_PLAY_DOUBT, 30, 0, 200, "How much worse than its parent an untried move seems") \
    ROW(TREE_VIRTUAL_LOSS, 100, 0, 400, "What a move loses while another thread is in it") \
    ROW(TREE_TOLERANCE, 140, 20, 500, "A move this far behind counts half in its parent's value") \
    ROW(TREE_RANKING_SCALE, 60, 10, 300, "A lead of this much is worth e times the visits") \
    ROW(TREE_LARGEST_ADVANTAGE, 300, 50, 1000, "The most that a move may gain by how it fared elsewhere") \
    ROW(TREE_FLATTENING, 70, 30, 100, "The power of the priors, in per cent") \
    ROW(TREE_RECORD_VISITS, 100, 10, 500, "Hundredths of a visit that its record elsewhere is worth") \
    /* Dots' classic playouts. */ \
    ROW(PLAYOUT_EXPAND_AT, 6, 1, 30, "The visits at which a node gets children") \
    ROW(PLAYOUT_EXPLORATION, 35, 5, 150, "The weight of the prior, in hundredths") \
    ROW(PLAYOUT_RAVE_VISITS, 24, 1, 200, "What the RAVE estimate weighs against real visits") \
    ROW(PLAYOUT_PAR_VISITS, 70, 1, 300, "What the parent's worth weighs against RAVE's") \
    ROW(PLAYOUT_TACTICS_SHARE, 300, 0, 1000, "The prior for tactics, in per cent of the policy's") \
    ROW(PLAYOUT_ENCLOSURES_SHARE, 10, 0, 300, "The same for enclosures") \
    ROW(PLAYOUT_GAPS_SHARE, 200, 0, 1000, "The same for the connection network's gaps") \
    ROW(PLAYOUT_HANDICAP, 60, 0, 100, "Per cent of the expected lead that is taken for granted") \
    ROW(PLAYOUT_SPREAD, 75, 20, 200, "A large lead, in per cent of the playouts' deviation")
/* clang-format on */

#ifdef CORDON_TUNING
#define DECLARE_TUNED(name, value, low, high, help) extern int name;
EACH_TUNED(DECLARE_TUNED)
#define TUNED_TABLE const /* One that is made of such numbers. */

/* "NAME=VALUE,NAME=VALUE". */
bool set_tuned(const char *assignments, Error *error);
/* A line each: NAME VALUE LOW HIGH HELP. */
void list_tuned(Text *out);
#else
#define DECLARE_TUNED(name, value, low, high, help) name = (value),
enum { EACH_TUNED(DECLARE_TUNED) };
#define TUNED_TABLE static const
#endif

static inline float hundredths(int number)
{
    return (float)number / 100;
}
