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
    if (!play_batches(training, error) ||
        !learn_generation(training, challenger, &sample_count, error) ||
        !play_gate(training, challenger, &score, error))
        return false;
    generation->match_score = (float)score;
    generation->kept = score > 0.5 - training->plan.match_allowance;
    if (generation->kept)
        memcpy(training->best, challenger, training->evaluator->weights_size);
    training->history->count++;
    print_generation(training, sample_count, system_seconds() - started);
    return training_save(training, error) && write_curve(training, error);
}

static bool train(Training *training, uint64_t seed, const Evaluation *first, Error *error)
{
    void *challenger = system_allocate(training->evaluator->weights_size);
    bool going = challenger ? training_open(training, seed, first, error) : FAIL_MEMORY(error);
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

static bool print_pruning(const Training *training, const Evaluation *evaluation, Error *error)
{
    if (!training->module->fit_pruning)
        return FAIL(error, "only Reversi uses ProbCut");
    Text text = {0};
    SelfPlay job = {.config = &training->plan, .setup = training->setup, .evaluation = *evaluation};
    bool fitted = training->module->fit_pruning(&job, &training->workforce, &text, error);
    fputs(text_string(&text), stdout);
    text_free(&text);
    return fitted;
}

/* What the flags left open comes from the module's own defaults. */
static void complete_plan(TrainingConfig *plan, const TrainingConfig *usual)
{
    TrainingConfig asked = *plan;
    *plan = *usual;
    plan->generations = asked.generations < 0 ? usual->generations : asked.generations;
    plan->games = asked.games < 0 ? usual->games : asked.games;
    plan->depth = asked.depth < 0 ? usual->depth : asked.depth;
    plan->solved_moves = asked.solved_moves < 0 ? usual->solved_moves : asked.solved_moves;
    plan->match_games = asked.match_games < 0 ? usual->match_games : asked.match_games;
    plan->match_allowance =
        asked.match_allowance < 0 ? usual->match_allowance : asked.match_allowance;
    plan->random_share = asked.random_share < 0 ? usual->random_share : asked.random_share;
    plan->even_share = asked.even_share < 0 ? usual->even_share : asked.even_share;
    plan->polish_share = asked.polish_share < 0 ? usual->polish_share : asked.polish_share;
    plan->nodes = asked.nodes < 0 ? usual->nodes : asked.nodes;
    plan->window = asked.window < 0 ? usual->window : asked.window;
    plan->lambda = asked.lambda < 0 ? usual->lambda : asked.lambda;
    plan->epochs = asked.epochs < 0 ? usual->epochs : asked.epochs;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Progress progress = {0};
    Training training = {.plan = {.generations = -1,
                                  .games = -1,
                                  .depth = -1,
                                  .solved_moves = -1,
                                  .epochs = -1,
                                  .match_games = -1,
                                  .match_allowance = -1,
                                  .random_share = -1,
                                  .even_share = -1,
                                  .polish_share = -1,
                                  .nodes = -1,
                                  .window = -1,
                                  .lambda = -1},
                         .folder = "training",
                         .workforce = {1, progress_listener(&progress)},
                         .rate = 1};
    TrainingConfig *plan = &training.plan;
    const char *name = NULL, *from = NULL;
    int seed = 1;
    bool probcut = false;
    const Option options[] = {
        {"eval", "NAME", "What to learn: default or classic", .text = &name},
        {"from", "NAME|FILE", "Start a new run from these weights, not from nothing",
         .text = &from},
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
                      : from           ? given->module
                                       : module_of_run(rules, training.folder);
    if (!training.module) {
        error_set(&error, "%s has no evaluation named '%.40s'", rules->name, name);
        return job_misused(job, &error);
    }
    if (from && given->module != training.module &&
        given->module->evaluator != training.module->evaluator->ancestor)
        return job_misused(job, &(Error){"--from names weights of another kind than --eval"});
    training.evaluator = training.module->evaluator;
    training.force = session->force;
    plan->games = probcut && plan->games < 0 ? PROBCUT_GAMES : plan->games;
    complete_plan(plan, &training.module->training);
    training.setup = session->game.setup;
    training.setup.width = plan->width;
    training.setup.height = plan->height;
    bool done = probcut ? print_pruning(&training, given, &error)
                        : train(&training, (uint64_t)seed, from ? given : NULL, &error);
    return done ? EXIT_DONE : job_failed(&error);
}

const Job train_job = {"train", "", "Learn an evaluation by self-play.", 0, 0, " game rules ", run};
