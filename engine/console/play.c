/* The console's flags, and its loop of commands. */
#include <stdlib.h>

#include "engine/console/console.h"
#include "engine/options.h"
#include "protocol/input.h"
#include "support/parse.h"
#include "support/system.h"

static const char HELP[] =
    "Type a move (Reversi: d3; Dots: 20-16, ground or pass), paste a game or a board, or:\n"
    "Play   undo, redo, swap, level 1-10, mode manual|engine, new, new random, board, quit\n"
    "Files  load FILE [NUMBER], save FILE\n"
    "Study  hint [N], book, solve, review, explore FILE\n"
    "Lines  back [N], forward [N], start, end, variation N, promote, delete, comment TEXT\n"
    "Learn  practise [grade 1-4], practise FILE [COLOUR|NAME], practise EMPTIES,\n"
    "       drill FILE [COLOUR], and then answer, next or stop";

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

static bool practise(Console *console, const char *source, Error *error)
{
    bool is_number = *source && !source[strspn(source, "-0123456789")];
    return (is_number ? start_endgames : start_puzzles)(console, source, error);
}

static const ConsoleCommand COMMANDS[] = {{"practise", practise, true},
                                          {"practice", practise, true},
                                          {"drill", start_drill, true},
                                          {"help", help, true},
                                          {"?", help, true},
                                          {"quit", quit, true},
                                          {"exit", quit, true},
                                          {0}};

static bool obey(Console *console, const char *line, Error *error)
{
    static const ConsoleCommand *const tables[] = {COMMANDS, game_console_commands,
                                                   tree_console_commands, study_console_commands,
                                                   exercise_console_commands};
    const ExerciseKind *exercise = console->exercise.kind;
    if (!exercise && take_pasted_line(console, line))
        return true;
    Halves words = split_word(line, " \t");
    for (int i = 0; i < COUNT_OF(tables); i++)
        for (const ConsoleCommand *command = tables[i]; command->name; command++)
            if (same_word(words.first, command->name))
                return (command->suits_exercises || !exercise ||
                        FAIL(error, "%s is not for puzzles: type stop first", command->name)) &&
                       command->run(console, words.second ? skip_blanks(words.second) : "", error);
    return (exercise ? exercise->answer : make_moves)(console, line, error);
}

static void converse(Console *console)
{
    Text line = {0};
    Error error;
    while (!console->session->has_quit && !ferror(stdout)) {
        if (!console->pasted.length)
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
    take_pasted_line(console, "");
    end_exercise(console);
    text_free(&console->pasted);
    text_free(&console->explored);
    text_free(&line);
}

static bool lay_out(Session *session, const char *start, int handicap, Error *error)
{
    const Rules *rules = session->game.rules;
    if (!handicap)
        return lay_start(session, start, error);
    if (start)
        return FAIL(error, "--handicap is played on an empty field, so it takes no --start");
    return rules->lay_handicap ? rules->lay_handicap(&session->game, handicap, error)
                               : FAIL(error, "%s has no use for --handicap", rules->name);
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Console console = {session, BLACK,
                       .coloured = system_is_terminal(stdout) && !getenv("NO_COLOR")};
    const char *start = NULL;
    int handicap = 0;
    const Option options[] = {
        {"colour", "COLOUR", "Your side: black (default) or white", .text = &console.asked_colour},
        {"player", "NAME", "Whose mistakes to practise", .text = &console.asked_player},
        {"start", "NAME", "random, or in Dots empty, cross (default), double-cross or four-crosses",
         .text = &start},
        {"handicap", "DOTS", "Dots: what Black is given before White's first move",
         .integer = &handicap, .low = 2, .high = MAX_POINTS},
    };
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    bool is_random = start && !handicap && same_word(start, "random");
    if ((console.asked_colour && !parse_colour(console.asked_colour, &console.person, &error)) ||

        (!is_random && !lay_out(session, start, handicap, &error)))
        return job_misused(job, &error);
    printf("You are %s, at level %d.\n%s\n", colour_name(console.person), session->player.level,
           HELP);
    if (!(is_random ? obey(&console, "new random", &error) : advance(&console, &error)))
        return job_failed(&error);
    converse(&console);
    return EXIT_DONE;
}

const Job play_job = {"play", "", "Play and study in the terminal.", 0, 0, "*", .run = run};
