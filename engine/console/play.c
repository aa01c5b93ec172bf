#include <math.h>
#include <stdlib.h>

#include "engine/console/console.h"
#include "engine/options.h"
#include "engine/progress.h"
#include "engine/review/writers.h"
#include "games/diagram.h"
#include "games/records/output.h"
#include "protocol/input.h"
#include "protocol/json.h"
#include "protocol/settings/settings.h"
#include "support/parse.h"
#include "support/system.h"

static const char HELP[] =
    "Type a move (Reversi: d3; Dots: 20-16, ground or pass), a whole transcript, or:\n"
    "  hint [N]     the best moves          undo, redo   take a move back, and again\n"
    "  level N      1 (easy) to 10          swap         change sides\n"
    "  mode manual  move for both sides     mode engine  play against cordon\n"
    "  load FILE    open a record           save FILE    write the game as SGF\n"
    "  review       find the mistakes       new, board, quit\n"
    "  practise FILE  its mistakes as puzzles; practise N  endgames of N empty squares";

enum { USUAL_HINTS = 3, WIDEST_SCORED_BOARD = 25 };

Colour console_mover(const Console *console)
{
    return console->is_manual && !console->practice.kind ? game_next_mover(&console->session->game)
                                                         : console->person;
}

/* On a wide field there is room only for each hint's rank. */
void show_board(const Console *console, const Analysis *hints)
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
    printf("\n%s\n", text_string(&text));
    text_free(&text);
}

/* The engine moves, and forced passes are made, until the person has a move or the game ends. */
static bool advance(Console *console, Error *error)
{
    Session *session = console->session;
    Game *game = &session->game;
    while (!game_is_over(game) && ((!console->is_manual && game_to_move(game) != console->person) ||
                                   game_must_pass(game, game_to_move(game)))) {
        Colour mover = game_to_move(game);
        Pv line;
        if (!session_choose(session, mover, true, session_listener(session), &line, error) ||
            !game_play_move(game, mover, line.moves[0], error))
            return false;
        if (console->is_manual)
            printf("%s has no move, and passes.\n", colour_name(mover));
        else if (mover == console->person)
            puts("You have no move, and pass.");
        else
            printf("cordon plays %s.\n", game_turn_text(game, game->turn_count - 1));
    }
    show_board(console, NULL);
    Colour loser = game_margin(game) > 0 ? WHITE : BLACK;
    bool decided = game_resigned(game, &loser) || game_margin(game) != 0;
    if (game_is_over(game))
        printf("%sType new, undo, review or quit.\n", console->is_manual         ? ""
                                                      : !decided                 ? "A draw. "
                                                      : loser == console->person ? "cordon wins. "
                                                                                 : "You win! ");
    return true;
}

static bool give_hint(Console *console, const char *rest, Error *error)
{
    int count = USUAL_HINTS;
    Analysis analysis;
    if ((*rest && !parse_int(rest, "the number of hints", 1, INT32_MAX, &count, error)) ||
        !session_analyze(console->session, console_mover(console), count, &analysis, error))
        return false;
    Text text = {0};
    for (int i = 0; i < analysis.count; i++) {
        text_add(&text, i ? ", " : "Hint: ");
        game_spell(&console->session->game, analysis.mover, analysis.lines[i].moves[0],
                   SPELL_NATIVE, &text);
        text_printf(&text, " (%+.1f)", analysis.lines[i].score);
    }
    if (analysis.count)
        show_board(console, &analysis);
    puts(analysis.count ? text_string(&text) : "The game is over.");
    text_free(&text);
    return true;
}

static bool is_persons_choice(const Console *console, const Game *game, int turn)
{
    bool is_forced = game->rules->alternates && game->turns[turn].move == MOVE_PASS;
    return !is_forced && (console->is_manual || game->turns[turn].colour == console->person);
}

static bool take_back(Console *console, const char *rest, Error *error)
{
    (void)rest;
    Game *game = &console->session->game;
    for (int turn = game->turn_count - 1; turn >= game->setup_count; turn--)
        if (is_persons_choice(console, game, turn))
            return (console->undone.turn_count || game_copy(&console->undone, game, error)) &&
                   game_undo(game, game->turn_count - turn, error) && advance(console, error);
    return FAIL(error, "cannot undo: you have made no move");
}

static bool redo(Console *console, const char *rest, Error *error)
{
    (void)rest;
    const Game *undone = &console->undone;
    int turn = console->session->game.turn_count + 1;
    if (turn > undone->turn_count)
        return FAIL(error, "cannot redo: no move has been taken back");
    while (turn < undone->turn_count && !is_persons_choice(console, undone, turn))
        turn++;
    return game_replay(&console->session->game, undone, &undone->setup, turn, error) &&
           advance(console, error);
}

/* The person goes on with the side that is to move. */
static bool take_over(Console *console, Game *game, Error *error)
{
    session_adopt(console->session, game);
    game_free(&console->undone);
    console->person = game_next_mover(&console->session->game);
    return advance(console, error);
}

static bool start_again(Console *console, const char *rest, Error *error)
{
    (void)rest;
    Game game = {0}, *old = &console->session->game;
    if (!game_replay(&game, old, &old->setup, old->setup_count, error))
        return false;
    session_adopt(console->session, &game);
    game_free(&console->undone);
    return advance(console, error);
}

static bool load(Console *console, const char *path, Error *error)
{
    Record record = {0};
    bool loaded = (*path || FAIL(error, "load needs a file name")) &&
                  check_record_path(path, error) && read_record(path, 1, &record, error) &&
                  take_over(console, &record.game, error);
    record_free(&record);
    return loaded;
}

static bool save(Console *console, const char *path, Error *error)
{
    return (*path || FAIL(error, "save needs a file name")) &&
           save_game(&console->session->game, path, console->session->force, error) &&
           puts("Saved.");
}

static bool review(Console *console, const char *rest, Error *error)
{
    (void)rest;
    Record record = {.game = console->session->game};
    Review judged = {&record, 1, NULL};
    Reviewer reviewer = reviewer_for(&console->session->player, record.game.rules, -1);
    Progress progress = {0};
    Text table = {0};
    bool done = judge_game(&judged, &reviewer, progress_listener(&progress), error) &&
                write_review_table(&judged, &table, error);
    fputs(done ? text_string(&table) : "", stdout);
    text_free(&table);
    review_free(&judged);
    return done;
}

static bool set_mode(Console *console, const char *mode, Error *error)
{
    if (!same_word(mode, "manual") && !same_word(mode, "engine"))
        return FAIL(error, "mode must be manual or engine, not '%.40s'", mode);
    console->person = console_mover(console);
    console->is_manual = same_word(mode, "manual");
    printf(console->is_manual ? "You move for both sides.\n" : "You are %s.\n",
           colour_name(console->person));
    return true;
}

static bool set_level(Console *console, const char *level, Error *error)
{
    return find_setting("level", error)->set(console->session, level, error) &&
           printf("Level %d.\n", console->session->player.level);
}

static bool swap(Console *console, const char *rest, Error *error)
{
    (void)rest;
    console->person = opponent(console->person);
    game_free(&console->undone);
    return advance(console, error);
}

static bool next(Console *console, const char *rest, Error *error)
{
    (void)rest;
    return next_puzzle(console, error);
}

static bool board(Console *console, const char *rest, Error *error)
{
    (void)rest, (void)error;
    show_board(console, NULL);
    return true;
}

static bool stop(Console *console, const char *rest, Error *error)
{
    if (!console->practice.kind)
        return FAIL(error, "there is no puzzle to stop");
    stop_practice(console);
    return board(console, rest, error);
}

static bool help(Console *console, const char *rest, Error *error)
{
    (void)console, (void)rest, (void)error;
    return puts(HELP);
}

static bool quit(Console *console, const char *rest, Error *error)
{
    (void)rest, (void)error;
    return console->session->has_quit = true;
}

/* Several moves go on from the position if they can, and otherwise are a game from the start. */
static bool make_moves(Console *console, const char *line, Error *error)
{
    Game *game = &console->session->game, trial = {0};
    Error from_start;
    bool goes_on = game_copy(&trial, game, error) && game_play_transcript(&trial, line, error),
         done;
    if (goes_on && trial.turn_count <= game->turn_count + 1) {
        game_replace(game, &trial);
        game_free(&console->undone);
        done = advance(console, error);
    } else {
        done =
            (goes_on || (game_replay(&trial, game, &game->setup, game->setup_count, &from_start) &&
                         game_play_transcript(&trial, line, &from_start) &&
                         trial.turn_count > game->setup_count + 1)) &&
            take_over(console, &trial, error);
    }
    game_free(&trial);
    return done;
}

static bool obey(Console *console, const char *line, Error *error)
{
    static const struct {
        const char *name;
        bool (*run)(Console *console, const char *rest, Error *error);
        bool suits_puzzles;
    } commands[] = {{"hint", give_hint, true},
                    {"undo", take_back, false},
                    {"redo", redo, false},
                    {"new", start_again, false},
                    {"load", load, false},
                    {"save", save, true},
                    {"review", review, true},
                    {"mode", set_mode, false},
                    {"level", set_level, true},
                    {"swap", swap, false},
                    {"practise", start_practice, true},
                    {"practice", start_practice, true},
                    {"next", next, true},
                    {"skip", next, true},
                    {"stop", stop, true},
                    {"board", board, true},
                    {"help", help, true},
                    {"?", help, true},
                    {"quit", quit, true},
                    {"exit", quit, true}};
    Halves words = split_word(line, " \t");
    for (int i = 0; i < COUNT_OF(commands); i++)
        if (same_word(words.first, commands[i].name))
            return (commands[i].suits_puzzles || !console->practice.kind ||
                    FAIL(error, "%s is not for puzzles: type stop first", commands[i].name)) &&
                   commands[i].run(console, words.second ? skip_blanks(words.second) : "", error);
    return (console->practice.kind ? practise_move : make_moves)(console, line, error);
}

static void converse(Console *console)
{
    Text line = {0};
    Error error;
    while (!console->session->has_quit && !ferror(stdout)) {
        printf("%s> ", colour_name(console_mover(console)));
        fflush(stdout);
        LineStatus status = file_read_line(stdin, &line, MAX_LINE_BYTES);
        if (status == LINE_END || line.failed)
            break;
        while (line.length && is_blank(line.data[line.length - 1]))
            text_truncate(&line, line.length - 1);
        const char *words = skip_blanks(skip_byte_order_mark(line.data));
        if (status == LINE_TOO_LONG)
            puts("That line is too long.");
        else if (*words && !obey(console, words, &error))
            printf("%s. Type help for help.\n", error.text);
    }
    putchar('\n');
    stop_practice(console);
    game_free(&console->undone);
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
    Console console = {session, BLACK,
                       .coloured = system_is_terminal(stdout) && !getenv("NO_COLOR")};
    if (!parse_colour(colour, &console.person, &error) || !lay_start(session, start, &error))
        return job_misused(job, &error);
    printf("You are %s, at level %d.\n%s\n", colour_name(console.person), session->player.level,
           HELP);
    if (!advance(&console, &error))
        return job_failed(&error);
    converse(&console);
    return EXIT_DONE;
}

const Job play_job = {"play", "", "Play and study in the terminal.", 0, 0, "*", run};
