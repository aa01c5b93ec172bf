#include "games/records/game_tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/parse.h"

const GameNode *tree_node(const GameTree *tree, int node)
{
    static const GameNode bare_root;
    return tree->node_count ? &tree->nodes[node] : &bare_root;
}

int tree_next(const GameTree *tree, int node, bool enters_children)
{
    if (enters_children && tree_node(tree, node)->first_child)
        return tree_node(tree, node)->first_child;
    while (node && !tree->nodes[node].next_sibling)
        node = tree->nodes[node].parent;
    return tree_node(tree, node)->next_sibling;
}

int tree_line_end(const GameTree *tree, int node)
{
    while (tree_node(tree, node)->first_child)
        node = tree->nodes[node].first_child;
    return node;
}

bool tree_holds(const GameTree *tree, int node)
{
    if (node < 0 || (node && (size_t)node >= tree->node_count))
        return false;
    while (node > 0)
        node = tree->nodes[node].parent;
    return node == 0;
}

bool tree_is_main_line(const GameTree *tree, int node)
{
    while (node && tree->nodes[tree->nodes[node].parent].first_child == node)
        node = tree->nodes[node].parent;
    return node == 0;
}

/* Makes room for one more node and one more property, before a change. */
static bool prepare(GameTree *tree)
{
    tree->is_edited = true;
    tree->failed = tree->failed ||
                   (tree->node_count + 2 > tree->node_capacity &&
                    !array_reserve(&tree->nodes, &tree->node_capacity, tree->node_count + 64,
                                   sizeof(GameNode))) ||
                   ((!tree->properties || tree->property_count + 2 > tree->property_capacity) &&
                    !array_reserve(&tree->properties, &tree->property_capacity,
                                   tree->property_count + 64, sizeof(Property)));
    if (!tree->failed && !tree->node_count) {
        tree->nodes[tree->node_count++] = (GameNode){0};
        tree->properties[tree->property_count++] = (Property){0};
    }
    return !tree->failed;
}

int tree_add_child(GameTree *tree, int parent)
{
    if (!prepare(tree))
        return 0;
    int node = (int)tree->node_count++;
    GameNode *above = &tree->nodes[parent];
    tree->nodes[node] = (GameNode){.parent = parent};
    *(above->first_child ? &tree->nodes[above->last_child].next_sibling : &above->first_child) =
        node;
    return above->last_child = node;
}

static void unlink_node(GameTree *tree, int node)
{
    GameNode *parent = &tree->nodes[tree->nodes[node].parent];
    int *link = &parent->first_child, before = 0;
    for (; *link != node; link = &tree->nodes[before].next_sibling)
        before = *link;
    *link = tree->nodes[node].next_sibling;
    parent->last_child = parent->last_child == node ? before : parent->last_child;
    tree->is_edited = true;
}

void tree_make_first(GameTree *tree, int node)
{
    GameNode *parent = node ? &tree->nodes[tree->nodes[node].parent] : NULL;
    if (!parent || parent->first_child == node)
        return;
    unlink_node(tree, node);
    tree->nodes[node].next_sibling = parent->first_child;
    parent->first_child = node;
}

void tree_cut(GameTree *tree, int node)
{
    unlink_node(tree, node);
    tree->nodes[node].parent = -1;
}

void game_tree_free(GameTree *tree)
{
    free(tree->nodes);
    free(tree->properties);
    text_free(&tree->strings);
    *tree = (GameTree){0};
}

const Property *first_property(const GameTree *tree, int node)
{
    int first = tree_node(tree, node)->first_property;
    return first ? &tree->properties[first] : NULL;
}

const Property *next_property(const GameTree *tree, const Property *property)
{
    return property->next ? &tree->properties[property->next] : NULL;
}

const Property *find_property(const GameTree *tree, int node, const char *name)
{
    const Property *property = first_property(tree, node);
    while (property && (*property_name(tree, property) != *name ||
                        strcmp(property_name(tree, property), name) != 0))
        property = next_property(tree, property);
    return property;
}

bool property_is_among(const GameTree *tree, const Property *property, const char *names)
{
    const char *name = property_name(tree, property);
    size_t length = strlen(name);
    for (const char *at = names; (at = strstr(at, name)); at++)
        if (at[-1] == ' ' && at[length] == ' ')
            return true;
    return false;
}

const char *tree_get(const GameTree *tree, int node, const char *name)
{
    const Property *property = find_property(tree, node, name);
    return property ? property_value(tree, property) : "";
}

bool tree_get_number(const GameTree *tree, int node, const char *name, double *number)
{
    const Property *property = find_property(tree, node, name);
    return property && parse_real(property_value(tree, property), "", -1e9, 1e9, number, NULL);
}

uint32_t tree_keep(GameTree *tree, const char *string, size_t length)
{
    uint32_t offset = (uint32_t)tree->strings.length;
    text_append(&tree->strings, string, length);
    text_add_char(&tree->strings, '\0');
    tree->failed |= tree->strings.failed;
    return offset;
}

static void link_last(GameTree *tree, int node, int index)
{
    GameNode *owner = &tree->nodes[node];
    tree->properties[index].next = 0;
    *(owner->first_property ? &tree->properties[owner->last_property].next
                            : &owner->first_property) = index;
    owner->last_property = index;
}

Property *tree_add(GameTree *tree, int node, const char *name, const char *value)
{
    if (!prepare(tree))
        return NULL;
    const GameNode *owner = &tree->nodes[node];
    const Property *last = owner->first_property ? &tree->properties[owner->last_property] : NULL;
    Property added = {.continues = last && strcmp(property_name(tree, last), name) == 0};
    added.name = added.continues ? last->name : tree_keep(tree, name, strlen(name));
    added.value = tree_keep(tree, value, strlen(value));
    if (tree->failed)
        return NULL;
    int index = (int)tree->property_count++;
    tree->properties[index] = added;
    link_last(tree, node, index);
    return &tree->properties[index];
}

/* Takes the property's values, but for the one numbered `kept`, out of the node, as a list. */
static int take_values(GameTree *tree, int node, const char *name, int kept)
{
    int taken = 0, *tail = &taken, next = tree->nodes[node].first_property;
    tree->nodes[node].first_property = 0;
    for (int index; (index = next);) {
        Property *property = &tree->properties[index];
        next = property->next;
        if (index == kept || strcmp(property_name(tree, property), name) != 0) {
            link_last(tree, node, index);
            continue;
        }
        *tail = index;
        tail = &property->next;
        *tail = 0;
    }
    return taken;
}

void tree_set(GameTree *tree, int node, const char *name, const char *value)
{
    const Property *old = find_property(tree, node, name);
    if (!old) {
        if (*value)
            tree_add(tree, node, name, value);
        return;
    }
    int index = (int)(old - tree->properties);
    uint32_t offset = tree_keep(tree, value, strlen(value));
    if (!prepare(tree))
        return;
    take_values(tree, node, name, *value ? index : 0);
    tree->properties[index].value = offset;
    tree->properties[index].escaped = 0;
}

void tree_printf(GameTree *tree, int node, const char *name, const char *format, ...)
{
    char value[96];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    tree_set(tree, node, name, value);
}

void tree_add_line(GameTree *tree, int node, const char *name, const char *line)
{
    Text text = {0};
    for (const Property *each = find_property(tree, node, name); each;
         each = next_property(tree, each))
        if (strcmp(property_name(tree, each), name) == 0)
            text_printf(&text, text.length ? "\n%s" : "%s", property_value(tree, each));
    text_printf(&text, text.length && *line ? "\n%s" : "%s", line);
    tree->failed |= text.failed;
    tree_set(tree, node, name, text_string(&text));
    text_free(&text);
}

void tree_move_last(GameTree *tree, int node, const char *name)
{
    if (!find_property(tree, node, name))
        return;
    for (int index = take_values(tree, node, name, 0), next; index; index = next) {
        next = tree->properties[index].next;
        link_last(tree, node, index);
    }
}
