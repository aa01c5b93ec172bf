/* cordon train: play, learn, test, and keep what won, generation after generation. */
#include <math.h>

#include "engine/progress.h"
#include "engine/train/training.h"
#include "support/parse.h"
#include "support/system.h"

enum { PROBCUT_GAMES = 60 };

static void print_weights(const Training *training)
{
    Text text = {0};
    if (training->evaluator->describe)
        training->evaluator->describe(training->best.weights.payload, &text);
    fputs(text_string(&text), stdout);
    fflush(stdout);
    text_free(&text);
}

static void print_generation(const Training *training, size_t sample_count, double seconds)
{
    const Generation *generation = &training->history.generations[training->history.count - 1];
    printf("generation %d: %zu positions, held-out error by phase", training->history.count,
           sample_count);
    for (int phase = 0; phase < GAME_PHASES; phase++)
        printf(" %.2f", generation->held_out_error[phase]);
    if (training->held_out_loss > 0)
        printf(", loss %.4f", training->held_out_loss);
    printf(", match %.1f%%, %s, %.0f s\n", 100.0 * generation->match_score,
           generation->kept ? "kept" : "not kept", seconds);
    print_weights(training);
}

static bool run_generation(Training *training, Evaluation *challenger, Error *error)
{
    double started = system_seconds(), score;
    size_t sample_count;
    Generation *generation = &training->history.generations[training->history.count];
    generation->batches = batch_count(training);
    if (!play_batches(training, error) ||
        !learn_generation(training, challenger, &sample_count, error) ||
        !play_gate(training, challenger, &score, error))
        return false;
    generation->match_score = (float)score;
    generation->kept = score > 0.5 - training->plan.match_allowance;
    if (generation->kept) {
        Evaluation beaten = training->best;
        training->best = *challenger;
        *challenger = beaten;
    }
    training->history.count++;
    print_generation(training, sample_count, system_seconds() - started);
    return training_save(training, error) && write_curve(training, error);
}

static bool train(Training *training, const TrainingStart *start, Error *error)
{
    Evaluation challenger = {0};
    bool going = training_open(training, start, error);
    if (going && training->shard.count) {
        going =
            training->history.count >= training->plan.generations || play_batches(training, error);
    } else if (going) {
        printf("%s: starting after generation %d\n", training->folder, training->history.count);
        print_weights(training);
        going = training_save(training, error);
        while (going && training->history.count < training->plan.generations)
            going = run_generation(training, &challenger, error);
    }
    training_close(training);
    evaluation_free(&challenger);
    return going;
}

static bool print_pruning(const Training *training, const Evaluation *evaluation, Error *error)
{
    if (!training->module->fit_pruning)
        return FAIL(error, "only Reversi uses ProbCut");
    if (!evaluation->module->evaluator->miss)
        return FAIL(error, "ProbCut cannot be fitted to a retired network");
    Text text = {0};
    SelfPlay job = {.config = &training->plan, .setup = training->setup, .evaluation = *evaluation};
    bool fitted = training->module->fit_pruning(&job, &training->workforce, &text, error);
    fputs(text_string(&text), stdout);
    text_free(&text);
    return fitted;
}

static bool read_architecture(const Evaluator *evaluator, int width, int blocks,
                              Architecture *architecture, Error *error)
{
    *architecture = (Architecture){.width = (uint32_t)width, .blocks = (uint32_t)blocks};
    return evaluator->scaling || (!width && !blocks) ||
           FAIL(error, "only the Dots network takes --width and --blocks");
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Progress progress = {0};
    Training training = {
        .folder = "training", .workforce = {1, progress_listener(&progress)}, .rate = 1};
    TrainingConfig *plan = &training.plan;
    const char *name = NULL, *from = NULL;
    int seed = 1, width = 0, blocks = 0;
    bool probcut = false;
    const Option options[] = {
        {"eval", "NAME", "What to learn: default or classic", .text = &name},
        {"from", "NAME|FILE", "Start a new run from these weights, not from nothing",
         .text = &from},
        {"width", "N", "Channels of a new run's Dots network, a multiple of 32", .integer = &width,
         .low = 1, .high = 1e4},
        {"blocks", "N", "Its residual blocks", .integer = &blocks, .low = 1, .high = 1e4},
        {"folder", "PATH", "Holds the run; an old run there goes on (training)",
         .text = &training.folder},
        {"generations", "N", "Stop when the run has this many", .integer = &plan->generations,
         .high = MAX_GENERATIONS},
        {"games", "N", "Self-play games a generation", .integer = &plan->games, .low = 2,
         .high = 1e8},
        {"depth", "PLIES", "Search depth in those games", .integer = &plan->depth, .low = 1,
         .high = MAX_DEPTH},
        {"nodes", "COUNT", "Evaluations a move in those games, for the Dots network",
         .integer = &plan->nodes, .low = 2, .high = 1e4},
        {"polish", "SHARE", "How many of the Dots network's games are by Polish rules",
         .real = &plan->polish_share, .high = 1},
        {"solve", "MOVES", "Search the last so many moves to the end",
         .integer = &plan->solved_moves, .high = 30},
        {"random", "SHARE", "How many of the moves are random", .real = &plan->random_share,
         .high = 1},
        {"even", "SHARE", "How many of the games are kept close", .real = &plan->even_share,
         .high = 1},
        {"lambda", "X", "0 learns search scores, 1 the games' results", .real = &plan->lambda,
         .high = 1},
        {"window", "N", "Learn from the last so many generations", .integer = &plan->window,
         .low = 1, .high = MAX_GENERATIONS},
        {"samples", "FOLDER,...", "Also learn from all the games of these runs",
         .text = &training.other_folders},
        {"epochs", "X", "Passes over their positions", .real = &plan->epochs, .high = 1000},
        {"rate", "X", "Scales the step size (1)", .real = &training.rate, .high = 4},
        {"match-games", "N", "Games in the match that keeps or drops a generation",
         .integer = &plan->match_games, .low = 2, .high = 1e6},
        {"allowance", "SHARE", "Keep a generation that falls short of half the points by less",
         .real = &plan->match_allowance, .high = 1},
        {"threads", "N", "Games played at once; the result is the same (1)",
         .integer = &training.workforce.threads, .low = 1, .high = MAX_THREADS},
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
    const Rules *rules = session->game.rules;
    Evaluation *given = &session->player.evaluation;
    from = probcut ? (name ? name : "default") : from;
    if (from && !evaluation_load(given, rules, from, &error))
        return job_failed(&error);
    training.module = name && !probcut ? module_named(rules, name)
                      : from           ? learner_for(given->module, rules)
                                       : module_of_run(rules, training.folder);
    if (!training.module) {
        error_set(&error, "%s has no evaluation named '%.40s'", rules->name, name);
        return job_misused(job, &error);
    }
    if (from && learner_for(given->module, rules) != training.module)
        return job_misused(job, &(Error){"--from names weights of another kind than --eval"});
    training.evaluator = training.module->evaluator;
    training.force = session->force;
    /* Only now are the defaults known. */
    *plan = training.module->training;
    plan->games = probcut ? PROBCUT_GAMES : plan->games;
    TrainingStart start = {.seed = (uint64_t)seed, .weights = from ? given : NULL};
    restore_numbers(options, COUNT_OF(options), &operands);
    /* A learner's plan leaves at 0 what it has no use for. */
    const char *unused = training.module->training.nodes            ? " even "
                         : training.module->training.even_share > 0 ? " nodes polish "
                                                                    : " nodes polish even ";
    if (!refuse_options(options, COUNT_OF(options), &operands, unused, "this learner", &error) ||
        !read_architecture(training.evaluator, width, blocks, &start.architecture, &error))
        return job_misused(job, &error);
    training.setup = session->game.setup;
    training.setup.width = plan->width;
    training.setup.height = plan->height;
    bool done =
        probcut ? print_pruning(&training, given, &error) : train(&training, &start, &error);
    return done ? EXIT_DONE : job_failed(&error);
}

const Job train_job = {"train",        "",        "Learn an evaluation by self-play.", 0, 0,
                       " game rules ", .run = run};
