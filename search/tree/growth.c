#include "search/tree/growth.h"

#include <math.h>

enum { MOST_VISITS = 1 << 30, ALSO_EVERY = 4 };

typedef struct {
    Search *search;
    const TreeGame *game;
    void (*publish)(void *context);
    atomic_int next_line; /* Each line that is asked for gets one visit first. */
    int lines;
    int also; /* The root's child that gets a fair share of the visits however bad it looks, or -1.
               */
    double next_report;
} Growth;

/* Whether more visits could no longer change the answer. */
static bool is_decided(const Growth *growth)
{
    Tree *tree = growth->search->tree;
    pthread_mutex_lock(&tree->lock);
    const TreeNode *root = tree->nodes;
    bool decided = root->visits >= MOST_VISITS ||
                   (root->outlook == PROVED_WIN && growth->lines == 1 && growth->also < 0) ||
                   (root->child_count == 1 && growth->search->limits.hurry);
    pthread_mutex_unlock(&tree->lock);
    return decided;
}

static void grow(void *context, int thread)
{
    Growth *growth = context;
    Search *search = growth->search;
    const Limits *limits = &search->limits;
    double before = search_elapsed(search);
    for (int visit = 0; !search_must_stop(search, thread, 0); visit++) {
        bool serves_also = growth->also >= 0 && visit % ALSO_EVERY == 0;
        int line =
            !serves_also && growth->next_line < growth->lines ? growth->next_line++ : growth->lines;
        if (!tree_visit(search->tree, growth->game, thread,
                        serves_also            ? growth->also
                        : line < growth->lines ? line
                                               : -1))
            return;
        search_must_stop(search, thread, 1);
        /* The next visit would take about as long as this one. */
        double now = search_elapsed(search), next = 2 * now - before;
        before = now;
        if ((limits->seconds > 0 && next >= limits->seconds) ||
            (limits->target_seconds > 0 && now > 1.4 * limits->target_seconds) ||
            is_decided(growth))
            atomic_store(&search->stopped, true);
        if (thread == 0 && search->listener.report && now >= growth->next_report) {
            growth->next_report = now + REPORT_INTERVAL;
            growth->publish(growth->game->context);
            before = search_elapsed(search);
        }
    }
}

void run_tree_search(Search *search, const TreeGame *game, void (*publish)(void *context))
{
    Growth growth = {search,
                     game,
                     publish,
                     0,
                     clamp_int(search->limits.lines, 1, search->tree->nodes->child_count),
                     -1,
                     REPORT_INTERVAL / 4};
    const TreeNode *root = search->tree->nodes;
    for (int i = 0; search->limits.has_also && i < root->child_count; i++)
        growth.also = root[root->first_child + i].move == search->limits.also ? i : growth.also;
    bool is_brief = search->limits.seconds > 0 && search->limits.seconds < TIME_SLICE;
    while (!search_must_stop(search, 0, 0)) {
        tree_compact(search->tree);
        pool_run(is_brief ? NULL : search->pool, grow, &growth);
    }
    publish(game->context);
}

static void follow_best(const Tree *tree, const TreeNode *node, Pv *line)
{
    for (const TreeNode *ranked[MAX_CHILDREN]; line->length < MAX_PV; node = ranked[0]) {
        line->moves[line->length++] = node->move;
        if (!tree_ranking(tree, node, ranked) || !ranked[0]->visits)
            break;
    }
    line->depth = line->length;
}

/* A lower move's score is capped by those above it. */
void read_tree(Search *search)
{
    Tree *tree = search->tree;
    Analysis *result = search->result;
    const TreeNode *ranked[MAX_CHILDREN];
    pthread_mutex_lock(&tree->lock);
    result->count = min_int(tree_ranking(tree, tree->nodes, ranked),
                            clamp_int(search->limits.lines, 1, MAX_LINES));
    for (int i = result->count;
         search->limits.has_also && result->count < MAX_LINES && i < tree->nodes->child_count; i++)
        if (ranked[i]->move == search->limits.also)
            ranked[result->count++] = ranked[i];
    result->has_chances = true;
    for (int i = 0; i < result->count; i++) {
        Pv *line = &result->lines[i];
        Estimate estimate = ranked[i]->visits ? for_opponent(ranked[i]->value) : tree->nodes->value;
        *line = (Pv){.score = fmin(estimate.score, i ? line[-1].score : INFINITY),
                     .visits = ranked[i]->visits,
                     .chance = fmin(estimate.chance, i ? line[-1].chance : 1),
                     .prior = ranked[i]->prior};
        follow_best(tree, ranked[i], line);
    }
    pthread_mutex_unlock(&tree->lock);
}
