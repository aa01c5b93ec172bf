#include "games/dots/analysis/reduction.h"

#include "games/dots/chain.h"

static void drop_needless(Points *marks, const Points *kept)
{
    for (bool dropped = true; dropped;) {
        dropped = false;
        for (int point = points_next(marks, 0); point; point = points_next(marks, point + 1)) {
            if (!points_has(kept, point) && arcs_at(marks, point)->count < 2) {
                points_remove(marks, point);
                dropped = true;
            }
        }
    }
}

void reduce_marks(Points *marks, const Points *own)
{
    drop_needless(marks, own);
    drop_needless(marks, &(Points){{0}});
}
