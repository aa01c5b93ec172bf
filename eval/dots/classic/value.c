#include "eval/dots/classic/value.h"

#include <string.h>

#include "games/dots/score.h"

static void add_group_terms(const Field *field, Colour owner, CutMemory *cuts, int16_t *terms)
{
    Points grounded = grounded_points(field, owner),
           rest = points_without(&field->held[owner], &grounded);
    Points touched = points_grow(&field->held[opponent(owner)], FOUR_WAYS, &rest);
    Points dots = points_union(&field->dots[BLACK], &field->dots[WHITE]), group;
    cutter_start(&cuts->cutter, field, opponent(owner), &grounded);
    terms[TERM_GROUNDED] = (int16_t)points_count(&grounded);
    while (take_group(&rest, &group)) {
        Points contact = points_common(&group, &touched), stake = points_common(&group, &dots);
        int cost = points_next(&contact, 0)
                       ? max_int(remembered_cut(cuts, &group, COST_CLASSES)->cost, 1)
                       : COST_CLASSES;
        terms[TERM_GROUPS + cost - 1]++;
        terms[TERM_DOTS + cost - 1] = (int16_t)(terms[TERM_DOTS + cost - 1] + points_count(&stake));
    }
}

static void add_shape_terms(const Field *field, Colour owner, int16_t *terms)
{
    int straight = 0, slant = 0, junctions = 0;
    for (int y = ORIGIN; y < ORIGIN + field->height; y++) {
        uint64_t row = field->held[owner].row[y], below = field->held[owner].row[y + 1];
        straight += count_bits(row & row >> 1) + count_bits(row & below);
        slant +=
            count_bits(row & ~below & ((below >> 1 & ~(row >> 1)) | (below << 1 & ~(row << 1))));
        junctions += count_bits(junctions_in_row(field, owner, y));
    }
    terms[TERM_STRAIGHT_LINKS] = (int16_t)straight;
    terms[TERM_SLANT_LINKS] = (int16_t)slant;
    terms[TERM_JUNCTIONS] = (int16_t)junctions;
}

static void add_room_terms(const Model *model, int16_t *side_terms[2])
{
    Points open = model_open_points(model),
           front[2] = {model->field.held[BLACK], model->field.held[WHITE]};
    for (int step = 0; step < 2; step++) {
        for (int colour = BLACK; colour <= WHITE; colour++)
            front[colour] = points_grow(&front[colour], FOUR_WAYS, &open);
        for (int colour = BLACK; colour <= WHITE; colour++) {
            Points alone = points_without(&front[colour], &front[1 - colour]);
            side_terms[colour][TERM_ROOM] =
                (int16_t)(side_terms[colour][TERM_ROOM] + points_count(&alone));
            open = points_without(&open, &front[colour]);
        }
    }
}

void value_terms(const Model *model, CutMemory *cuts, int16_t terms[VALUE_TERMS])
{
    memset(terms, 0, VALUE_TERMS * sizeof *terms);
    int16_t *side_terms[2];
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        side_terms[colour] = colour == model->now.mover ? terms : terms + SIDE_TERMS;
        add_group_terms(&model->field, colour, cuts, side_terms[colour]);
        add_shape_terms(&model->field, colour, side_terms[colour]);
        side_terms[colour][TERM_BEST_GAIN] = best_closure(&model->now.closures[colour]).gain;
    }
    add_room_terms(model, side_terms);
    terms[VALUE_TERMS - 1] = 1;
}

float weigh_terms(const ValueWeights *weights, const int16_t terms[VALUE_TERMS])
{
    float sum = 0;
    for (int i = 0; i < VALUE_TERMS; i++)
        sum += weights->weight[i] * (float)terms[i];
    return sum;
}

float estimate_value(const ValueWeights *weights, const Model *model, CutMemory *cuts)
{
    int16_t terms[VALUE_TERMS];
    value_terms(model, cuts, terms);
    return model_lead(model, model->now.mover) + weigh_terms(weights, terms);
}
