/* A Dots position as the engine thinks about it: captures are forced by both rule families, as
 * closing.h explains, and nobody plays in a house except to capture. */
#pragma once

#include "eval/dots/classic/shapes.h"
#include "games/dots/dots.h"
#include "games/dots/tactics/closures.h"

/* What a move changes besides the field and the shapes. */
typedef struct {
    Colour mover;
    int last[2];          /* Each colour's last dot, or 0. */
    Closures closures[2]; /* A gain may be out of date where a later dot fell far from it. */
} TurnState;

typedef struct {
    RuleFamily family;
    double komi;
    Points worthless; /* Polish rules: the empty points of bases that were really closed. */
    Points zone;      /* Where play can matter. */
    TurnState now;
    Shapes shapes;
    Field field;
} Model;

typedef struct {
    TurnState before;
    int shape_mark;
} ModelUndo;

/* The zone is the whole field. */
void model_start(Model *model, const DotsPosition *position, Colour mover);
void model_copy(Model *model, const Model *source);

/* By Russian rules only ungrounded dots are at stake: narrows the zone to within `reach` of them.
 */
void model_narrow_zone(Model *model, int reach);

/* The zone's free points outside all houses. */
static inline uint64_t model_open_row(const Model *model, int y)
{
    const Field *field = &model->field;
    return field_free_row(field, y) & model->zone.row[y] &
           ~(field->walled[BLACK].row[y] | field->walled[WHITE].row[y]);
}

static inline bool model_is_open(const Model *model, int point)
{
    return model_open_row(model, point_y(point)) >> point_x(point) & 1;
}

Points model_open_points(const Model *model);

void model_play(Model *model, int point);
void model_make(Model *model, int point, ModelUndo *undo);
void model_unmake(Model *model, const ModelUndo *undo);

/* The colour's lead if nothing more were won, after komi. */
float model_lead(const Model *model, Colour colour);
