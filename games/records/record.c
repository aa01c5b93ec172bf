#include "games/records/record.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "games/records/sgf/sgf.h"
#include "support/parse.h"

const char *record_get(const Record *record, const char *name)
{
    return tree_get(&record->tree, 0, name);
}

const char *record_name(const Record *record, Colour colour)
{
    return record_get(record, colour == BLACK ? "PB" : "PW");
}

/* Days and months come in any order, but only a year has four digits. */
int record_year(const Record *record)
{
    for (const char *at = record_get(record, "DT"); *(at += strcspn(at, "0123456789"));) {
        size_t digits = strspn(at, "0123456789");
        if (digits == 4)
            return (int)strtol(at, NULL, 10);
        at += digits;
    }
    return 0;
}

double record_seconds(const Record *record, Colour colour)
{
    double seconds = 0;
    if (!tree_get_number(&record->tree, 0, colour == BLACK ? "BL" : "WL", &seconds))
        tree_get_number(&record->tree, 0, "TM", &seconds);
    return fmin(fmax(seconds, 0), 1e7);
}

void record_set_seconds(Record *record, const double seconds[2])
{
    if (seconds[BLACK] != seconds[WHITE]) {
        tree_printf(&record->tree, 0, "BL", "%g", seconds[BLACK]);
        tree_printf(&record->tree, 0, "WL", "%g", seconds[WHITE]);
    } else if (seconds[BLACK] > 0) {
        tree_printf(&record->tree, 0, "TM", "%g", seconds[BLACK]);
    }
}

void record_add_result(const Record *record, Text *out)
{
    if (*record_get(record, "RE"))
        text_add(out, record_get(record, "RE"));
    else if (game_is_over(&record->game))
        game_add_result(&record->game, out);
}

void record_set_margin(Record *record, double black_lead)
{
    tree_printf(&record->tree, 0, "RE", black_lead == 0 ? "0" : "%c+%g", black_lead > 0 ? 'B' : 'W',
                fabs(black_lead));
}

Result read_result(const char *text)
{
    const char *word = skip_blanks(text);
    Result result = {.sign = upper_case(*word) == 'B' ? 1 : upper_case(*word) == 'W' ? -1 : 0};
    if (!result.sign || word[1] != '+') {
        bool is_draw = strcmp(word, "0") == 0 || same_word(word, "draw");
        return (Result){.is_known = is_draw, .has_margin = is_draw};
    }
    result.is_known = true;
    result.has_margin = parse_real(word + 2, "", 0, 1e6, &result.black_lead, NULL);
    result.black_lead *= result.sign;
    result.reason = (char)(result.has_margin ? '\0' : upper_case(word[2]));
    return result;
}

Result record_result(const Record *record)
{
    Text text = {0};
    record_add_result(record, &text);
    Result result = read_result(text_string(&text));
    text_free(&text);
    return result;
}

int record_node(const Record *record, int turn)
{
    const Path *path = &record->path;
    if (turn + 1 >= path->count || path->nodes[turn + 1] == path->nodes[turn])
        return -1;
    /* Nodes with no move may follow it. */
    int node = path->nodes[turn + 1];
    while (node != path->nodes[turn] && !find_move(&record->tree, node))
        node = record->tree.nodes[node].parent;
    return node == path->nodes[turn] ? -1 : node;
}

static double sign_of_turn(const Record *record, int turn)
{
    return record->game.turns[turn].colour == BLACK ? 1 : -1;
}

Note record_note(const Record *record, int turn)
{
    Note note = {0};
    double depth = 0;
    int node = record_node(record, turn);
    if (node < 0)
        return note;
    note.has_seconds = tree_get_number(&record->tree, node, "MT", &note.seconds);
    note.has_score = tree_get_number(&record->tree, node, "V", &note.score);
    note.score = sign_of_turn(record, turn) * note.score + 0.0;
    note.depth = tree_get_number(&record->tree, node, "PD", &depth) ? (int)depth : 0;
    return note;
}

const char *record_comment(const Record *record, int turn)
{
    int node = record_node(record, turn);
    return node < 0 ? "" : tree_get(&record->tree, node, "C");
}

int record_set_note(Record *record, int turn, Note note)
{
    GameTree *tree = &record->tree;
    tree->failed |= !extend_line(tree, &record->game, &record->path, false, NULL);
    int node = tree->failed ? -1 : record_node(record, turn);
    if (node >= 0 && note.has_seconds)
        tree_printf(tree, node, "MT", "%.3f", note.seconds);
    if (node >= 0 && note.depth)
        tree_printf(tree, node, "PD", "%d", note.depth);
    if (node >= 0 && note.has_score)
        tree_printf(tree, node, "V", "%.2f", sign_of_turn(record, turn) * note.score + 0.0);
    return node;
}

bool play_numbered(Game *game, Colour colour, const char *move, Error *error)
{
    return game_play(game, colour, move, error) ||
           FAIL_WITHIN(error, "move %d (%s %.20s)", game->turn_count - game->setup_count + 1,
                       colour_name(colour), move);
}

bool record_complete(Record *record, Error *error)
{
    GameTree *tree = &record->tree;
    bool was_edited = tree->is_edited;
    if (!find_property(tree, 0, "GM"))
        write_root_header(tree, &record->game);
    bool extended = extend_line(tree, &record->game, &record->path, false, error);
    tree->is_edited = was_edited;
    return extended;
}

bool record_refresh(Record *record, Error *error)
{
    Game *game = &record->game;
    return replay_line(&record->tree, game->rules, &game->setup, tree_line_end(&record->tree, 0),
                       game, &record->path, error);
}

bool record_has_variations(const Record *record)
{
    for (int node = 0; tree_node(&record->tree, node)->first_child;
         node = record->tree.nodes[node].first_child)
        if (record->tree.nodes[node].first_child != record->tree.nodes[node].last_child)
            return true;
    return false;
}

/* The end of the line that goes on from `node`, or where it has more than `most` moves. */
static int end_within(const GameTree *tree, const Game *game, int node, int most)
{
    int moves = 0;
    for (int each = node; most && each; each = tree->nodes[each].parent)
        moves += find_move(tree, each) &&
                 !sgf_is_pass(property_value(tree, find_move(tree, each)), &game->setup);
    while (tree_node(tree, node)->first_child && (!most || moves < most)) {
        node = tree->nodes[node].first_child;
        moves += find_move(tree, node) &&
                 !sgf_is_pass(property_value(tree, find_move(tree, node)), &game->setup);
    }
    return node;
}

bool record_each_line(const Record *record, int most_turns, LineVisitor *visit, void *context,
                      Error *error)
{
    const GameTree *tree = &record->tree;
    const Game *main_line = &record->game;
    Game line = {0};
    bool going = visit(context, main_line, true, error);
    for (int node = end_within(tree, main_line, 0, most_turns);
         going && (node = tree_next(tree, node, false));) {
        node = end_within(tree, main_line, node, most_turns);
        going = (replay_line(tree, main_line->rules, &main_line->setup, node, &line, NULL, error) ||
                 FAIL_WITHIN(error, "in a variation")) &&
                visit(context, &line, false, error);
    }
    game_free(&line);
    return going;
}

void record_free(Record *record)
{
    game_free(&record->game);
    game_tree_free(&record->tree);
    path_free(&record->path);
    text_free(&record->origin);
    text_free(&record->warning);
    *record = (Record){0};
}
