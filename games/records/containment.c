#include "games/records/containment.h"

#include <stdlib.h>
#include <string.h>

#include "games/records/sgf/sgf.h"
#include "support/parse.h"

bool add_without_review(const char *comment, Text *out)
{
    bool had_remark = false;
    for (const char *line = comment; *line;) {
        size_t length = strcspn(line, "\n");
        const char *chance = strstr(line, " Winning chance ");
        bool is_remark = strncmp(line, REVIEW_REMARK, strlen(REVIEW_REMARK)) == 0 && chance &&
                         chance < line + length && strncmp(line + length - 2, "%.", 2) == 0;
        had_remark |= is_remark;
        if (!is_remark)
            text_printf(out, out->length ? "\n%.*s" : "%.*s", (int)length, line);
        line += length + (line[length] != '\0');
    }
    return had_remark;
}

static bool has_value(const GameTree *tree, int node, const char *name, const char *value)
{
    for (const Property *each = find_property(tree, node, name); each;
         each = next_property(tree, each))
        if (strcmp(property_name(tree, each), name) == 0 &&
            (strcmp(name, "C") == 0 ? strstr(property_value(tree, each), value) != NULL
                                    : strcmp(property_value(tree, each), value) == 0))
            return true;
    return false;
}

static bool has_result(const Record *whole, const char *value)
{
    Text result = {0};
    record_add_result(whole, &result);
    bool is_same = strcmp(text_string(&result), value) == 0;
    text_free(&result);
    return is_same;
}

static bool has_properties(const Record *whole, int node, const GameTree *part, int old,
                           bool ignores_review)
{
    Text comment = {0};
    bool is_reviewed = ignores_review && add_without_review(tree_get(part, old, "C"), &comment),
         has_all = true;
    for (const Property *each = first_property(part, old); has_all && each;
         each = next_property(part, each)) {
        const char *name = property_name(part, each), *value = property_value(part, each);
        if (is_reviewed && strcmp(name, "C") == 0 && !each->continues)
            value = text_string(&comment);
        has_all = each == find_move(part, old) || (!*value && *name == 'C') ||
                  (is_reviewed && strcmp(name, "V") == 0) ||
                  (!old && property_is_among(part, each, HEADER_PROPERTIES)) ||
                  (!old && strcmp(name, "RE") == 0 && has_result(whole, value)) ||
                  has_value(&whole->tree, node, name, value);
    }
    text_free(&comment);
    return has_all;
}

static bool has_same_start(const Game *game, const Game *other)
{
    bool is_same =
        games_share_rules(game, other) && strcmp(game->setup.start, other->setup.start) == 0;
    /* Stones that were placed may come in any order. */
    for (int turn = 0; is_same && turn < other->setup_count; turn++) {
        is_same = false;
        for (int i = 0; i < game->turn_count && i < other->setup_count; i++)
            is_same |= game->turns[i].move == other->turns[turn].move &&
                       game->turns[i].colour == other->turns[turn].colour;
    }
    return is_same && game->setup_count <= other->setup_count;
}

/* The node of `whole` that stands for `old`, given the one that stands for its parent; or -1. */
static int counterpart(const Record *whole, int parent, const GameTree *part, int old,
                       bool ignores_review)
{
    const GameTree *tree = &whole->tree;
    const Property *move = find_move(part, old);
    if (move) {
        int child = find_child(tree, parent, &whole->game, colour_of_move(part, move),
                               property_value(part, move));
        if (child || !whole->game.rules->alternates ||
            !sgf_is_pass(property_value(part, move), &whole->game.setup))
            return child ? child : -1;
    }
    for (int child = tree_node(tree, parent)->first_child; !move && child;
         child = tree->nodes[child].next_sibling)
        if (!find_move(tree, child) && has_properties(whole, child, part, old, ignores_review))
            return child;
    return parent;
}

bool record_contains(Record *whole, Record *part, bool ignores_review)
{
    if (!has_same_start(&whole->game, &part->game) || !record_complete(whole, NULL) ||
        !record_complete(part, NULL))
        return false;
    const GameTree *old = &part->tree;
    int *nodes = calloc(old->node_count, sizeof *nodes), node = 0;
    bool has_all = nodes != NULL;
    while (has_all) {
        has_all = nodes[node] >= 0 && has_properties(whole, nodes[node], old, node, ignores_review);
        if (!has_all || !(node = tree_next(old, node, true)))
            break;
        nodes[node] = counterpart(whole, nodes[old->nodes[node].parent], old, node, ignores_review);
    }
    free(nodes);
    return has_all;
}
