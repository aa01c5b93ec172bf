/* cordon train: play, learn, test, and keep what won, generation after generation. */
#include <math.h>

#include "engine/progress.h"
#include "engine/train/training.h"
#include "support/parse.h"
#include "support/system.h"

enum { PROBCUT_GAMES = 60 };

static bool add_batch(const Training *training, int generation, int batch, Text *samples,
                      Error *error)
{
    char kind[STORED_KIND_SIZE];
    Text path = {0};
    Stored stored = {0};
    training_kind(training, "samples", kind);
    bool added = stored_read(&stored, batch_path(training, generation, batch, &path), kind, error);
    if (added)
        text_append(samples, stored.payload,
                    stored.size - stored.size % training->evaluator->sample_size);
    stored_free(&stored);
    text_free(&path);
    return added && (!samples->failed || FAIL_MEMORY(error));
}

/* The first batch of every generation is held out. */
static bool learn_from_window(Training *training, size_t *sample_count, Error *error)
{
    const History *history = training->history;
    Text samples = {0};
    bool going = true;
    for (int i = max_int(history->count - training->window + 1, 0); i <= history->count; i++)
        for (int batch = 1; going && batch < history->generations[i].batches; batch++)
            going = add_batch(training, i, batch, &samples, error);
    Progress progress = progress_start("learning");
    *sample_count = samples.length / training->evaluator->sample_size;
    TrainingPass pass = {samples.data,
                         *sample_count,
                         training->plan.epochs,
                         training->rate,
                         scramble(history->seed + (uint64_t)history->count),
                         progress_tell,
                         &progress};
    if (going && *sample_count)
        going = training->evaluator->learn(training->state, &pass) || FAIL_MEMORY(error);
    progress_erase();
    text_free(&samples);
    return going;
}

static bool measure_held_out(const Training *training, const void *weights, Generation *generation,
                             Error *error)
{
    Text samples = {0};
    double squares[GAME_PHASES] = {0};
    int counts[GAME_PHASES] = {0};
    bool read = add_batch(training, training->history->count, 0, &samples, error);
    for (size_t at = 0; at < samples.length; at += training->evaluator->sample_size) {
        int phase;
        double miss = training->evaluator->miss(weights, samples.data + at, &phase);
        squares[phase] += miss * miss;
        counts[phase]++;
    }
    for (int phase = 0; phase < GAME_PHASES; phase++)
        generation->held_out_error[phase] = (float)sqrt(squares[phase] / max_int(counts[phase], 1));
    text_free(&samples);
    return read;
}

static void print_weights(const Training *training)
{
    Text text = {0};
    if (training->evaluator->describe)
        training->evaluator->describe(training->best, &text);
    fputs(text_string(&text), stdout);
    fflush(stdout);
    text_free(&text);
}

static void print_generation(const Training *training, size_t sample_count, double seconds)
{
    const Generation *generation = &training->history->generations[training->history->count - 1];
    printf("generation %d: %zu positions, held-out error by phase", training->history->count,
           sample_count);
    for (int phase = 0; phase < GAME_PHASES; phase++)
        printf(" %.2f", generation->held_out_error[phase]);
    printf(", match %.1f%%, %s, %.0f s\n", 100.0 * generation->match_score,
           generation->kept ? "kept" : "not kept", seconds);
    print_weights(training);
}

static bool run_generation(Training *training, void *challenger, Error *error)
{
    double started = system_seconds(), score;
    size_t sample_count;
    Generation *generation = &training->history->generations[training->history->count];
    generation->batches = batch_count(training);
    if (!play_batches(training, error) || !learn_from_window(training, &sample_count, error))
        return false;
    training->evaluator->export_weights(training->state, challenger);
    if (!measure_held_out(training, challenger, generation, error) ||
        !play_gate(training, challenger, &score, error))
        return false;
    generation->match_score = (float)score;
    generation->kept = score > 0.5;
    if (generation->kept)
        memcpy(training->best, challenger, training->evaluator->weights_size);
    training->history->count++;
    print_generation(training, sample_count, system_seconds() - started);
    return training_save(training, error) && write_curve(training, error);
}

static bool train(Training *training, uint64_t seed, Error *error)
{
    void *challenger = system_allocate(training->evaluator->weights_size);
    bool going = challenger ? training_open(training, seed, error) : FAIL_MEMORY(error);
    if (going && training->shard.count) {
        going =
            training->history->count >= training->plan.generations || play_batches(training, error);
    } else if (going) {
        printf("%s: starting after generation %d\n", training->folder, training->history->count);
        print_weights(training);
        going = training_save(training, error);
        while (going && training->history->count < training->plan.generations)
            going = run_generation(training, challenger, error);
    }
    training_close(training);
    system_release(challenger, training->evaluator->weights_size);
    return going;
}

static const Evaluator *find_evaluator(const SearchModule *module, const char *name, Error *error)
{
    for (const Evaluator *const *each = module->evaluations; *each; each++)
        if (same_word(name, (*each)->name))
            return *each;
    error_set(error, "%s has no evaluation named '%.40s'", module->rules->name, name);
    return NULL;
}

/* What the flags left open comes from the game's own training. */
static void complete_plan(TrainingConfig *plan, const TrainingConfig *usual)
{
    TrainingConfig asked = *plan;
    *plan = *usual;
    plan->generations = asked.generations < 0 ? usual->generations : asked.generations;
    plan->games = asked.games < 0 ? usual->games : asked.games;
    plan->depth = asked.depth < 0 ? usual->depth : asked.depth;
    plan->solved_moves = asked.solved_moves < 0 ? usual->solved_moves : asked.solved_moves;
    plan->match_games = asked.match_games < 0 ? usual->match_games : asked.match_games;
    plan->random_share = asked.random_share < 0 ? usual->random_share : asked.random_share;
    plan->epochs = asked.epochs < 0 ? usual->epochs : asked.epochs;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Training training = {.plan = {.generations = -1,
                                  .games = -1,
                                  .depth = -1,
                                  .solved_moves = -1,
                                  .epochs = -1,
                                  .match_games = -1,
                                  .random_share = -1},
                         .folder = "training",
                         .threads = 1,
                         .window = 3,
                         .rate = 1,
                         .lambda = 0.95};
    TrainingConfig *plan = &training.plan;
    const char *name = "default";
    int seed = 1;
    bool probcut = false;
    const Option options[] = {
        {"eval", "NAME", "What to learn: default, or classic for Reversi", .text = &name},
        {"folder", "PATH", "Holds the run; an old run there goes on (training)",
         .text = &training.folder},
        {"generations", "N", "Stop when the run has this many", .integer = &plan->generations,
         .high = MAX_GENERATIONS},
        {"games", "N", "Self-play games a generation", .integer = &plan->games, .low = 2,
         .high = 1e8},
        {"depth", "PLIES", "Search depth in those games", .integer = &plan->depth, .low = 1,
         .high = MAX_DEPTH},
        {"solve", "MOVES", "Search the last so many moves to the end",
         .integer = &plan->solved_moves, .high = 30},
        {"random", "SHARE", "How many of the moves are random", .real = &plan->random_share,
         .high = 1},
        {"lambda", "X", "0 learns search scores, 1 the games' results (0.95)",
         .real = &training.lambda, .high = 1},
        {"window", "N", "Learn from the last so many generations (3)", .integer = &training.window,
         .low = 1, .high = MAX_GENERATIONS},
        {"epochs", "X", "Passes over their positions", .real = &plan->epochs, .high = 1000},
        {"rate", "X", "Scales the step size (1)", .real = &training.rate, .high = 4},
        {"match-games", "N", "Games in the match that keeps or drops a generation",
         .integer = &plan->match_games, .low = 2, .high = 1e6},
        {"threads", "N", "Games played at once; the result is the same (1)",
         .integer = &training.threads, .low = 1, .high = MAX_THREADS},
        {"seed", "N", "Seeds a new run (1)", .integer = &seed, .high = INT32_MAX},
        {"shard", "I/N", "Only play this part of the next generation's games",
         .shard = &training.shard},
        {"probcut", NULL, "Instead, fit and print ProbCut's coefficients for --eval",
         .flag = &probcut},
    };
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    training.module = module_for(session->game.rules);
    plan->games = probcut && plan->games < 0 ? PROBCUT_GAMES : plan->games;
    complete_plan(plan, &training.module->training);
    training.setup = session->game.setup;
    training.setup.width = plan->width;
    training.setup.height = plan->height;
    if (probcut) {
        Evaluation *evaluation = &session->player.evaluation;
        bool fitted = evaluation_load(evaluation, training.module, name, &error) &&
                      fit_probcut(&training, evaluation, &error);
        return fitted ? EXIT_DONE : job_failed(&error);
    }
    training.evaluator = find_evaluator(training.module, name, &error);
    if (!training.evaluator)
        return job_misused(job, &error);
    return train(&training, (uint64_t)seed, &error) ? EXIT_DONE : job_failed(&error);
}

const Job train_job = {"train", "", "Learn an evaluation by self-play.", 0, 0, " game rules ", run};
