/* One way to play a game well: an evaluator with the search that uses it. A game has one or more.
 */
#pragma once

#include "search/search.h"
#include "support/io/stream.h"

enum { MAX_LEVEL = 10 };

/* A level below the highest sees little, and misjudges every move by about `noise`. */
typedef struct {
    int depth;
    uint64_t nodes;
    double noise;
} Level;

/* The flags of `cordon train`. */
typedef struct {
    int width,
        height; /* Of the board for the gating match, and for self-play unless that varies it. */
    int generations, games, depth, nodes, window;
    int solved_moves;   /* The last so many moves are searched to the end. */
    int random_opening; /* Up to so many first moves are random. */
    double random_share, epochs;
    double even_share;   /* Of the games, those that are varied and kept close. */
    double polish_share; /* Of the Dots network's games. */
    double
        lambda; /* A label is this much of the next one, and the rest the position's own score. */
    int match_games;        /* The match that a new generation must win. */
    double match_allowance; /* It may fall this far short of half, where games are too dear to tell
                               small gains. */
    Limits match_limits;
    bool matches_on_usual_board; /* In every other pair of games. */
} TrainingConfig;

enum { PROBLEM_GRADES = 4 };

/* How a game's problems are made. */
typedef struct {
    /* A glance picks positions out of a game. Once one is set up, the next search finds its
     * solution, and the last has to agree. */
    Limits glance, find, check;
    /* Ever easier tests: that such a search puts the solution first by so much. */
    struct {
        Limits limits;
        double margin;
    } graders[PROBLEM_GRADES - 1];
    /* What the problem asks for, or NULL if the best line is not clearly better than the second. */
    const char *(*kind_of)(const Game *game, const Pv *best, const Pv *second);
    /* Makes the position a set-up with no history. It may leave `position` empty. */
    bool (*set_up)(const Game *game, const Pv *best, const Pv *second, Game *position,
                   Error *error);
    /* Self-play for problems: its board, its level, and how many last moves it looks at. */
    int side, level, last_moves;
    const unsigned char *shipped; /* As SGF. */
} ProblemStyle;

typedef struct BookList BookList;
typedef struct Searcher Searcher;
typedef struct SelfPlay SelfPlay;
typedef struct Workforce Workforce;
typedef struct SearchModule SearchModule;

struct SearchModule {
    const Rules *rules;
    const Evaluator *evaluator;
    const SearchModule *next; /* The game's next module, or NULL. The first is its default. */

    size_t (*worker_size)(void); /* Of each thread's alpha-beta Worker. */
    bool workers_remember;       /* They hold results, and must be zeroed to forget them. */
    size_t (*scratch_size)(const void *weights); /* Optional: of whatever else a thread needs. */
    bool uses_tree;
    void (*search)(Search *search);
    ChanceModel *chance_of;
    const unsigned char *book; /* A stored file linked into the program, or NULL. */
    /* Optional: about how deep a search to a given depth gets in so many nodes, and how many a
     * thread is taken to search in a second until that has been measured. */
    int (*depth_within)(const void *position, double nodes);
    double nodes_per_second;
    const unsigned char *openings; /* Likewise a text of balanced openings, or NULL. */
    const Level *levels;           /* MAX_LEVEL - 1 of them. */

    TrainingConfig training;
    /* Plays one training game and appends its samples. */
    bool (*self_play)(const SelfPlay *job, Searcher *searcher, Text *samples, Error *error);
    /* Optional: measures the search's pruning model with these weights, and describes it. */
    bool (*fit_pruning)(const SelfPlay *job, const Workforce *workforce, Text *out, Error *error);

    struct {
        int side, stride; /* The board, and the moves from one position to the next. */
        Limits limits;
    } bench;
    struct {
        Limits limits;
        int solved_moves; /* 0 if the game has no solver. */
        int candidates;   /* How many moves of each position are scored. */
        /* Optional: the Limits.symmetry that turns the game and all its images to one and the same.
         */
        int (*orientation)(const Game *game);
    } review;

    const ProblemStyle *problems; /* Optional. */

    /* Optional: another program's books. */
    struct {
        bool (*claims)(const char *start, size_t length);
        bool (*read)(Stream *stream, BookList *list, Error *error);
    } foreign_book;

    /* How many moves like this one a side should spread its `seconds` over. */
    double (*moves_to_plan)(const void *position, double seconds);
};

/* The game's default. */
const SearchModule *module_for(const Rules *rules);
