#include "search/tree/gumbel.h"

#include <math.h>

#include "support/bits.h"

static const float SHARPNESS = 2.5F; /* The logits that one unit of the score is worth. */
/* Candidates are drawn more widely than the policy would have it, so that its blind spots show.
 * The choice among them is less random, so that games are decided by good play. */
static const float DRAW_TEMPERATURE = 1.4F, CHOICE_TEMPERATURE = 0.5F;
enum { VISITS_A_CANDIDATE = 4, MOST_CANDIDATES = 16 };

typedef struct {
    int child;
    float drawn, merit; /* The logit with its noise, and that with the search's verdict. */
} Contender;

static void sort_contenders(Contender *contenders, int count)
{
    for (int i = 1; i < count; i++) {
        Contender moved = contenders[i];
        int place = i;
        for (; place && contenders[place - 1].merit < moved.merit; place--)
            contenders[place] = contenders[place - 1];
        contenders[place] = moved;
    }
}

/* A move that was not tried is taken to be as good as the policy's average among those that were.
 */
static void improve_policy(const TreeNode *children, int count, float improved[MAX_CHILDREN])
{
    float sum = 0, mass = 0, top = -INFINITY, total = 0;
    for (int i = 0; i < count; i++) {
        sum -= children[i].visits ? children[i].prior * children[i].value.utility : 0;
        mass += children[i].visits ? children[i].prior : 0;
    }
    for (int i = 0; i < count; i++) {
        improved[i] = logf(children[i].prior) +
                      SHARPNESS * (children[i].visits ? -children[i].value.utility : sum / mass);
        top = fmaxf(top, improved[i]);
    }
    for (int i = 0; i < count; i++)
        total += improved[i] = expf(improved[i] - top);
    for (int i = 0; i < count; i++)
        improved[i] /= total;
}

int gumbel_search(Tree *tree, const TreeGame *game, int visits, Random *random,
                  float improved[MAX_CHILDREN])
{
    const TreeNode *children = tree->nodes + tree->nodes->first_child;
    Contender contenders[MAX_CHILDREN] = {0};
    int count = tree->nodes->child_count;
    for (int i = 0; i < count; i++) {
        float logit = logf(children[i].prior),
              noise = -logf(-logf(random_unit(random) + 0x1p-26F) + 1e-9F);
        contenders[i] =
            (Contender){i, logit + CHOICE_TEMPERATURE * noise, logit + DRAW_TEMPERATURE * noise};
    }
    sort_contenders(contenders, count);

    int left = min_int(clamp_int(visits / VISITS_A_CANDIDATE, 2, MOST_CANDIDATES), count);
    for (int rounds = highest_bit((uint64_t)max_int(2 * left - 1, 2)); rounds;
         rounds--, left = (left + 1) / 2) {
        int each = left <= 1 ? 1 : max_int(visits / (rounds * left), 1);
        for (Contender *contender = contenders; contender < contenders + left; contender++) {
            for (int visit = 0; visit < each; visit++)
                tree_visit(tree, game, 0, contender->child);
            contender->merit =
                contender->drawn - SHARPNESS * children[contender->child].value.utility;
        }
        visits -= each * left;
        sort_contenders(contenders, left);
    }
    improve_policy(children, count, improved);
    return contenders[0].child;
}
