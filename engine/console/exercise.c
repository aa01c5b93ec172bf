/* What puzzles, endgames and drills share: the game waits while they last. */
#include "engine/console/console.h"
#include "support/parse.h"
#include "support/system.h"

void end_exercise(Console *console)
{
    Exercise *exercise = &console->exercise;
    if (!exercise->kind)
        return;
    printf("You solved %d of %d. Back to the game.\n", exercise->solved, exercise->asked);
    exercise->kind->free(exercise->state);
    session_bring_back(console->session, &exercise->game);
    console->person = exercise->person;
    console->turn_started = system_seconds();
    *exercise = (Exercise){0};
}

bool begin_exercise(Console *console, const ExerciseKind *kind, void *state, Error *error)
{
    end_exercise(console);
    Exercise exercise = {kind, state, .person = console->person};
    if (!session_set_aside(console->session, &exercise.game, error)) {
        kind->free(state);
        return false;
    }
    console->exercise = exercise;
    return kind->next(console, error);
}

const char *split_file_name(const char *line, Text *path)
{
    for (size_t length = strlen(line); length; length--) {
        text_clear(path);
        text_append(path, line, length);
        if ((!line[length] || line[length] == ' ') &&
            system_path_kind(text_string(path)) != PATH_MISSING)
            return skip_blanks(line + length);
    }
    text_clear(path);
    text_add(path, line);
    return "";
}

static bool has_exercise(const Console *console, Error *error)
{
    return console->exercise.kind || FAIL(error, "there is no puzzle: type practise or drill FILE");
}

static bool next(Console *console, const char *rest, Error *error)
{
    (void)rest;
    return has_exercise(console, error) && console->exercise.kind->next(console, error);
}

static bool reveal(Console *console, const char *rest, Error *error)
{
    (void)rest;
    return has_exercise(console, error) && console->exercise.kind->reveal(console, error);
}

static bool stop(Console *console, const char *rest, Error *error)
{
    (void)rest;
    if (!has_exercise(console, error))
        return false;
    end_exercise(console);
    show_board(console, NULL);
    return true;
}

const ConsoleCommand exercise_console_commands[] = {{"next", next, true},
                                                    {"skip", next, true},
                                                    {"answer", reveal, true},
                                                    {"stop", stop, true},
                                                    {0}};
