/* Showing the game, and taking turns under the clocks. */
#include <math.h>

#include "engine/console/console.h"
#include "engine/review/writers.h"
#include "games/diagram.h"
#include "support/system.h"

enum { WIDEST_SCORED_BOARD = 25 };

Colour console_mover(const Console *console)
{
    return console->is_manual && !console->exercise.kind ? game_next_mover(&console->session->game)
                                                         : console->person;
}

static bool has_clocks(const Console *console)
{
    return console->session->time_control.kind != CLOCK_NONE && !console->exercise.kind;
}

bool is_lost_on_time(const Console *console)
{
    const Clock *clocks = console->session->clocks;
    return has_clocks(console) && (clocks[BLACK].left < 0 || clocks[WHITE].left < 0);
}

/* A flag that has fallen stays down, whatever the increment. */
static bool charge(Console *console, Colour colour)
{
    Clock *clock = &console->session->clocks[colour];
    double now = system_seconds();
    bool is_in_time = !has_clocks(console) || clock_spend(clock, now - console->turn_started);
    console->turn_started = now;
    if (is_in_time)
        return true;
    int node;
    GameTree *tree = session_edit_tree(console->session, &node, NULL);
    if (tree && !tree_node(tree, node)->first_child && tree_is_main_line(tree, node))
        tree_set(tree, 0, "RE", colour == BLACK ? "W+T" : "B+T");
    clock->left = -1;
    printf("%s has lost on time. Type new, undo, review or quit.\n", colour_name(colour));
    return false;
}

bool charge_person(Console *console)
{
    return charge(console, console_mover(console));
}

static void add_clocks(const Session *session, Text *out)
{
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        int seconds = (int)ceil(fmax(session->clocks[colour].left, 0));
        text_printf(out, "%s%s %d:%02d", colour == BLACK ? "\nClocks: " : ", ", colour_name(colour),
                    seconds / 60, seconds % 60);
    }
}

/* What a loaded record says here, and the moves that it goes on with. */
static void add_tree_notes(Session *session, Text *out)
{
    int node, count = 0;
    const GameTree *tree = session->tree.is_wanted ? session_tree(session, &node, NULL) : NULL;
    if (tree && *tree_get(tree, node, "C")) {
        text_add_char(out, '\n');
        add_printable(tree_get(tree, node, "C"), out);
    }
    Text move = {0};
    for (int child = tree ? tree_node(tree, node)->first_child : 0; child;
         child = tree->nodes[child].next_sibling) {
        text_clear(&move);
        session_add_node_move(session, child, &move);
        count++;
        text_printf(out, "%s(%d) ", count == 1 ? "\nNext: " : ", ", count);
        add_printable(move.length ? move.data + 2 : "no move", out);
    }
    text_free(&move);
}

/* On a wide field there is room only for each hint's rank. */
void show_board(Console *console, const Analysis *hints)
{
    const Game *game = &console->session->game;
    DiagramLabel labels[MAX_LINES];
    DiagramStyle style = {console->coloured, true, SPELL_NATIVE, labels, hints ? hints->count : 0};
    for (int i = 0; i < style.label_count; i++) {
        labels[i].point = hints->lines[i].moves[0];
        if (game->setup.width <= WIDEST_SCORED_BOARD)
            snprintf(labels[i].text, sizeof labels[i].text, "%+d",
                     clamp_int((int)lrint(hints->lines[i].score), -99, 99));
        else
            snprintf(labels[i].text, sizeof labels[i].text, "%c", i < 9 ? '1' + i : '+');
    }
    Text text = {0};
    const char *opening = game_opening_name(game);
    draw_diagram(game, style, &text);
    if (opening)
        text_printf(&text, " Opening: %s.", opening);
    if (has_clocks(console))
        add_clocks(console->session, &text);
    add_tree_notes(console->session, &text);
    printf("\n%s\n", text_string(&text));
    text_free(&text);
}

static void tell_result(Console *console)
{
    Text spelt = {0};
    bool has_ended = session_add_result(console->session, &spelt);
    Result result = read_result(text_string(&spelt));
    text_free(&spelt);
    bool person_won = result.sign == (console->person == BLACK ? 1 : -1);
    if (has_ended && !game_is_over(&console->session->game))
        printf("%s won, %s. ", colour_name(result.sign > 0 ? BLACK : WHITE),
               result.reason == 'T'   ? "on time"
               : result.reason == 'R' ? "by resignation"
                                      : "by forfeit");
    else if (has_ended && !console->is_manual)
        fputs(!result.sign ? "A draw. " : person_won ? "You win! " : "cordon wins. ", stdout);
    fputs(has_ended ? "Type new, undo, review or quit.\n" : "", stdout);
}

bool advance(Console *console, Error *error)
{
    Session *session = console->session;
    Game *game = &session->game;
    console->turn_started = system_seconds();
    while (!game_is_over(game) && ((!console->is_manual && game_to_move(game) != console->person) ||
                                   game_must_pass(game, game_to_move(game)))) {
        Colour mover = game_to_move(game);
        Pv line;
        if (!session_choose(session, mover, false, session_listener(session), &line, error))
            return false;
        if (!charge(console, mover))
            return true;
        if (!game_play_move(game, mover, first_move(&line), error))
            return false;
        if (console->is_manual)
            printf("%s has no move, and passes.\n", colour_name(mover));
        else if (mover == console->person)
            puts("You have no move, and pass.");
        else
            printf("cordon plays %s.\n", game_turn_text(game, game->turn_count - 1));
    }
    show_board(console, NULL);
    tell_result(console);
    return true;
}
