/* A tree of nodes with properties, named and spelt as in SGF whatever format they came from. It
 * knows no rules: lines.h says what its moves lead to. A zeroed GameTree is a root with nothing. */
#pragma once

#include <stdint.h>

#include "support/text.h"

/* Nodes are numbers. The root is 0, so as a child or a sibling 0 means that there is none. */
typedef struct {
    int parent, first_child, last_child, next_sibling;
    int first_property, last_property;
    bool starts_row; /* In a file, a line break comes before it. */
    bool is_read;    /* It came from a file, and was not made from a move. */
} GameNode;

/* One value. Its strings are offsets into the tree's. */
typedef struct {
    uint32_t name, value;
    uint32_t escaped; /* The value as it was written, if unescaping lost something; or 0. */
    bool continues;   /* It is a further value of the property before it. */
    int next;
} Property;

typedef struct {
    GameNode *nodes;
    Property *properties; /* From 1. */
    size_t node_count, node_capacity, property_count, property_capacity;
    Text strings;
    bool is_edited; /* Set by every change. */
    bool failed;    /* An allocation failed; callers check once, after their last change. */
} GameTree;

const GameNode *tree_node(const GameTree *tree, int node);
/* The node after this one when each comes before its children; 0 at the end. */
int tree_next(const GameTree *tree, int node, bool enters_children);
/* Where first children lead from this node. */
int tree_line_end(const GameTree *tree, int node);
bool tree_holds(const GameTree *tree, int node); /* False for a node that was cut off. */
bool tree_is_main_line(const GameTree *tree, int node);

int tree_add_child(GameTree *tree, int parent);
void tree_make_first(GameTree *tree, int node); /* Among its siblings. */
void tree_cut(GameTree *tree, int node);        /* With all below it. */
void game_tree_free(GameTree *tree);

/* Pointers to properties and their strings last until the tree next changes. */
const Property *first_property(const GameTree *tree, int node);
const Property *next_property(const GameTree *tree, const Property *property);
const Property *find_property(const GameTree *tree, int node, const char *name);

static inline const char *property_name(const GameTree *tree, const Property *property)
{
    return tree->strings.data + property->name;
}

static inline const char *property_value(const GameTree *tree, const Property *property)
{
    return tree->strings.data + property->value;
}

/* Whether its name is among `names`, which has a space before and after each. */
bool property_is_among(const GameTree *tree, const Property *property, const char *names);

/* The first value, or "" if the node has no such property. */
const char *tree_get(const GameTree *tree, int node, const char *name);
/* False if the property is missing, or no number. */
bool tree_get_number(const GameTree *tree, int node, const char *name, double *number);

/* `value` must not point into the tree. This one adds a value, even an empty one. NULL on failure.
 */
Property *tree_add(GameTree *tree, int node, const char *name, const char *value);
/* These two replace all values, in place. An empty one removes the property. */
void tree_set(GameTree *tree, int node, const char *name, const char *value);
void tree_printf(GameTree *tree, int node, const char *name, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Adds a line to a text, such as a comment. */
void tree_add_line(GameTree *tree, int node, const char *name, const char *line);
/* Moves all values of the property to the end of the node. */
void tree_move_last(GameTree *tree, int node, const char *name);
/* Keeps a string, and gives its offset. */
uint32_t tree_keep(GameTree *tree, const char *string, size_t length);
