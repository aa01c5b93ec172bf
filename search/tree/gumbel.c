#include "search/tree/gumbel.h"

#include <math.h>

#include "support/bits.h"

static const float SHARPNESS = 2.5F; /* The logits that one unit of the score is worth. */
/* Candidates are drawn more widely than the policy would have it, so that its blind spots show.
 * The choice among them is less random, so that games are decided by good play. */
static const float DRAW_TEMPERATURE = 1.4F, CHOICE_TEMPERATURE = 0.5F;
enum { VISITS_A_CANDIDATE = 6, MOST_CANDIDATES = 16 };

static float gumbel_noise(Random *random)
{
    return -logf(-logf(random_unit(random) + 0x1p-26F) + 1e-9F);
}

/* Draws a child by its weight, among those that have been visited or those that have not. */
static int draw_child(const TreeNode *root, const TreeNode *children, const float *weights,
                      bool is_visited, float temperature, Random *random)
{
    int drawn = -1;
    float best = -INFINITY;
    for (int i = 0; i < root->child_count; i++) {
        float merit = logf(weights[i] + 1e-30F) + temperature * gumbel_noise(random);
        if ((children[i].visits > 0) == is_visited && merit > best) {
            best = merit;
            drawn = i;
        }
    }
    return drawn;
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
    const TreeNode *root = tree->nodes, *children = root + root->first_child;
    float priors[MAX_CHILDREN];
    for (int i = 0; i < root->child_count; i++)
        priors[i] = children[i].prior;
    int candidates = clamp_int(visits / VISITS_A_CANDIDATE, 2, MOST_CANDIDATES);
    for (int visit = 0; visit < max_int(visits, candidates); visit++)
        tree_visit(tree, game, 0,
                   visit < candidates
                       ? draw_child(root, children, priors, false, DRAW_TEMPERATURE, random)
                       : -1);
    improve_policy(children, root->child_count, improved);
    return draw_child(root, children, improved, true, CHOICE_TEMPERATURE, random);
}
