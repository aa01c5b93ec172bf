/* Loading and saving, and the game as a tree. */
#include "games/records/sgf/sgf.h"
#include "protocol/gtp/command.h"
#include "protocol/json.h"
#include "protocol/session_tree.h"
#include "support/parse.h"

static bool loadsgf(Call *call)
{
    int before_move = INT32_MAX;
    const char *last = call->words[call->count - 1];
    if (call->count > 1 && (is_digit(*last) || *last == '-') && !strchr(last, '.')) {
        if (!parse_int(last, "the move number", 1, INT32_MAX, &before_move, call->error))
            return false;
        call->count--;
    }
    const Game *game = &call->session->game;
    if (!session_load(call->session, call_rest(call, 0), 1, call->reply, call->error))
        return FAIL_WITHIN(call->error, "cannot load file");
    int moves = game->turn_count - game->setup_count;
    return before_move > moves || session_undo(call->session, moves - before_move + 1, call->error);
}

/* An empty line would end the reply, so one in a comment gets a space. */
static bool printsgf(Call *call)
{
    if (call->count)
        return session_save(call->session, call_rest(call, 0), call->error);
    Text sgf = {0};
    bool written = session_write(call->session, &sgf, call->error);
    for (const char *at = text_string(&sgf); *at; at++) {
        text_add_char(call->reply, *at);
        if (*at == '\n' && at[1] == '\n')
            text_add_char(call->reply, ' ');
    }
    text_free(&sgf);
    return written;
}

static bool print_tree(Call *call)
{
    int here;
    const GameTree *tree = session_tree(call->session, &here, call->error);
    if (!tree)
        return false;
    Text move = {0}, *out = call->reply;
    text_printf(out, "{\"node\": %d", here);
    static const char *const details[][2] = {
        {"black", "PB"}, {"white", "PW"}, {"event", "EV"}, {"date", "DT"}, {"result", "RE"}};
    for (int i = 0; i < COUNT_OF(details); i++)
        json_add_field(out, details[i][0], tree_get(tree, 0, details[i][1]));
    text_add(out, ", \"nodes\": [");
    int node = 0;
    do {
        text_clear(&move);
        session_add_node_move(call->session, node, &move);
        text_printf(out, "%s{\"id\": %d, \"parent\": %d", node ? ", " : "", node,
                    node ? tree->nodes[node].parent : -1);
        json_add_field(out, "move", text_string(&move));
        json_add_field(out, "comment", tree_get(tree, node, "C"));
        text_add_char(out, '}');
    } while ((node = tree_next(tree, node, true)));
    text_add(out, "]}");
    text_free(&move);
    return true;
}

/* The node that the argument names, or with none the one in hand. */
static bool read_node(Call *call, int *node)
{
    const GameTree *tree = session_tree(call->session, node, call->error);
    if (!tree || !call->count)
        return tree != NULL;
    bool is_end = same_word(call->words[0], "end");
    *node = is_end ? tree_line_end(tree, 0) : 0;
    return is_end || same_word(call->words[0], "start") ||
           parse_int(call->words[0], "a node", 0, INT32_MAX, node, call->error);
}

static bool go_to(Call *call)
{
    int node;
    return read_node(call, &node) && session_go_to(call->session, node, call->error) &&
           session_edit_tree(call->session, &node, call->error);
}

static bool promote(Call *call)
{
    int node;
    return read_node(call, &node) && session_promote(call->session, node, call->error);
}

static bool delete_node(Call *call)
{
    int node;
    return read_node(call, &node) && session_delete(call->session, node, call->error);
}

/* Sets a property to the arguments from the `first` on, at the root or at the node in hand. */
static bool set_text(Call *call, int first, const char *name, bool is_root)
{
    Text text = {0};
    int node;
    GameTree *tree =
        call_text(call, first, &text) ? session_edit_tree(call->session, &node, call->error) : NULL;
    if (tree)
        tree_set(tree, is_root ? 0 : node, name, text_string(&text));
    text_free(&text);
    return tree && (!tree->failed || FAIL_MEMORY(call->error));
}

static bool comment(Call *call)
{
    return set_text(call, 0, "C", false);
}

static bool name_player(Call *call)
{
    Colour colour;
    return parse_colour(call->words[0], &colour, call->error) &&
           set_text(call, 1, colour == BLACK ? "PB" : "PW", true);
}

static bool set_result(Call *call)
{
    return (!call->count || read_result(call->words[0]).is_known ||
            FAIL(call->error, "a result is such as B+4, W+T or 0")) &&
           set_text(call, 0, "RE", true);
}

static const Command COMMANDS[] = {
    {"loadsgf", "FILE... [MOVE]", "Load a record in any format, up to but without that move",
     loadsgf},
    {"printsgf", "[FILE...]", "The game as SGF, in the reply or in a file", printsgf},
    {"cordon-tree", "", "The game's nodes, and the one in hand, as JSON", print_tree},
    {"cordon-goto", "NODE", "Go to a node, or to the start or the end", go_to},
    {"cordon-promote", "[NODE]", "Make the line to a node the main line", promote},
    {"cordon-delete", "[NODE]", "Delete a node and all below it", delete_node},
    {"cordon-comment", "[TEXT...]", "Set the comment of the node in hand, with %XX for any byte",
     comment},
    {"cordon-player", "COLOUR [NAME...]", "Name a player, with %XX for any byte", name_player},
    {"cordon-result", "[RESULT]", "State the main line's result, such as W+T", set_result},
};

const CommandTable record_commands = {COMMANDS, COUNT_OF(COMMANDS)};
