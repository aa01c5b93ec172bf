/* The lines that a picture of the field shows. */
#include "games/dots/analysis/enclosures.h"
#include "games/dots/dots.h"
#include "games/dots/score.h"

enum { NEAREST_THREAT = 3, THREATS_SHOWN = 4 };

static void report(const Field *field, Outline outline, const int16_t *points,
                   OutlineVisitor *visit, void *context)
{
    int cells[MAX_POINTS];
    for (int i = 0; i < outline.length; i++)
        cells[i] = cell_of(field, points[i]);
    outline.cells = cells;
    visit(context, &outline);
}

static void outline_regions(const Field *field, Colour colour, Points rest, int needed,
                            OutlineVisitor *visit, void *context)
{
    Points wall = field_live_dots(field, colour), base;
    while (take_group(&rest, &base)) {
        Chain chain;
        int first = points_next(&base, 0);
        /* What was given up by grounding has no chain round it. */
        if (!points_has(&wall, first - STRIDE) || !walk_round(&wall, &field->inner, first, &chain))
            continue;
        chain_simplify(&chain);
        report(field, (Outline){.colour = colour, .needed = needed, .length = chain.length},
               chain.points, visit, context);
    }
}

void dots_outline(const void *state, bool with_threats, OutlineVisitor *visit, void *context)
{
    const DotsPosition *position = state;
    Points land[2] = {territory_of(&position->field, BLACK), territory_of(&position->field, WHITE)};
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        outline_regions(&position->field, colour,
                        points_common(&position->field.bases, &position->field.held[colour]), 0,
                        visit, context);
        Enclosures list = {0};
        if (family_of(&position->setup) == FAMILY_POLISH)
            outline_regions(&position->field, colour, land[colour], -1, visit, context);
        if (with_threats && !position->ended)
            find_enclosures(&position->field, colour,
                            (Method){.forced = family_of(&position->setup) == FAMILY_RUSSIAN},
                            &list, NULL);
        for (size_t i = 0, shown = 0; i < list.count && shown < THREATS_SHOWN; i++) {
            const Enclosure *enclosure = &list.items[i];
            /* A lone dot with one neighbour is three moves from capture, and no news. */
            if (enclosure->needed > min_int(NEAREST_THREAT, enclosure->gain + 1))
                continue;
            report(&position->field,
                   (Outline){colour, max_int(enclosure->needed, 1), enclosure->length, NULL},
                   enclosure_points(&list, enclosure), visit, context);
            shown++;
        }
        free_enclosures(&list);
    }
}
