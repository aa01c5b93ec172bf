/* One search: what is asked, what is found, and what its threads share. */
#pragma once

#include "eval/evaluator.h"
#include "search/alphabeta/transposition_table.h"
#include "search/restrictions.h"
#include "search/tree/tree.h"
#include "support/cpu.h"
#include "support/io/stored.h"
#include "support/thread_pool.h"

enum { MAX_DEPTH = 64, MAX_LINES = 64, MAX_PV = 24 };

/* On a busy machine another thread may take this long to start, so a shorter search does without.
 */
static const double TIME_SLICE = 0.004;
/* Between the reports of a search that has no passes. */
static const double REPORT_INTERVAL = 0.1;

/* How readily a search leaves moves out. A careful one makes a depth mean much, and a bold one
 * makes the most of its time. The usual choice is care where a depth is given. */
typedef enum { PRUNE_AS_USUAL, PRUNE_CAREFULLY, PRUNE_BOLDLY, PRUNE_NOTHING } Pruning;

/* Zero means no limit. The first limit reached ends the search. */
typedef struct {
    int depth;
    uint64_t nodes;
    double seconds;
    double target_seconds; /* No deeper pass starts after this. */
    int lines;             /* How many of the best moves get a true score; at least one does. */
    Pruning pruning;       /* The search itself never gets PRUNE_AS_USUAL. */
    bool hurry;            /* An only move needs no score. */
    bool is_desperate;     /* There is no time even for the shortest search. */
    bool only_outcome; /* A search to the end proves only win, draw or loss, and scores them 1, 0
                          and -1. */
    bool has_also; /* The move `also` gets a true score too, as one more line if it is not among the
                      best. */
    int also;
    int symmetry;      /* To search the position under, where the search depends on that. */
    bool wants_losses; /* See Analysis. */
    /* May be NULL. Where they would leave a side no move at all, they do not hold. */
    const Restrictions *restrictions;
} Limits;

static inline bool has_limit(Limits limits)
{
    return limits.depth || limits.nodes || limits.seconds > 0;
}

static inline Limits limits_or(Limits asked, Limits usual)
{
    usual.wants_losses = asked.wants_losses;
    usual.restrictions = asked.restrictions;
    usual.lines = asked.lines;
    return has_limit(asked) ? asked : usual;
}

typedef struct {
    int moves[MAX_PV], length; /* Colours alternate; a forced pass is a move. */
    double score;              /* For the mover, in discs or dots. */
    int depth;
    bool exact; /* Proved to the end of the game. */
    int visits; /* This and the prior come from a tree search. */
    double prior;
    double chance; /* Of a win for the mover, with a draw as half of one. */
    int choice;    /* The first move's. `moves` has only points. */
} Pv;

/* The first move as it is played. */
static inline int first_move(const Pv *line)
{
    return with_choice(line->moves[0], line->choice);
}

typedef struct {
    Colour mover;
    Pv lines[MAX_LINES]; /* Best first. */
    int count;
    uint64_t nodes;
    double seconds;
    bool has_chances; /* The search found its own, so no ChanceModel is needed. */
    bool has_losses;
    /* If they were wanted and the evaluation knows them: each colour's chance of losing a stone at
     * each cell (width * row + column), in 255ths. */
    uint8_t losses[2][MAX_POINTS];
} Analysis;

/* The winning chance of a score that can no longer change. A draw counts half. */
double sure_chance(double score);

/* The best line; for a finished game, a pass with the result as its score. */
Pv analysis_best(const Analysis *analysis, const Game *game);

/* The winning chance that a line's score and depth stand for. */
typedef double ChanceModel(const void *position, const Pv *line);

/* Both are optional, and are called on the thread that asked for the search. */
typedef struct {
    bool (*interrupted)(void *context);
    void (*report)(void *context, const Analysis *analysis);
    void *context;
} Listener;

/* Settings of one game's search, which gives them their meaning. Zeroed, they are the defaults. */
typedef struct {
    bool disabled[4]; /* Parts of the search that are switched off. */
    Stored helper;    /* Weights besides the evaluator's. */
    Text helper_path;
} SearchOptions;

typedef struct {
    const void *position;
    Colour mover;
    Limits limits;
    Listener listener;
    const Evaluator *evaluator;
    ChanceModel *chance_of;
    const void *weights;
    const SearchOptions *options;
    uint64_t seed;
    CpuPath cpu;
    TranspositionTable *table;
    Tree *tree; /* As large as the table; only for a module that uses one. */
    ThreadPool *pool;
    void *const *workers, *const *scratch; /* For each thread: see SearchModule. */

    double started;
    _Atomic uint64_t nodes;
    atomic_bool stopped;
    Analysis *result;
    const char *failure; /* Why there is no result; NULL if there is one. */
} Search;

/* Counts `nodes` more and checks the limits. Only thread 0 asks the listener. */
bool search_must_stop(Search *search, int thread, uint64_t nodes);
bool search_is_late(void *search); /* Only the time limit, as a callback. */
/* For what is done before the search itself, which must be left most of the time. */
bool search_has_used_its_share(void *search);
double search_elapsed(const Search *search);
/* Completes the result, and tells the listener. */
void search_report(Search *search);
