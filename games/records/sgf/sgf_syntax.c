#include "games/records/sgf/sgf_syntax.h"

#include <stdlib.h>
#include <string.h>

#include "support/parse.h"

enum { BEFORE_ROOT = -1 };

typedef struct {
    const char *at, *end;
    GameTree *tree;
    bool wants_variations, skips, follows_break;
    int node;
    int *forks, depth; /* The node before each bracket that is open. */
    size_t fork_capacity;
    Text name, value;
    int value_count; /* Of the property in hand; -1 if there is none. */
} Parser;

static bool is_letter(char letter)
{
    return lower_case(letter) >= 'a' && lower_case(letter) <= 'z';
}

/* Old files spell names out, as in AddBlack; only a name with no capital is read whole. */
static void read_name(Parser *parser)
{
    const char *start = parser->at;
    bool has_capital = false;
    for (; parser->at < parser->end && is_letter(*parser->at); parser->at++)
        has_capital |= *parser->at <= 'Z';
    text_clear(&parser->name);
    for (; start < parser->at; start++)
        if (*start <= 'Z' || !has_capital)
            text_add_char(&parser->name, upper_case(*start));
    parser->value_count = 0;
}

static bool read_value(Parser *parser, Error *error)
{
    const char *start = parser->at, *name = text_string(&parser->name);
    /* Real files break lines inside moves. */
    bool is_move = parser->name.length == 1 && (*name == 'B' || *name == 'W'),
         has_escaped_colon = false;
    text_clear(&parser->value);
    while (parser->at < parser->end && *parser->at != ']') {
        bool escaped = *parser->at == '\\' && parser->at + 1 < parser->end;
        parser->at += escaped;
        char letter = *parser->at++;
        parser->at += letter == '\r' && parser->at < parser->end && *parser->at == '\n';
        bool breaks = letter == '\r' || letter == '\n';
        has_escaped_colon |= escaped && letter == ':';
        if (!(breaks && escaped) && !(is_move && is_blank(letter)))
            text_add_char(&parser->value, (char)(breaks ? '\n' : letter ? letter : ' '));
    }
    if (parser->at++ == parser->end)
        return FAIL(error, "truncated: the value of %.20s has no closing ']'", name);
    Property *added = parser->skips
                          ? NULL
                          : tree_add(parser->tree, parser->node, name, text_string(&parser->value));
    if (added) {
        size_t length = (size_t)(parser->at - 1 - start);
        added->continues = parser->value_count > 0;
        added->escaped = has_escaped_colon && !memchr(start, '\0', length)
                             ? tree_keep(parser->tree, start, length)
                             : 0;
    }
    parser->value_count++;
    return true;
}

static void start_node(Parser *parser)
{
    if (parser->skips)
        return;
    parser->node = parser->node == BEFORE_ROOT ? 0 : tree_add_child(parser->tree, parser->node);
    if (parser->node) {
        parser->tree->nodes[parser->node].starts_row = parser->follows_break;
        parser->tree->nodes[parser->node].is_read = true;
    }
    parser->follows_break = false;
}

static bool read_mark(Parser *parser, char mark, Error *error)
{
    parser->value_count = -1;
    if (mark == ';') {
        start_node(parser);
    } else if (mark == ')' && parser->depth) {
        parser->node = parser->forks[--parser->depth];
        parser->node = parser->node == BEFORE_ROOT ? 0 : parser->node;
        parser->skips = !parser->wants_variations;
    } else if (mark != '(') {
        return FAIL(error, "unexpected '%c' after %.20s", mark > ' ' ? mark : '?',
                    parser->name.length ? parser->name.data : "the start");
    } else if (parser->depth == MAX_NESTING) {
        return FAIL(error, "variations are nested more than %d deep", MAX_NESTING);
    } else if (array_reserve(&parser->forks, &parser->fork_capacity, (size_t)parser->depth + 1,
                             sizeof(int))) {
        parser->forks[parser->depth++] = parser->node;
    } else {
        return FAIL_MEMORY(error);
    }
    return true;
}

static bool parse(Parser *parser, Error *error)
{
    while (parser->at < parser->end) {
        if (is_letter(*parser->at)) {
            if (parser->node == BEFORE_ROOT)
                return FAIL(error, "its first node has no ';'");
            read_name(parser);
            continue;
        }
        char mark = *parser->at++;
        parser->follows_break |= mark == '\n' || mark == '\r';
        if (is_blank(mark))
            continue;
        if (!(mark == '[' && parser->value_count >= 0 ? read_value(parser, error)
                                                      : read_mark(parser, mark, error)))
            return false;
        if (mark == ')' && !parser->depth)
            return true;
    }
    return FAIL(error, "truncated: the record has no closing ')'");
}

bool parse_tree(const Text *text, bool wants_variations, GameTree *tree, Error *error)
{
    Parser parser = {text_string(text),
                     text_string(text) + text->length,
                     tree,
                     wants_variations,
                     .node = BEFORE_ROOT,
                     .value_count = -1};
    bool parsed = parse(&parser, error);
    tree->failed |= parser.name.failed || parser.value.failed;
    free(parser.forks);
    text_free(&parser.name);
    text_free(&parser.value);
    return tree->failed ? FAIL_MEMORY(error) : parsed;
}

static void write_escaped(Text *out, const char *value)
{
    while (*value) {
        size_t plain = strcspn(value, "]\\");
        text_append(out, value, plain);
        value += plain;
        if (*value)
            text_append(out, (char[]){'\\', *value++}, 2);
    }
}

void write_property(Text *out, const char *name, const char *value)
{
    if (!*value)
        return;
    text_printf(out, "%s[", name);
    write_escaped(out, value);
    text_add_char(out, ']');
}

static void write_node(const GameTree *tree, int node, Text *out)
{
    text_add_char(out, ';');
    for (const Property *each = first_property(tree, node); each;
         each = next_property(tree, each)) {
        if (!each->continues)
            text_add(out, property_name(tree, each));
        text_add_char(out, '[');
        if (each->escaped)
            text_add(out, tree->strings.data + each->escaped);
        else
            write_escaped(out, property_value(tree, each));
        text_add_char(out, ']');
    }
}

static bool has_siblings(const GameTree *tree, int node)
{
    const GameNode *parent = tree_node(tree, tree_node(tree, node)->parent);
    return parent->first_child != parent->last_child;
}

void write_tree(const GameTree *tree, int left_out, Text *out)
{
    text_add_char(out, '(');
    write_node(tree, 0, out);
    for (int node = tree_next(tree, 0, true); node;) {
        if (node != left_out) {
            text_add(out, tree->nodes[node].starts_row ? "\n" : "");
            text_add(out, has_siblings(tree, node) ? "(" : "");
            write_node(tree, node, out);
        }
        int next = tree_next(tree, node, true), fork = tree_node(tree, next)->parent;
        for (; node != fork; node = tree->nodes[node].parent)
            text_add(out, has_siblings(tree, node) ? ")" : "");
        node = next;
    }
    text_add_char(out, ')');
}
