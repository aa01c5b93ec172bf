#include "search/dots/connection/connection.h"

#include "eval/dots/connection/onnx.h"
#include "support/files.h"
#include "support/parse.h"

enum { MAX_ROUNDS = 1000, WINDOWS_A_GAME = 20 };

static bool export(const ConnectionWeights *weights, const char *path, Error *error)
{
    Text model = {0};
    write_onnx(weights, &model);
    bool written = file_write_text(path, &model, error);
    text_free(&model);
    return written;
}

static void print_activations(const Activations *activations)
{
    for (int plane = 0; plane < PLANES; plane++)
        for (int number = 0; number < WINDOW_CELLS; number++)
            printf("%.9g ", activations->planes[framed(number)][plane]);
    for (int number = 0; number < WINDOW_CELLS; number++)
        printf("%.9g ", activations->logits[number]);
    printf("%.9g\n", activations->win_logit);
}

static bool trace(const ConnectionWeights *weights, int positions, uint64_t seed, Error *error)
{
    WindowSampler sampler = {.seed = seed, .per_game = WINDOWS_A_GAME};
    Window window;
    int sampled = 0;
    for (; sampled < positions && sample_window(&sampler, &window, error); sampled++) {
        Activations activations;
        draw_planes(&window, (Role)(sampled % 2), &activations);
        run_connection_network(weights, &activations);
        print_activations(&activations);
    }
    sampler_free(&sampler);
    return sampled == positions;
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
    ConnectionTraining config = {.rounds = 20, .games = 6000, .epochs = 3};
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
        connection_weights(&session->player.searcher.options.network);
    config.seed = (uint64_t)seed;
    config.folder = operands.words[operands.count - 1];
    bool done = action == TRAIN   ? train_connection(&config, &error)
                : action == TEST  ? test_connection(weights, positions, config.seed, &error)
                : action == TRACE ? trace(weights, positions, config.seed, &error)
                                  : export(weights, operands.words[1], &error);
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
    run};
