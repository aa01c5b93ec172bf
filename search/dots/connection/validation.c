/* Measures the network alone against the solver, on windows from games that no training has seen.
 */
#include "search/dots/connection/connection.h"
#include "support/system.h"

enum { WINDOWS_A_GAME = 300, SHORT_WIN = 2, PLAY_BUDGET = 50 * SOLVER_BUDGET };

typedef struct {
    int asked, chosen, won;
} Tally;

typedef struct {
    ConnectionSolver solver;
    const ConnectionWeights *weights;
    int positions; /* Of each kind, for both roles together. */
    /* By role. In a critical position some moves lose. */
    Tally any[2], critical[2];
    int starts, unsolved, won_in_theory, won_in_play;
} Validation;

static int count_winning_moves(Validation *validation, const Window *window, Role mover)
{
    uint64_t winning;
    validation->solver.budget = SOLVER_BUDGET;
    return count_bits(
        find_winning_moves(&validation->solver, window, mover, &winning) ? winning : window->free);
}

/* Of the moves that upset the winner's present plan, the one that leaves it fewest ways to win. */
static int most_testing_move(Validation *validation, const Window *window, Role loser)
{
    validation->solver.budget = PLAY_BUDGET;
    uint64_t plan = solve_connection(&validation->solver, window, other_role(loser)).carrier;
    int best = lowest_bit(window->free), fewest = WINDOW_CELLS;
    while (plan && fewest > 1) {
        int cell = pop_bit(&plan);
        Window after = window_play(*window, loser, cell);
        int ways = count_winning_moves(validation, &after, other_role(loser));
        if (ways < fewest) {
            fewest = ways;
            best = cell;
        }
    }
    return best;
}

static Window network_moves(const Validation *validation, Window window, Role mover)
{
    return window_play(window, mover, judge_connection(validation->weights, &window, mover).best);
}

/* A perfect opponent wins after any slip, so the game need not go on past one. A move that
 * cannot be proved to win counts as a slip. */
static bool wins_against_solver(Validation *validation, Window window, Role role)
{
    while (window_winner(&window) == NOBODY) {
        window = network_moves(validation, window, role);
        validation->solver.budget = PLAY_BUDGET;
        if (solve_connection(&validation->solver, &window, other_role(role)).winner != role)
            return false;
        if (window_winner(&window) == NOBODY)
            window = window_play(window, other_role(role),
                                 most_testing_move(validation, &window, other_role(role)));
    }
    return window_winner(&window) == role;
}

static Role play_against_itself(const Validation *validation, Window window)
{
    for (Role mover = CONNECTOR; window_winner(&window) == NOBODY; mover = other_role(mover))
        window = network_moves(validation, window, mover);
    return window_winner(&window);
}

static bool has_room(const Validation *validation, const Tally *marks)
{
    return 2 * marks->asked < validation->positions;
}

static void mark(const Validation *validation, Tally *marks, bool chosen, bool won)
{
    if (has_room(validation, marks))
        *marks = (Tally){marks->asked + 1, marks->chosen + chosen, marks->won + won};
}

static void ask(Validation *validation, const Window *window, Role role, uint64_t winning)
{
    bool critical = winning != window->free;
    bool wanted = has_room(validation, &validation->any[role]) ||
                  (critical && has_room(validation, &validation->critical[role]));
    if (!winning || !wanted || wins_within(window, role, SHORT_WIN))
        return;
    bool chosen = winning & bit_at(judge_connection(validation->weights, window, role).best);
    bool won = wins_against_solver(validation, *window, role);
    mark(validation, &validation->any[role], chosen, won);
    if (critical)
        mark(validation, &validation->critical[role], chosen, won);
}

static void validate_window(Validation *validation, const Window *window)
{
    uint64_t winning[2];
    validation->solver.budget = SOLVER_BUDGET;
    validation->starts++;
    if (!find_winning_moves(&validation->solver, window, CONNECTOR, &winning[CONNECTOR]) ||
        !find_winning_moves(&validation->solver, window, BLOCKER, &winning[BLOCKER])) {
        validation->unsolved++;
        return;
    }
    validation->won_in_theory += winning[CONNECTOR] != 0;
    validation->won_in_play += play_against_itself(validation, *window) == CONNECTOR;
    for (Role role = CONNECTOR; role <= BLOCKER; role++)
        ask(validation, window, role, winning[role]);
}

static void add_tallies(const char *kind, const Tally marks[2], Text *out)
{
    for (Role role = CONNECTOR; role <= BLOCKER; role++)
        text_printf(out,
                    "%s, %s: %d positions, %.1f%% winning moves, %.1f%% won against the solver\n",
                    kind, role == CONNECTOR ? "connector" : "blocker", marks[role].asked,
                    100.0 * marks[role].chosen / marks[role].asked,
                    100.0 * marks[role].won / marks[role].asked);
}

static void add_results(const Validation *validation, Text *out)
{
    double solved = validation->starts - validation->unsolved;
    add_tallies("won in three moves or more", validation->any, out);
    add_tallies("and some moves lose", validation->critical, out);
    text_printf(out,
                "%d starts, %d too hard to solve: the connector wins %.1f%% against the learned "
                "blocker, and %.1f%% in theory\n",
                validation->starts, validation->unsolved, 100 * validation->won_in_play / solved,
                100 * validation->won_in_theory / solved);
}

bool test_connection(const ConnectionWeights *weights, int positions, uint64_t seed,
                     ProgressListener progress, Text *report, Error *error)
{
    Validation *validation = system_allocate(sizeof *validation);
    if (!validation)
        return FAIL_MEMORY(error);
    validation->weights = weights;
    validation->positions = positions;
    WindowSampler sampler = {.seed = seed, .per_game = WINDOWS_A_GAME};

    bool going = true;
    for (int asked = 0; going && 2 * asked < positions;) {
        Window window;
        going = sample_window(&sampler, &window, error);
        if (going)
            validate_window(validation, &window);
        asked = min_int(validation->critical[CONNECTOR].asked, validation->critical[BLOCKER].asked);
        progress_report(progress, "testing", 2.0 * asked / positions);
    }

    if (going)
        add_results(validation, report);
    sampler_free(&sampler);
    system_release(validation, sizeof *validation);
    return going;
}

void trace_connection(const ConnectionWeights *weights, const Window *window, Role mover, Text *out)
{
    Activations activations;
    draw_planes(window, mover, &activations);
    run_connection_network(weights, &activations);
    for (int plane = 0; plane < PLANES; plane++)
        for (int number = 0; number < WINDOW_CELLS; number++)
            text_printf(out, "%.9g ", activations.planes[framed(number)][plane]);
    for (int number = 0; number < WINDOW_CELLS; number++)
        text_printf(out, "%.9g ", activations.logits[number]);
    text_printf(out, "%.9g\n", activations.win_logit);
}
