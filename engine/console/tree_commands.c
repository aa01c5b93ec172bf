/* Moving through a game and its variations, and editing them. */
#include "engine/console/console.h"
#include "games/records/sgf/sgf.h"
#include "support/parse.h"
#include "support/system.h"

static bool is_persons_choice(const Console *console, const Game *game, int turn)
{
    bool is_forced = game->rules->alternates && game->turns[turn].move == MOVE_PASS;
    return !is_forced && (console->is_manual || game->turns[turn].colour == console->person);
}

/* Whether `node` is `above`, or lies below it. */
static bool lies_below(const GameTree *tree, int node, int above)
{
    while (node && node != above)
        node = tree->nodes[node].parent;
    return node == above;
}

/* The line that was left goes before the main one. 0 at the end of a line. */
static int next_node(const Console *console, const GameTree *tree, int node)
{
    int first = tree_node(tree, node)->first_child;
    for (int child = first; child; child = tree->nodes[child].next_sibling)
        if (lies_below(tree, console->redo_node, child))
            return child;
    return first;
}

static bool remember_line(Console *console, Error *error)
{
    int node;
    const GameTree *tree = session_tree(console->session, &node, error);
    if (tree && !lies_below(tree, console->redo_node, node))
        console->redo_node = node;
    return tree != NULL;
}

static bool take_back(Console *console, const char *rest, Error *error)
{
    (void)rest;
    Session *session = console->session;
    Game *game = &session->game;
    if (is_lost_on_time(console))
        session_set_clocks(session, session->time_control);
    for (int turn = game->turn_count - 1; turn >= game->setup_count; turn--)
        if (is_persons_choice(console, game, turn))
            return remember_line(console, error) &&
                   session_undo(session, game->turn_count - turn, error) && advance(console, error);
    return FAIL(error, "cannot undo: you have made no move");
}

static bool is_persons_node(const Console *console, const GameTree *tree, int node)
{
    const Property *move = find_move(tree, node);
    const Game *game = &console->session->game;
    return move &&
           !(game->rules->alternates && sgf_is_pass(property_value(tree, move), &game->setup)) &&
           (console->is_manual || colour_of_move(tree, move) == console->person);
}

static bool redo(Console *console, const char *rest, Error *error)
{
    (void)rest;
    int node;
    const GameTree *tree = session_tree(console->session, &node, error);
    if (!tree || !((node = next_node(console, tree, node)) ||
                   FAIL(error, "cannot redo: no move has been taken back")))
        return false;
    for (int next;
         (next = next_node(console, tree, node)) && !is_persons_node(console, tree, next);)
        node = next;
    return session_go_to(console->session, node, error) && advance(console, error);
}

/* cordon waits, and the person has the side that is to move. */
static bool visit(Console *console, int node, Error *error)
{
    int here;
    if (!remember_line(console, error) || !session_go_to(console->session, node, error) ||
        !session_edit_tree(console->session, &here, error))
        return false;
    console->person = game_next_mover(&console->session->game);
    console->turn_started = system_seconds();
    show_board(console, NULL);
    return true;
}

static bool step(Console *console, const char *number, bool is_forward, Error *error)
{
    int count = 1, here;
    const GameTree *tree = session_tree(console->session, &here, error);
    if (!tree ||
        (*number && !parse_int(number, "the number of moves", 1, INT32_MAX, &count, error)))
        return false;
    int node = here;
    for (; count && (is_forward ? next_node(console, tree, node) : node); count--)
        node = is_forward ? next_node(console, tree, node) : tree->nodes[node].parent;
    return (node != here ||
            FAIL(error, "this is the %s of the line", is_forward ? "end" : "start")) &&
           visit(console, node, error);
}

static bool back(Console *console, const char *rest, Error *error)
{
    return step(console, rest, false, error);
}

static bool forward(Console *console, const char *rest, Error *error)
{
    return step(console, rest, true, error);
}

static bool go_to_start(Console *console, const char *rest, Error *error)
{
    (void)rest;
    return visit(console, 0, error);
}

static bool go_to_end(Console *console, const char *rest, Error *error)
{
    (void)rest;
    int node;
    const GameTree *tree = session_tree(console->session, &node, error);
    return tree && visit(console, tree_line_end(tree, 0), error);
}

static bool enter_variation(Console *console, const char *number, Error *error)
{
    int node, count = 0, chosen;
    const GameTree *tree = session_tree(console->session, &node, error);
    if (!tree)
        return false;
    if (!*number)
        return visit(console, node, error);
    node = tree_node(tree, node)->first_child;
    for (int child = node; child; child = tree->nodes[child].next_sibling)
        count++;
    if (!(count || FAIL(error, "this is the end of the line")) ||
        !parse_int(number, "the variation", 1, count, &chosen, error))
        return false;
    while (--chosen)
        node = tree->nodes[node].next_sibling;
    return visit(console, node, error);
}

static bool promote(Console *console, const char *rest, Error *error)
{
    (void)rest;
    int node;
    return session_tree(console->session, &node, error) &&
           session_promote(console->session, node, error) && puts("This is now the main line.");
}

static bool delete_line(Console *console, const char *rest, Error *error)
{
    (void)rest;
    int node;
    console->redo_node = 0;
    return session_tree(console->session, &node, error) &&
           session_delete(console->session, node, error) &&
           session_tree(console->session, &node, error) && visit(console, node, error);
}

static bool comment(Console *console, const char *text, Error *error)
{
    int node;
    if (!*text || utf8_span(text, strlen(text)) < strlen(text))
        return FAIL(error, "comment needs a text, in UTF-8");
    GameTree *tree = session_edit_tree(console->session, &node, error);
    if (tree)
        tree_add_line(tree, node, "C", text);
    return tree && puts("Noted.");
}

const ConsoleCommand tree_console_commands[] = {{"undo", take_back, false},
                                                {"redo", redo, false},
                                                {"back", back, false},
                                                {"forward", forward, false},
                                                {"start", go_to_start, false},
                                                {"end", go_to_end, false},
                                                {"variation", enter_variation, false},
                                                {"variations", enter_variation, false},
                                                {"promote", promote, false},
                                                {"delete", delete_line, false},
                                                {"comment", comment, false},
                                                {0}};
