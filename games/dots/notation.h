/* Dots moves as text: "5-4" or "E4", and by Polish rules "5-4/5-4,4-5,5-6,6-5". */
#pragma once

#include "games/dots/field.h"

/* Reads a point from the start of `*text`, and moves past it. */
bool read_point(const Field *field, const char **text, int *point, Error *error);
/* Reads the points of one chain, up to the next '/'. It checks only their spelling. */
bool read_chain(const Field *field, const char **text, Chain *chain, Error *error);

void write_point(const Field *field, int point, Spelling spelling, Text *out);

void write_chain(const Field *field, const Chain *chain, Spelling spelling, Text *out);

/* A point's name, for messages. */
typedef struct {
    char text[24];
} PointName;

PointName point_name(const Field *field, int point);
