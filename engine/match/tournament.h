/* A tournament's schedule and results. Every game has a fixed number, so shards, resumed runs and
 * merges all agree on who plays what. Games 2N and 2N+1 share an opening, colours swapped. */
#pragma once

#include "engine/match/statistics.h"
#include "engine/options.h"

enum { MAX_ENGINES = MAX_LIST, MAX_NAME = 100, MAX_GAMES = 10000000 };

/* By colour, the properties of a game's root that count its overruns. */
static const char *const OVERRUN_PROPERTIES[] = {"XB", "XW"};

/* Why a game was forfeited. */
typedef enum {
    FAULT_TIME,
    FAULT_CRASH,
    FAULT_SILENCE,
    FAULT_ILLEGAL,
    FAULT_REFUSAL,
    FAULT_NONSENSE,
    FAULT_KINDS
} Fault;

typedef struct {
    bool played, by_fault;
    uint8_t fault;
    uint64_t moves_key;
    char *sgf; /* Owned; only until the record files have it. */
    uint8_t black_half_points;
    uint16_t source; /* Which state file holds it, and where. */
    long offset;
    int moves[2], overruns[2]; /* The second took longer than the move-time allows. */
    double black_lead, seconds[2];
} Outcome;

typedef struct {
    int engine_count, games; /* Games for each pairing. */
    bool gauntlet;           /* Only the first engine meets the others. */
    Sprt sprt;
    uint64_t fingerprint; /* Of everything that decides the games. */
    char names[MAX_ENGINES][MAX_NAME + 1];

    Outcome *outcomes;
    int played;
    /* The test reads pairs in order, so that it stops at the same one however they were played. */
    int tested_games;
    Pentanomial tested;
    SprtVerdict verdict;
} Tournament;

typedef struct {
    bool exists;    /* An odd number of games leaves the last pairs half empty. */
    int engines[2]; /* By colour. */
    int opening;
} Fixture;

bool tournament_allocate(Tournament *tournament, Error *error);
void tournament_free(Tournament *tournament);

int pairing_count(const Tournament *tournament);
int game_numbers(const Tournament *tournament); /* One more than the highest. */
Fixture fixture_of(const Tournament *tournament, int number);

/* Finds the key of the moves, the overruns and the cause of a fault, which a state file holds only
 * in the game's SGF. */
void describe_outcome(Outcome *outcome, const char *sgf);
/* Games are the same if the same engines made the same moves. */
int count_different_games(const Tournament *tournament);

/* A game that is known already is not counted again. */
void add_outcome(Tournament *tournament, int number, Outcome outcome);
bool outcome_counts(const Tournament *tournament, int number);

typedef struct {
    int wins, draws, losses, faults; /* Faults are games that it lost by one. */
    int faults_by_cause[FAULT_KINDS];
    long moves, overruns;
    double lead, seconds;
    Pentanomial pairs;
} Standing;

/* How `engine` did against `rival`, or against all if that is -1. */
Standing standing_of(const Tournament *tournament, int engine, int rival);

static inline int games_in(const Standing *standing)
{
    return standing->wins + standing->draws + standing->losses;
}
