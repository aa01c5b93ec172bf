#include "eval/dots/classic/model.h"

#include "games/dots/closing.h"
#include "games/dots/score.h"

enum { NEAR_CLOSURE = 4 };

static void find_all_closures(Model *model)
{
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        find_closures(&model->field, colour, &model->now.closures[colour]);
}

void model_start(Model *model, const DotsPosition *position, Colour mover)
{
    const Field *real = &position->field;
    model->family = family_of(&position->setup);
    model->komi = position->setup.komi;
    model->worthless = real->bases;
    model->zone = real->area;
    model->now = (TurnState){.mover = mover};
    for (int i = max_int(real->step_count - 2, 0); i < real->step_count; i++)
        model->now.last[real->steps[i].colour] = real->steps[i].point;
    field_copy(&model->field, real);
    settle_enclosures(&model->field, mover);
    shapes_start(&model->shapes, &model->field);
    find_all_closures(model);
}

void model_copy(Model *model, const Model *source)
{
    __builtin_memcpy(model, source, offsetof(Model, shapes));
    shapes_copy(&model->shapes, &source->shapes, source->field.height);
    field_copy(&model->field, &source->field);
}

void model_narrow_zone(Model *model, int reach)
{
    if (model->family != FAMILY_RUSSIAN)
        return;
    const Field *field = &model->field;
    Points black = ungrounded_points(field, BLACK), white = ungrounded_points(field, WHITE);
    Points near = points_union(&black, &white), free = field_free_points(field);
    Points passable = points_union(&near, &free);
    for (int step = 0; step < reach; step++)
        near = points_grow(&near, EIGHT_WAYS, &passable);
    model->zone = near;
    Points open = model_open_points(model);
    if (!points_next(&open, 0))
        model->zone = field->area;
}

Points model_open_points(const Model *model)
{
    Points open;
    for (int y = 0; y < ROWS; y++)
        open.row[y] = model_open_row(model, y);
    return open;
}

/* Drops the closure at the new dot, and weighs again those near it. */
ALWAYS_INLINE void review_closures(const Field *field, Colour colour, int point, Closures *closures)
{
    for (int i = closures->count - 1; i >= 0; i--) {
        Closure *closure = &closures->items[i];
        if (closure->point == point || points_has(&field->walled[colour], closure->point) ||
            (closure->point && arcs_at(&field->held[colour], closure->point)->count < 2))
            *closure = closures->items[--closures->count];
        else if (point_distance(closure->point, point) <= NEAR_CLOSURE)
            closure->gain = (int16_t)field_capture_gain(field, colour, closure->point);
    }
}

void model_play(Model *model, int point)
{
    Field *field = &model->field;
    TurnState *now = &model->now;
    Colour colour = now->mover;
    int captures = field->captured[BLACK] + field->captured[WHITE], lead = field_lead(field, BLACK);
    int saved = field->saved_count;
    field_play(field, colour, point);
    shapes_follow(&model->shapes, field);
    now->last[colour] = point;
    now->mover = opponent(colour);
    if (captures != field->captured[BLACK] + field->captured[WHITE] ||
        lead != field_lead(field, BLACK) ||
        (field->capture_empty_bases && saved != field->saved_count)) {
        find_all_closures(model);
        return;
    }
    review_closures(field, BLACK, point, &now->closures[BLACK]);
    review_closures(field, WHITE, point, &now->closures[WHITE]);
    add_new_closures(field, colour, &now->closures[colour]);
}

void model_make(Model *model, int point, ModelUndo *undo)
{
    *undo = (ModelUndo){model->now, model->shapes.change_count};
    model_play(model, point);
}

void model_unmake(Model *model, const ModelUndo *undo)
{
    field_undo(&model->field);
    shapes_undo(&model->shapes, undo->shape_mark);
    model->now = undo->before;
}

static int territory_halves(const Model *model, Colour colour)
{
    const Field *field = &model->field;
    int halves = 0;
    for (int y = ORIGIN; y < ORIGIN + field->height; y++) {
        uint64_t empty =
            ~(field->dots[BLACK].row[y] | field->dots[WHITE].row[y] | model->worthless.row[y]);
        uint64_t houses = field_free_row(field, y) & field->walled[colour].row[y];
        halves += count_bits((field->held[colour].row[y] & empty) | houses);
    }
    return halves;
}

float model_lead(const Model *model, Colour colour)
{
    float lead = (float)(field_lead(&model->field, BLACK) - model->komi);
    if (model->family == FAMILY_POLISH)
        lead += 0.5F * (float)(territory_halves(model, BLACK) - territory_halves(model, WHITE));
    return colour == BLACK ? lead : -lead;
}
