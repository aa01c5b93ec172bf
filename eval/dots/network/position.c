#include "eval/dots/network/position.h"

#include <string.h>

#include "games/dots/closing.h"
#include "games/dots/score.h"
#include "games/dots/symmetry.h"

void position_start(NetworkPosition *position, const Setup *setup)
{
    memset(position, 0, offsetof(NetworkPosition, dots));
    dots_rules.start(&position->dots, setup, NULL);
}

void position_from(NetworkPosition *position, const DotsPosition *real, Colour mover, int symmetry)
{
    const Field *source = &real->field;
    Field *field = &position->dots.field;
    memset(position, 0, offsetof(NetworkPosition, dots.field));
    field_turn(field, source, symmetry);
    position->dots.setup = real->setup;
    position->dots.setup.width = field->width;
    position->dots.setup.height = field->height;
    position->dots.to_move = mover;
    for (int i = max_int(source->step_count - 2, 0); i < source->step_count; i++)
        if (source->steps[i].point)
            position->last[source->steps[i].colour] =
                turned_point(source->steps[i].point, source->width, source->height, symmetry);
}

void position_copy(NetworkPosition *position, const NetworkPosition *source)
{
    memcpy(position, source, offsetof(NetworkPosition, dots.field));
    field_copy(&position->dots.field, &source->dots.field);
}

uint64_t position_key(const NetworkPosition *position)
{
    const Field *field = &position->dots.field;
    uint64_t key = field_key(field) + position->dots.to_move;
    for (int y = ORIGIN; y < ORIGIN + field->height; y++)
        key = field->bases.row[y] ? scramble(key + (uint64_t)y) + field->bases.row[y] : key;
    return scramble(key);
}

NetworkPosition *position_view(NetworkPosition *position, NetworkPosition *view)
{
    if (family_of(&position->dots.setup) != FAMILY_POLISH || position->forces_captures)
        return position;
    position_copy(view, position);
    view->worthless = position->dots.field.bases;
    settle_safe_enclosures(&view->dots.field);
    return view;
}

int position_play(NetworkPosition *position, int move)
{
    Field *field = &position->dots.field;
    int point = point_of_move(move), choice = max_int(choice_of_move(move), closing_choice(0));
    Colour mover = position->dots.to_move;
    int undo = position->last[mover];
    bool is_polish =
        family_of(&position->dots.setup) == FAMILY_POLISH && !position->forces_captures;
    (is_polish ? field_put : field_play)(field, mover, point);
    bool closes = is_polish && close_chosen(field, mover, choice, NULL, NULL);
    position->choices[field->step_count - 1] = (uint8_t)(closes ? choice : 0);
    position->last[mover] = point;
    position->dots.to_move = opponent(mover);
    return undo;
}

void position_undo(NetworkPosition *position, int undo)
{
    field_undo(&position->dots.field);
    position->dots.to_move = opponent(position->dots.to_move);
    position->last[position->dots.to_move] = undo;
}

static void set_losses(const Field *field, const Points *points, float loss, float *losses)
{
    for (int point = points_next(points, 0); point; point = points_next(points, point + 1))
        losses[cell_of(field, point)] = loss;
}

void present_losses(const NetworkPosition *position, const Field *field, Losses *losses)
{
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        memset(losses->at[colour], 0, sizeof(float) * (size_t)(field->width * field->height));
        const Points *enemy = &field->held[opponent(colour)];
        Points prisoners = points_common(&field->dots[colour], enemy);
        set_losses(field, &prisoners, 1, losses->at[colour]);
        if (family_of(&position->dots.setup) != FAMILY_POLISH)
            continue;
        Points land = territory_of(field, opponent(colour));
        for (int y = 0; y < ROWS; y++)
            land.row[y] = (land.row[y] | enemy->row[y]) &
                          ~(field->dots[BLACK].row[y] | field->dots[WHITE].row[y] |
                            position->worthless.row[y]);
        set_losses(field, &land, 0.5F, losses->at[colour]);
    }
}

float margin_of_losses(const Field *field, const Losses *losses)
{
    float margin = 0;
    for (int cell = 0; cell < field->width * field->height; cell++)
        margin += losses->at[WHITE][cell] - losses->at[BLACK][cell];
    return margin;
}

void mix_losses(const Field *field, float kept, Losses *sum, float share, const Losses *other)
{
    for (int colour = BLACK; colour <= WHITE; colour++)
        for (int cell = 0; cell < field->width * field->height; cell++)
            sum->at[colour][cell] = kept * sum->at[colour][cell] + share * other->at[colour][cell];
}
