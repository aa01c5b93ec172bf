/* cordon solve: exact scores for a file of Reversi positions. */
#include <math.h>

#include "engine/options.h"
#include "games/records/reversi/formats.h"
#include "games/reversi/reversi.h"
#include "support/io/stream.h"
#include "support/parse.h"

static bool solve_position(Session *session, Limits limits, int number, Error *error)
{
    const Game *game = &session->game;
    Analysis analysis;
    if (!player_search(&session->player, game, game_to_move(game), limits,
                       session_listener(session), &analysis, error))
        return false;
    Pv line = analysis_best(&analysis, game);
    Text move = {0};
    game_spell(game, analysis.mover, line.moves[0], SPELL_NATIVE, &move);
    printf("%d %s %ld %llu %.3f", number, text_string(&move),
           limits.only_outcome ? (long)(line.score > 0) - (line.score < 0) : lrint(line.score),
           (unsigned long long)analysis.nodes, analysis.seconds);
    for (int i = 0; limits.lines && i < analysis.count; i++) {
        text_clear(&move);
        game_spell(game, analysis.mover, analysis.lines[i].moves[0], SPELL_NATIVE, &move);
        printf(" %s:%+ld", text_string(&move), lrint(analysis.lines[i].score));
    }
    putchar('\n');
    fflush(stdout);
    text_free(&move);
    return true;
}

/* A bad line is named and skipped, and keeps its number. */
static ExitCode solve_file(Session *session, Limits limits, Stream *lines, const char *path)
{
    ExitCode code = EXIT_DONE;

    Text line = {0};
    Error error;
    int number = 0;
    LineStatus status;
    for (int row = 1;
         !ferror(stdout) && (status = stream_read_line(lines, &line, MAX_OBF_LINE)) != LINE_END;
         row++) {
        const char *text = text_string(&line);
        if (status == LINE_READ &&
            (is_remark(text) || (!number && !looks_like_position(text) && is_title(text))))
            continue;
        number++;
        Setup setup = session->game.setup;
        bool solved = status == LINE_READ ? obf_read_setup(text, &setup, &error) &&
                                                session_restart(session, &setup, &error) &&
                                                solve_position(session, limits, number, &error)
                                          : FAIL(&error, "longer than %d bytes", MAX_OBF_LINE);
        if (!solved) {
            error_prefix(&error, "%s, line %d", path, row);
            code = job_failed(&error);
        }
    }
    text_free(&line);
    if (*lines->failure.text) {
        error_set(&error, "%.200s: %.200s", path, lines->failure.text);
        return job_failed(&error);
    }
    if (!number) {
        error_set(&error, "%.300s: no position: a line is 64 squares and the side to move", path);
        return job_failed(&error);
    }
    return code;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    bool only_outcome = false, all = false;
    const Option options[] = {
        {"wld", NULL, "Prove only win, draw or loss: 1, 0 or -1", .flag = &only_outcome},
        {"all", NULL, "Add MOVE:SCORE for every move", .flag = &all},
        {"verbose", NULL, "Show the thinking on stderr", .flag = &session->verbose}};
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    if (session->game.rules != &reversi_rules)
        return job_misused(job, &(Error){"only Reversi can be solved"});
    Stream stream;
    if (!stream_open(&stream, operands.words[0], &error))
        return job_failed(&error);
    code = solve_file(session, (Limits){.lines = all ? MAX_LINES : 0, .only_outcome = only_outcome},
                      &stream, operands.words[0]);
    stream_close(&stream);
    return code;
}

const Job solve_job = {"solve",
                       "FILE",
                       "Solve each Reversi position of an OBF file exactly.\n"
                       "'-' is stdin. Prints NUMBER MOVE SCORE NODES SECONDS for each.",
                       1,
                       1,
                       "* threads hash eval log ",
                       run};
