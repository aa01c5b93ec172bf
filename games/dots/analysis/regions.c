#include "games/dots/analysis/regions.h"

#include "games/dots/score.h"

RegionFinder find_regions(const Field *field, Colour attacker)
{
    Points free = field_free_points(field), own = field_live_dots(field, attacker);
    return (RegionFinder){ungrounded_points(field, opponent(attacker)), free,
                          points_union(&free, &own)};
}

bool next_region(RegionFinder *finder, Region *region)
{
    int seed = points_next(&finder->unseen, 0);
    if (!seed)
        return false;
    Points near = {{0}};
    region->dots = near;
    points_add(&near, seed);
    /* Islands merge if only one free point lies between them. */
    while (points_next(&near, 0)) {
        points_flood(&near, EIGHT_WAYS, &finder->unseen);
        region->dots = points_union(&region->dots, &near);
        finder->unseen = points_without(&finder->unseen, &near);
        near = points_grow(&near, FOUR_WAYS, &finder->free);
        near = points_grow(&near, FOUR_WAYS, &finder->unseen);
    }
    region->marks = points_grow(&region->dots, FOUR_WAYS, &finder->usable);
    return true;
}
