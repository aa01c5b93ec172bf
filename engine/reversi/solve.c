/* cordon solve: exact scores for a file of Reversi positions. */
#include <math.h>

#include "engine/options.h"
#include "games/records/reversi/formats.h"
#include "games/reversi/reversi.h"
#include "search/crew.h"
#include "support/io/stream.h"
#include "support/parse.h"
#include "support/system.h"

/* Positions with no more empty squares than this are shared out among the threads, in batches. */
enum { SMALL_EMPTIES = 20, BATCH = 256 };

typedef struct {
    Session *session;
    Limits limits;
    const char *path;
    bool shares_out;
    ExitCode code;
    Crew crew;
    int count;
    Game games[BATCH];
    struct {
        int number, row;
        Text answer; /* Empty after a failure. */
        Error error;
    } batch[BATCH];
} Solving;

static void add_answer(const Solving *solving, const Game *game, int number,
                       const Analysis *analysis, Text *out)
{
    Pv line = analysis_best(analysis, game);
    text_printf(out, "%d ", number);
    game_spell(game, analysis->mover, line.moves[0], SPELL_NATIVE, out);
    text_printf(out, " %ld %llu %.3f",
                solving->limits.only_outcome ? (long)(line.score > 0) - (line.score < 0)
                                             : lrint(line.score),
                (unsigned long long)analysis->nodes, analysis->seconds);
    for (int i = 0; solving->limits.lines && i < analysis->count; i++) {
        text_add_char(out, ' ');
        game_spell(game, analysis->mover, analysis->lines[i].moves[0], SPELL_NATIVE, out);
        text_printf(out, ":%+ld", lrint(analysis->lines[i].score));
    }
}

static void keep_answer(void *context, int index, const Analysis *analysis, const Error *error)
{
    Solving *solving = context;
    if (analysis)
        add_answer(solving, &solving->games[index], solving->batch[index].number, analysis,
                   &solving->batch[index].answer);
    else
        solving->batch[index].error = *error;
}

static void report_failure(Solving *solving, int row, Error *error)
{
    error_prefix(error, "%s, line %d", solving->path, row);
    solving->code = job_failed(error);
}

static void print_batch(Solving *solving)
{
    for (int i = 0; i < solving->count; i++) {
        Text *answer = &solving->batch[i].answer;
        if (answer->failed)
            error_set(&solving->batch[i].error, "out of memory");
        if (answer->length && !answer->failed)
            puts(answer->data);
        else
            report_failure(solving, solving->batch[i].row, &solving->batch[i].error);
        text_free(answer);
        game_free(&solving->games[i]);
    }
    solving->count = 0;
    fflush(stdout);
}

static void solve_batch(Solving *solving)
{
    Error error;
    if (!crew_search(&solving->crew, &solving->session->player, solving->games, solving->count,
                     solving->limits, keep_answer, solving, &error))
        for (int i = 0; i < solving->count; i++)
            keep_answer(solving, i, NULL, &error);
    print_batch(solving);
}

/* The session's position: it waits in the batch if it is small, and otherwise gets all threads. */
static bool take_position(Solving *solving, int number, int row, Error *error)
{
    Session *session = solving->session;
    const Game *game = &session->game;
    bool waits = solving->shares_out && game->rules->moves_left(game->position) <= SMALL_EMPTIES;
    if (!waits || solving->count == BATCH)
        solve_batch(solving);
    int index = solving->count;
    if (!game_copy(&solving->games[index], game, error))
        return false;
    solving->batch[index].number = number;
    solving->batch[solving->count++].row = row;
    if (waits)
        return true;
    Analysis analysis;
    bool searched = player_search(&session->player, game, game_to_move(game), solving->limits,
                                  session_listener(session), &analysis, error);
    keep_answer(solving, index, searched ? &analysis : NULL, error);
    print_batch(solving);
    return true;
}

/* A bad line is named and skipped, and keeps its number. */
static ExitCode solve_file(Solving *solving, Stream *lines)
{
    Session *session = solving->session;
    const char *path = solving->path;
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
                                                take_position(solving, number, row, &error)
                                          : FAIL(&error, "longer than %d bytes", MAX_OBF_LINE);
        if (!solved) {
            solve_batch(solving);
            report_failure(solving, row, &error);
        }
    }
    solve_batch(solving);
    text_free(&line);
    if (*lines->failure.text) {
        error_set(&error, "%.200s: %.200s", path, lines->failure.text);
        return job_failed(&error);
    }
    if (!number) {
        error_set(&error, "%.300s: no position: a line is 64 squares and the side to move", path);
        return job_failed(&error);
    }
    return solving->code;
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
    /* A program at a pipe may wait for each answer, and the thinking is told of one at a time. */
    Solving solving = {session,
                       {.lines = all ? MAX_LINES : 0, .only_outcome = only_outcome},
                       operands.words[0],
                       .shares_out = pool_size(session->player.searcher.pool) > 1 &&
                                     system_path_kind(operands.words[0]) == PATH_FILE &&
                                     !session->verbose && !session->log,
                       .code = EXIT_DONE};
    code = stream_decode(&stream, text_string(&session->encoding), &error)
               ? solve_file(&solving, &stream)
               : job_failed(&error);
    crew_free(&solving.crew);
    stream_close(&stream);
    return code;
}

const Job solve_job = {"solve",
                       "FILE",
                       "Solve each Reversi position of an OBF file exactly.\n"
                       "'-' is stdin. Prints NUMBER MOVE SCORE NODES SECONDS for each.",
                       1,
                       1,
                       " game threads hash eval log encoding ",
                       .run = run,
                       .uses_all_cores = true};
