/* SGF's text as a record, and back. */
#include <stdio.h>
#include <string.h>

#include "games/records/sgf/sgf.h"
#include "games/records/sgf/sgf_syntax.h"
#include "support/parse.h"

static const Rules *rules_numbered(int number, Error *error)
{
    for (int i = 0; rules_at(i); i++)
        if (rules_at(i)->sgf->number == number)
            return rules_at(i);
    Text known = {0};
    for (int i = 0; rules_at(i); i++)
        text_printf(&known, "%s%c%s (%d)", i ? " nor " : "", upper_case(*rules_at(i)->name),
                    rules_at(i)->name + 1, rules_at(i)->sgf->number);
    error_set(error, "GM[%d] is neither %s", number, text_string(&known));
    text_free(&known);
    return NULL;
}

static bool read_header(const GameTree *tree, const Rules **rules, Setup *setup, Error *error)
{
    int number = 1;
    if ((find_property(tree, 0, "GM") &&
         !parse_int(tree_get(tree, 0, "GM"), "GM", 1, 1000, &number, error)) ||
        !(*rules = rules_numbered(number, error)))
        return false;
    *setup = (Setup){.width = (*rules)->usual.width, .height = (*rules)->usual.height};
    const char *size = tree_get(tree, 0, "SZ");
    Halves sides = split_word(size, ":");
    if (find_property(tree, 0, "SZ") &&
        (!parse_int(sides.first, "SZ", 1, MAX_SIDE, &setup->width, error) ||
         !parse_int(sides.second ? sides.second : size, "SZ", 1, MAX_SIDE, &setup->height, error)))
        return false;
    char komi[48];
    snprintf(komi, sizeof komi, "%s", skip_blanks(tree_get(tree, 0, "KM")));
    if (strchr(komi, ','))
        *strchr(komi, ',') = '.';
    const SgfDialect *dialect = (*rules)->sgf;
    return (!*komi || parse_real(komi, "KM", -MAX_KOMI, MAX_KOMI, &setup->komi, error)) &&
           (!dialect->read_rules || dialect->read_rules(tree, setup, error));
}

static void respell_points(GameTree *tree, const SgfDialect *dialect)
{
    for (size_t i = 1; dialect->respell && i < tree->property_count; i++) {
        char *value = tree->strings.data + tree->properties[i].value;
        if (value[0] && is_digit(value[1]) &&
            property_is_among(tree, &tree->properties[i], " B W AB AW AE "))
            dialect->respell(value);
    }
}

/* Some programs put the game's details further down, and some end it with a word for a move. */
static void gather_details(Record *record)
{
    static const char *const details[] = {"PB", "PW", "DT", "EV", "RE"};
    GameTree *tree = &record->tree;
    for (int node = tree_node(tree, 0)->first_child; node; node = tree->nodes[node].first_child) {
        const Property *move = find_move(tree, node);
        const char *word = move ? property_value(tree, move) : "";
        if (move && sgf_is_ending(word) && !*record_get(record, "RE"))
            tree_printf(tree, 0, "RE", same_word(word, "draw") ? "0" : "%c+%c",
                        "WB"[colour_of_move(tree, move)], upper_case(*word));
        for (int i = 0; first_property(tree, node) && (!move || first_property(tree, node)->next) &&
                        i < COUNT_OF(details);
             i++) {
            Text value = {0};
            text_add(&value,
                     *record_get(record, details[i]) ? "" : tree_get(tree, node, details[i]));
            if (value.length) {
                tree_set(tree, 0, details[i], value.data);
                tree_set(tree, node, details[i], "");
            }
            text_free(&value);
        }
    }
}

static int count_moves(const GameTree *tree)
{
    int count = 0;
    for (int node = 0; (node = tree_node(tree, node)->first_child);)
        count += find_move(tree, node) != NULL;
    return count;
}

bool sgf_read(const Text *text, Record *record, Error *error)
{
    GameTree *tree = &record->tree;
    const Rules *rules;
    Setup setup;
    if (!parse_tree(text, !record->wants_main_line, tree, error))
        return tree->node_count ? FAIL_WITHIN(error, "after move %d", count_moves(tree)) : false;
    if (!read_header(tree, &rules, &setup, error))
        return false;
    respell_points(tree, rules->sgf);
    gather_details(record);
    return replay_line(tree, rules, &setup, tree_line_end(tree, 0), &record->game, &record->path,
                       error);
}

/* A resignation that ends the main line is told by the result alone. */
static int told_resignation(const Record *record)
{
    const GameTree *tree = &record->tree;
    int end = tree_line_end(tree, 0);
    const GameNode *node = tree_node(tree, end), *parent = tree_node(tree, node->parent);
    const Property *move = find_move(tree, end);
    bool is_bare = move && !node->is_read && node->first_property == node->last_property &&
                   parent->last_child == end;
    return is_bare && strcmp(property_value(tree, move), "resign") == 0 ? end : 0;
}

bool sgf_write(Record *record, Text *out, Error *error)
{
    GameTree *tree = &record->tree;
    bool was_edited = tree->is_edited, lacks_result = !*record_get(record, "RE");
    Text result = {0};
    record_add_result(record, &result);
    if (lacks_result)
        tree_set(tree, 0, "RE", text_string(&result));
    bool is_complete = record_complete(record, error);
    if (is_complete) {
        if (!same_word(record_get(record, "CA"), "UTF-8")) {
            tree_set(tree, 0, "CA", "UTF-8");
            if (lacks_result)
                tree_move_last(tree, 0, "RE");
        }
        write_tree(tree, told_resignation(record), out);
        text_add_char(out, '\n');
    }
    /* The main line may yet change, and its result with it. */
    if (lacks_result && result.length)
        tree_set(tree, 0, "RE", "");
    tree->is_edited = was_edited;
    text_free(&result);
    return is_complete && ((!out->failed && !tree->failed) || FAIL_MEMORY(error));
}

bool sgf_write_game(const Game *game, Text *out, Error *error)
{
    Record record = {.game = *game};
    bool written = sgf_write(&record, out, error);
    record.game = (Game){0};
    record_free(&record);
    return written;
}
