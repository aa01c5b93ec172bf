/* cordon play: a game against a person in the terminal. */
#include <stdlib.h>

#include "engine/options.h"
#include "games/diagram.h"
#include "games/records/output.h"
#include "protocol/input.h"
#include "protocol/settings/settings.h"
#include "support/io/lines.h"
#include "support/parse.h"
#include "support/system.h"

typedef struct {
    Session *session;
    Colour person;
    bool coloured;
} Seat;

static const char HELP[] =
    "Type a move (Reversi: d3; Dots: 20-16, ground or pass), or one of these:\n"
    "  hint       the best moves          undo       take back your last move\n"
    "  level N    1 (easy) to 10          swap       change sides\n"
    "  new        start again             save FILE  write the game as SGF\n"
    "  board      draw the board          quit";

static void show_board(const Seat *seat)
{
    Text text = {0};
    draw_diagram(&seat->session->game, (DiagramStyle){seat->coloured, true, SPELL_NATIVE}, &text);
    printf("\n%s\n", text_string(&text));
    text_free(&text);
}

/* The engine moves, and forced passes are made, until the person has a move or the game ends. */
static bool advance(Seat *seat, Error *error)
{
    Game *game = &seat->session->game;
    while (!game_is_over(game) &&
           (game_to_move(game) != seat->person || game_must_pass(game, seat->person))) {
        Colour mover = game_to_move(game);
        Pv line;
        if (!session_choose(seat->session, mover, true, &line, error) ||
            !game_play_move(game, mover, line.moves[0], error))
            return false;
        if (mover == seat->person)
            puts("You have no move, and pass.");
        else
            printf("cordon plays %s.\n", game_turn_text(game, game->turn_count - 1));
    }
    show_board(seat);
    Colour loser = game_margin(game) > 0 ? WHITE : BLACK;
    bool decided = game_resigned(game, &loser) || game_margin(game) != 0;
    if (game_is_over(game))
        printf("%s Type new, undo or quit.\n", !decided                ? "A draw."
                                               : loser == seat->person ? "cordon wins."
                                                                       : "You win!");
    return true;
}

static bool give_hint(Seat *seat, Error *error)
{
    Analysis analysis;
    if (!session_analyze(seat->session, seat->person, 3, &analysis, error))
        return false;
    Text text = {0};
    for (int i = 0; i < analysis.count; i++) {
        text_add(&text, i ? ", " : "Hint: ");
        game_spell(&seat->session->game, seat->person, analysis.lines[i].moves[0], SPELL_NATIVE,
                   &text);
        text_printf(&text, " (%+.1f)", analysis.lines[i].score);
    }
    puts(analysis.count ? text_string(&text) : "The game is over.");
    text_free(&text);
    return true;
}

static bool take_back(Seat *seat, Error *error)
{
    Game *game = &seat->session->game;
    for (int turn = game->turn_count - 1; turn >= game->setup_count; turn--) {
        bool forced = game->rules->alternates && game->turns[turn].move == MOVE_PASS;
        if (game->turns[turn].colour == seat->person && !forced)
            return game_undo(game, game->turn_count - turn, error) && advance(seat, error);
    }
    return FAIL(error, "cannot undo: you have made no move");
}

static bool start_again(Seat *seat, Error *error)
{
    Game game = {0}, *old = &seat->session->game;
    if (!game_replay(&game, old, &old->setup, old->setup_count, error))
        return false;
    session_adopt(seat->session, &game);
    return advance(seat, error);
}

static bool obey(Seat *seat, const char *word, const char *rest, Error *error)
{
    Session *session = seat->session;
    if (same_word(word, "quit") || same_word(word, "exit")) {
        session->has_quit = true;
    } else if (same_word(word, "help") || same_word(word, "?")) {
        puts(HELP);
    } else if (same_word(word, "board")) {
        show_board(seat);
    } else if (same_word(word, "hint")) {
        return give_hint(seat, error);
    } else if (same_word(word, "undo")) {
        return take_back(seat, error);
    } else if (same_word(word, "new")) {
        return start_again(seat, error);
    } else if (same_word(word, "level")) {
        return find_setting("level", error)->set(session, rest, error) &&
               printf("Level %d.\n", session->player.level);
    } else if (same_word(word, "save")) {
        return (*rest ? save_game(&session->game, rest, session->force, error)
                      : FAIL(error, "save needs a file name")) &&
               printf("Saved.\n");
    } else if (same_word(word, "swap")) {
        seat->person = opponent(seat->person);
        return advance(seat, error);
    } else {
        return game_play(&session->game, seat->person, word, error) && advance(seat, error);
    }
    return true;
}

static void converse(Seat *seat)
{
    Text line = {0};
    Error error;
    while (!seat->session->has_quit && !ferror(stdout)) {
        printf("%s> ", colour_name(seat->person));
        fflush(stdout);
        LineStatus status = file_read_line(stdin, &line, MAX_LINE_BYTES);
        if (status == LINE_END || line.failed)
            break;
        while (line.length && is_blank(line.data[line.length - 1]))
            text_truncate(&line, line.length - 1);
        char *rest = line.data + (skip_byte_order_mark(line.data) - line.data),
             *word = next_word(&rest);
        if (status == LINE_TOO_LONG)
            puts("That line is too long.");
        else if (word && !obey(seat, word, skip_blanks(rest), &error))
            printf("%s. Type help for help.\n", error.text);
    }
    putchar('\n');
    text_free(&line);
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    const char *colour = "black", *start = "cross";
    const Option options[] = {
        {"colour", "COLOUR", "Your side: black (default) or white", .text = &colour},
        {"start", "NAME", "Dots: empty, cross (default), double-cross or four-crosses",
         .text = &start},
    };
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    Seat seat = {session, BLACK, system_is_terminal(stdout) && !getenv("NO_COLOR")};
    if (!parse_colour(colour, &seat.person, &error) || !lay_start(session, start, &error))
        return job_misused(job, &error);
    printf("You are %s, at level %d.\n%s\n", colour_name(seat.person), session->player.level, HELP);
    if (!advance(&seat, &error))
        return job_failed(&error);
    converse(&seat);
    return EXIT_DONE;
}

const Job play_job = {"play", "", "Play against cordon in the terminal.", 0, 0, "*", run};
