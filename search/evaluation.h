/* An evaluator's weights, and the module that plays with them. */
#pragma once

#include "search/module.h"

typedef struct {
    const SearchModule *module;
    Stored weights; /* Unpacked. */
} Evaluation;

/* It has no payload if memory ran out, and a search with it then says so. */
Evaluation shipped_evaluation(const SearchModule *module);
/* The game's module whose evaluator has this name; NULL if there is none. */
const SearchModule *module_named(const Rules *rules, const char *name);

/* `source` is the name of one of the game's evaluators, or a file. */
bool evaluation_load(Evaluation *evaluation, const Rules *rules, const char *source, Error *error);
/* The same from a file's payload, which it takes over or frees. */
bool evaluation_adopt(Evaluation *evaluation, const Rules *rules, Stored *weights, Error *error);
/* The payload of its file. False if memory ran out. */
bool evaluation_pack(const Evaluation *evaluation, Stored *packed);
void evaluation_free(Evaluation *evaluation);
