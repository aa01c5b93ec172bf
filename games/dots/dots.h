/* Dots behind the game interface, by Russian and by Polish rules. */
#pragma once

#include "games/dots/field.h"

enum { MIN_SIDE = 4 };

enum { OPTION_FAMILY, OPTION_EMPTY_BASES, OPTION_NO_SUICIDE }; /* Indexes of Setup.options. */
typedef enum { FAMILY_RUSSIAN, FAMILY_POLISH } RuleFamily;

static inline RuleFamily family_of(const Setup *setup)
{
    return (RuleFamily)setup->options[OPTION_FAMILY];
}

static inline const char *family_name(RuleFamily family)
{
    return family == FAMILY_POLISH ? "polish" : "russian";
}

static inline double komi_against(const Setup *setup, Colour colour)
{
    return colour == BLACK ? setup->komi : -setup->komi;
}

typedef struct {
    Setup setup;
    Colour to_move;
    int passes; /* In a row. */
    bool ended; /* By grounding, resignation or passes. */
    Field field;
} DotsPosition;

extern const Rules dots_rules;

static inline const Field *field_of(const Game *game)
{
    return &((const DotsPosition *)game->position)->field;
}

/* What the colour would win by if it grounded now, after komi. */
double grounded_margin(const DotsPosition *position, Colour colour);

uint64_t dots_symmetric_key(const void *position, Colour mover);
uint64_t dots_key_after(const void *position, Colour colour, int move);
void dots_outline(const void *state, bool with_threats, OutlineVisitor *visit, void *context);

/* empty, cross, double-cross or four-crosses. */
bool dots_lay_start(Game *game, const char *name, Error *error);
/* Black's first dots on an empty field. Up to most_fixed_handicap, their places are GTP's. */
bool dots_lay_handicap(Game *game, int count, Error *error);
int most_fixed_handicap(const Setup *setup);
/* A cross near the centre and four more dots near it. */
bool dots_open_randomly(Game *game, uint64_t seed, Error *error);
