#include "search/dots/connection/connection.h"

#include "engine/options.h"
#include "engine/progress.h"
#include "eval/dots/connection/onnx.h"
#include "games/dots/dots.h"
#include "games/records/output.h"
#include "support/io/files.h"
#include "support/parse.h"

enum { MAX_ROUNDS = 1000, WINDOWS_A_GAME = 20 };

static bool export(const ConnectionWeights *weights, const char *path, bool force, Error *error)
{
    if (!check_report(path, &(ReportKind){"\x08", CONNECTION_KIND.name}, 1, force, error))
        return false;
    Text model = {0};
    write_onnx(weights, &model);
    bool written = file_write_text(path, &model, error);
    text_free(&model);
    return written;
}

static bool trace(const ConnectionWeights *weights, int positions, uint64_t seed, Error *error)
{
    WindowSampler sampler = {.seed = seed, .per_game = WINDOWS_A_GAME};
    Window window;
    int sampled = 0;
    for (; sampled < positions && sample_window(&sampler, &window, error); sampled++) {
        Text line = {0};
        trace_connection(weights, &window, (Role)(sampled % 2), &line);
        fputs(text_string(&line), stdout);
        text_free(&line);
    }
    sampler_free(&sampler);
    return sampled == positions;
}

static void print_line(const char *line)
{
    progress_erase();
    puts(line);
    fflush(stdout);
}

typedef enum { TRAIN, TEST, EXPORT, TRACE, ACTION_COUNT } Action;

static bool read_action(const Operands *operands, Action *action, Error *error)
{
    static const char *const names[ACTION_COUNT] = {"train", "test", "export", "trace"};
    const char *word = operands->words[0];
    for (*action = TRAIN; *action < ACTION_COUNT; ++*action) {
        bool takes_path = *action == TRAIN || *action == EXPORT;
        if (same_word(word, names[*action]))
            return operands->count == 1 + takes_path ||
                   FAIL(error, "%s takes %s", word, takes_path ? "a path" : "no path");
    }
    return FAIL(error, "unknown action '%.40s': use train, test, export or trace", word);
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Progress progress = {0};
    ConnectionTraining config = {.rounds = 20,
                                 .games = 6000,
                                 .epochs = 3,
                                 .progress = progress_listener(&progress),
                                 .log = print_line};
    int positions = 2000, seed = 1;
    const Option options[] = {
        {"rounds", "N", "train: stop when the run has this many (20)", .integer = &config.rounds,
         .low = 1, .high = MAX_ROUNDS},
        {"games", "N", "train: games a round (6000)", .integer = &config.games, .low = 1,
         .high = 1e7},
        {"epochs", "X", "train: passes for each new position (3)", .real = &config.epochs,
         .high = 1000},
        {"positions", "N", "test, trace: how many (2000)", .integer = &positions, .low = 1,
         .high = 1e7},
        {"seed", "N", "Seeds the games that windows are cut from (1)", .integer = &seed,
         .high = INT32_MAX},
    };
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    Action action;
    if (!read_action(&operands, &action, &error))
        return job_misused(job, &error);
    const ConnectionWeights *weights =
        connection_weights(&session->player.searcher.options[rules_index(&dots_rules)].helper);
    config.seed = (uint64_t)seed;
    config.folder = operands.words[operands.count - 1];
    Text report = {0};
    bool done = action == TRAIN  ? train_connection(&config, &error)
                : action == TEST ? test_connection(weights, positions, config.seed, config.progress,
                                                   &report, &error)
                : action == TRACE ? trace(weights, positions, config.seed, &error)
                                  : export(weights, operands.words[1], session->force, &error);
    if (report.length) {
        progress_erase();
        fputs(report.data, stdout);
    }
    text_free(&report);
    return done ? EXIT_DONE : job_failed(&error);
}

const Job connection_job = {
    "connection",
    "ACTION [PATH]",
    "Train, test and export the network for Dots' connection game.\n"
    "  train FOLDER  learn by self-play; an old run there goes on\n"
    "  test          measure the network alone against the exact solver\n"
    "  export FILE   write the network as ONNX\n"
    "  trace         a line of its inputs and outputs for each of some positions",
    1,
    2,
    " network ",
    .run = run};
