/* What a game needs beyond its rules in order to be played well. */
#pragma once

#include "search/search.h"

enum { MAX_LEVEL = 10 };

/* A level below the highest sees little, and misjudges every move by about `noise`. */
typedef struct {
    int depth;
    uint64_t nodes;
    double noise;
} Level;

/* The defaults of `cordon train`. */
typedef struct {
    int width, height; /* Of the board that self-play uses. */
    int generations, games, depth;
    int solved_moves;   /* The last so many moves are searched to the end. */
    int random_opening; /* Up to so many first moves are random. */
    double random_share, epochs;
    int match_games; /* The match that a new generation must win. */
    Limits match_limits;
} TrainingConfig;

typedef struct {
    const Rules *rules;
    size_t worker_size;   /* What each thread needs. */
    size_t worker_memory; /* How much of that, from its start, carries over between searches. */
    void (*search)(Search *search);
    const Evaluator *evaluations[3]; /* The default first; ends with NULL. */
    const unsigned char *book;       /* A stored file linked into the program, or NULL. */
    Level levels[MAX_LEVEL - 1];
    TrainingConfig training;
    struct {
        int side, stride; /* The board, and the moves from one position to the next. */
        Limits limits;
    } bench;
    struct {
        Limits limits;
        int solved_moves; /* 0 if the game has no solver. */
    } review;
    /* How many moves like this one a side should spread its `seconds` over. */
    double (*moves_to_plan)(const void *position, double seconds);
} SearchModule;

/* The list of games. By either of its names, in any case; NULL with an error if there is none. */
const SearchModule *find_module(const char *name, Error *error);
const SearchModule *module_at(int index); /* NULL past the last. The first is the default. */
const SearchModule *module_for(const Rules *rules);
