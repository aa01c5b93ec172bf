/* Self-play for the connection game. In the first round the connector learns against random moves,
 * in the second the blocker against it, and so on by turns, each game against a past version. The
 * learner searches with the solver, whose winning moves are the targets. The folder holds:
 *
 *   checkpoint        the run's seed and rounds, and the network as it is trained
 *   round-N.weights   the network after each round; last.weights is the newest
 *   samples-N         each round's solved positions
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "search/dots/connection/connection.h"
#include "support/io/files.h"
#include "support/system.h"

static const StoredKind STATE_KIND = {"dots-connection-state", 1, NULL};
static const StoredKind SAMPLES_KIND = {"dots-connection-samples", 1, NULL};

enum { WINDOWS_A_GAME = 1500, PAST_VERSIONS = 4, TRAINING_BUDGET = 3000 };

/* Most positions have the same winner whoever moves, and teach little: so many of those are kept.
 */
static const float DULL_STARTS = 0.05F, DULL_SAMPLES = 0.3F;

typedef struct {
    _Alignas(64) uint64_t seed;
    int32_t rounds_done, unused;
    ConnectionState state;
} Checkpoint;

typedef struct {
    Checkpoint checkpoint;
    ConnectionSolver solver;
    const ConnectionTraining *config;
    FILE *lock;
    Text path, samples;
    Random random;
    Stored opponents[PAST_VERSIONS];
} Run;

static const char *path_of(Run *run, const char *format, int round)
{
    text_clear(&run->path);
    text_printf(&run->path, "%s/", run->config->folder);
    text_printf(&run->path, format, round);
    return text_string(&run->path);
}

static int draw_cell(const Opinion *opinion, uint64_t cells, Random *random)
{
    float total = 0;
    for (uint64_t rest = cells; rest;)
        total += opinion->chances[pop_bit(&rest)];
    int cell = lowest_bit(cells);
    for (float left = total * random_unit(random); cells && left >= 0;)
        left -= opinion->chances[cell = pop_bit(&cells)];
    return cell;
}

static bool move_matters(const ConnectionSample *sample)
{
    return sample->winning && sample->winning != sample->window.free;
}

/* Its favourites among the moves that win. False if the game is lost, or too hard to solve. */
static bool learner_moves(Run *run, Window *window, Role role)
{
    ConnectionSample sample = {*window, 0, role, 0};
    run->solver.budget = TRAINING_BUDGET;
    if (!find_winning_moves(&run->solver, window, role, &sample.winning))
        return false;
    if (move_matters(&sample) || random_unit(&run->random) < DULL_SAMPLES)
        text_append(&run->samples, &sample, sizeof sample);
    if (!sample.winning)
        return false;
    Opinion opinion = judge_connection(&run->checkpoint.state.weights, window, role);
    *window = window_play(*window, role, draw_cell(&opinion, sample.winning, &run->random));
    return true;
}

/* `opponent` is NULL for random moves. */
static void play_game(Run *run, Window window, Role learner, const ConnectionWeights *opponent)
{
    for (Role mover = (Role)random_below(&run->random, 2); window_winner(&window) == NOBODY;
         mover = other_role(mover)) {
        if (mover == learner) {
            if (!learner_moves(run, &window, mover))
                return;
        } else if (opponent) {
            Opinion opinion = judge_connection(opponent, &window, mover);
            window = window_play(window, mover, draw_cell(&opinion, window.free, &run->random));
        } else {
            window = window_play(window, mover, random_cell(window.free, &run->random));
        }
    }
}

static bool is_worth_playing(Run *run, const Window *window)
{
    run->solver.budget = TRAINING_BUDGET;
    return random_unit(&run->random) < DULL_STARTS ||
           (solve_connection(&run->solver, window, BLOCKER).winner == BLOCKER &&
            solve_connection(&run->solver, window, CONNECTOR).winner == CONNECTOR);
}

static bool play_round(Run *run, int round, Error *error)
{
    WindowSampler sampler = {.seed = random_next(&run->random), .per_game = WINDOWS_A_GAME};

    size_t first = run->samples.length;
    bool going = true;
    for (int i = 0; going && round > 1 && i < PAST_VERSIONS; i++) {
        int past = i ? 1 + random_below(&run->random, round - 1) : round - 1;
        going = load_connection_weights(&run->opponents[i], path_of(run, "round-%d.weights", past),
                                        error);
    }
    for (int played = 0; going && played < run->config->games;) {
        Window window;
        going = sample_window(&sampler, &window, error);
        if (going && is_worth_playing(run, &window))
            play_game(run, window, round % 2 ? CONNECTOR : BLOCKER,
                      run->opponents[played++ % PAST_VERSIONS].payload);
        progress_report(run->config->progress, "self-play", (double)played / run->config->games);
    }
    sampler_free(&sampler);
    return going && (!run->samples.failed || FAIL_MEMORY(error)) &&
           stored_write(path_of(run, "samples-%d", round), &SAMPLES_KIND,
                        text_string(&run->samples) + first, run->samples.length - first, error);
}

/* Of the new positions in which the move matters, the share where the network's choice wins. */
static double share_right(const Run *run, size_t first)
{
    const ConnectionSample *samples = (const void *)run->samples.data;
    int asked = 0, right = 0;
    for (size_t i = first; i < run->samples.length / sizeof *samples; i += 8) {
        const ConnectionSample *sample = &samples[i];
        if (!move_matters(sample))
            continue;
        Opinion opinion =
            judge_connection(&run->checkpoint.state.weights, &sample->window, (Role)sample->mover);
        asked++;
        right += (sample->winning & bit_at(opinion.best)) != 0;
    }
    return (double)right / max_int(asked, 1);
}

/* The checkpoint goes last: until it is there, the round counts as not played. */
static bool save_round(Run *run, int round, Error *error)
{
    const ConnectionWeights *weights = &run->checkpoint.state.weights;
    run->checkpoint.rounds_done = round;
    return stored_write(path_of(run, "round-%d.weights", round), &CONNECTION_KIND, weights,
                        sizeof *weights, error) &&
           stored_write(path_of(run, "last.weights", round), &CONNECTION_KIND, weights,
                        sizeof *weights, error) &&
           stored_write(path_of(run, "checkpoint", round), &STATE_KIND, &run->checkpoint,
                        sizeof run->checkpoint, error);
}

/* Training draws on all rounds so far, so that learning one role does not wear away the other. */
static bool run_round(Run *run, int round, Error *error)
{
    double started = system_seconds();
    size_t known = run->samples.length / sizeof(ConnectionSample);
    run->random = random_stream(run->checkpoint.seed, (uint64_t)round);
    memset(&run->solver, 0, sizeof run->solver);
    if (!play_round(run, round, error))
        return false;
    size_t count = run->samples.length / sizeof(ConnectionSample);
    double right = share_right(run, known);

    TrainingPass pass = {run->samples.data,
                         count,
                         count ? run->config->epochs * (double)(count - known) / (double)count : 0,
                         fmin(1, 1.5 * (run->config->rounds - round + 0.5) / run->config->rounds),
                         random_next(&run->random),
                         run->config->progress,
                         NULL};
    if (!learn_connections(&run->checkpoint.state, &pass))
        return FAIL_MEMORY(error);
    char line[160];
    snprintf(line, sizeof line,
             "round %d, %s: %zu new positions, %.1f%% right before learning them, %.0f s", round,
             round % 2 ? "connector" : "blocker", count - known, 100 * right,
             system_seconds() - started);
    run->config->log(line);
    return save_round(run, round, error);
}

static bool is_sound(const ConnectionSample *sample)
{
    const Window *window = &sample->window;
    return sample->mover < NOBODY && !((window->own | window->free) & ~WHOLE_WINDOW) &&
           !((window->ends[0] | window->ends[1]) & ~window->own) &&
           !(sample->winning & ~window->free);
}

static bool load_samples(Run *run, int round, Error *error)
{
    Stored stored;
    if (!stored_read(&stored, path_of(run, "samples-%d", round), &SAMPLES_KIND, error))
        return false;
    const ConnectionSample *samples = stored.payload;
    bool sound = stored.size % sizeof *samples == 0;
    for (size_t i = 0; sound && i < stored.size / sizeof *samples; i++)
        sound = is_sound(&samples[i]);
    text_append(&run->samples, samples, stored.size);
    stored_free(&stored);
    return sound || FAIL(error, "%.300s: damaged: these are no samples", text_string(&run->path));
}

static bool open_run(Run *run, Error *error)
{
    if (!(run->lock = lock_run_folder(run->config->folder, false, error)))
        return false;
    const char *path = path_of(run, "checkpoint", 0);
    if (system_path_kind(path) == PATH_MISSING) {
        run->checkpoint.seed = run->config->seed;
        start_connection_state(&run->checkpoint.state, run->config->seed);
        return true;
    }
    Stored stored;
    if (!stored_read(&stored, path, &STATE_KIND, error))
        return false;
    if (stored.size == sizeof run->checkpoint)
        memcpy(&run->checkpoint, stored.payload, stored.size);
    stored_free(&stored);
    bool going = run->checkpoint.rounds_done > 0 ||
                 FAIL(error, "%.300s: damaged: it is no checkpoint", path);
    for (int round = 1; going && round <= run->checkpoint.rounds_done; round++)
        going = load_samples(run, round, error);
    return going;
}

bool train_connection(const ConnectionTraining *config, Error *error)
{
    Run *run = system_allocate(sizeof *run);
    if (!run)
        return FAIL_MEMORY(error);
    run->config = config;
    bool going = open_run(run, error);
    while (going && run->checkpoint.rounds_done < config->rounds)
        going = run_round(run, run->checkpoint.rounds_done + 1, error);
    for (int i = 0; i < PAST_VERSIONS; i++)
        stored_free(&run->opponents[i]);
    file_close(run->lock);
    text_free(&run->path);
    text_free(&run->samples);
    system_release(run, sizeof *run);
    return going;
}
