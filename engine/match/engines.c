/* The engines of a match as processes: their logs, and the check before the first game. */
#include <errno.h>

#include "engine/match/match.h"
#include "games/records/output.h"
#include "support/system.h"

enum { SHOWN_LINES = 8 };

bool open_logs(Match *match, const char *folder, bool force, Error *error)
{
    if (!system_make_folder(folder))
        return FAIL(error, "cannot make the folder %.300s: %s", folder, strerror(errno));
    bool opened = true;
    for (int engine = 0; opened && engine < match->tournament.engine_count; engine++) {
        Text path = {0};
        text_printf(&path, match->shard.count ? "%s/engine-%d.%d.log" : "%s/engine-%d.log", folder,
                    engine + 1, match->shard.index + 1);
        opened = check_log(text_string(&path), force, error) &&
                 ((match->logs[engine] = fopen(text_string(&path), "ab")) ||
                  FAIL(error, "cannot write %.300s: %s", text_string(&path), strerror(errno)));
        if (opened)
            fprintf(match->logs[engine], "# %s\n", match->tournament.names[engine]);
        text_free(&path);
    }
    return opened;
}

static void write_log_line(void *context, char direction, const char *line, size_t length)
{
    const Seat *seat = context;
    if (!length)
        return;
    fprintf(seat->log, "%.3f game %d %c %.*s\n", system_seconds() - seat->started, seat->game,
            direction, (int)length, line);
    fflush(seat->log);
}

void seat_engine(Seat *seat, const Match *match, int engine)
{
    *seat = (Seat){.client.spec = &match->engines[engine],
                   .log = match->logs[engine],
                   .started = match->started};
    if (seat->log)
        seat->client.child.log = (ChildLog){write_log_line, seat};
}

void seat_note(Seat *seat, const char *note)
{
    if (seat->log)
        write_log_line(seat, '#', note, strlen(note));
}

/* Another program's text must not be able to steer the terminal. */
static void show_last_words(const Text *words)
{
    size_t start = words->length;
    for (int lines = 0; start && lines < SHOWN_LINES;
         lines += !start || words->data[start - 1] == '\n')
        start--;
    for (size_t at = start; at < words->length; at++) {
        char letter = words->data[at];
        fputs(at == start || words->data[at - 1] == '\n' ? "  | " : "", stderr);
        fputc(((unsigned char)letter < ' ' && letter != '\n' && letter != '\t') || letter == 127
                  ? '?'
                  : letter,
              stderr);
    }
    fputs(words->length && words->data[words->length - 1] != '\n' ? "\n" : "", stderr);
}

static ExitCode check_engine(Match *match, int engine, const Game *opening)
{
    Seat seat;
    Error error;
    ExitCode code = EXIT_CONTINUE;
    seat_engine(&seat, match, engine);
    if (!client_check(&seat.client, &match->engines[engine], opening, &error)) {
        seat_note(&seat, error.text);
        error_prefix(&error, "engine %d (%.80s)", engine + 1, match->tournament.names[engine]);
        code = job_failed(&error);
        code = seat.client.lacks_limit ? EXIT_USAGE : code;
        show_last_words(&seat.client.child.last_words);
    }
    client_stop(&seat.client, code == EXIT_CONTINUE);
    return code;
}

ExitCode check_engines(Match *match)
{
    Searcher judge = {0};
    Game opening = {0};
    Error error;
    /* Only its set-up is sent: a refused move is a matter for the game that has it. */
    bool opened = searcher_set_table(&judge, 1, &error) &&
                  start_opening(match, 0, &judge, &opening, &error) &&
                  game_replay(&opening, &opening, &opening.setup, 0, &error);
    ExitCode code = opened ? EXIT_CONTINUE : job_failed(&error);
    for (int engine = 0; opened && engine < match->tournament.engine_count; engine++) {
        ExitCode own = check_engine(match, engine, &opening);
        code = code == EXIT_CONTINUE ? own : code;
    }
    game_free(&opening);
    searcher_free(&judge);
    return code;
}
