/* Measures the network alone against the solver, on windows from games that no training has seen.
 */
#include "engine/dots/connection.h"
#include "engine/progress.h"
#include "support/system.h"

enum { WINDOWS_A_GAME = 300, SHORT_WIN = 2, PLAY_BUDGET = 50 * SOLVER_BUDGET };

typedef struct {
    int asked, chosen, won;
} Marks;

typedef struct {
    ConnectionSolver solver;
    const ConnectionWeights *weights;
    int positions; /* Of each kind, for both roles together. */
    /* By role. In a critical position some moves lose. */
    Marks any[2], critical[2];
    int starts, unsolved, won_in_theory, won_in_play;
} Exam;

static int count_winning_moves(Exam *exam, const Window *window, Role mover)
{
    uint64_t winning;
    exam->solver.budget = SOLVER_BUDGET;
    return count_bits(find_winning_moves(&exam->solver, window, mover, &winning) ? winning
                                                                                 : window->free);
}

/* Of the moves that upset the winner's present plan, the one that leaves it fewest ways to win. */
static int most_testing_move(Exam *exam, const Window *window, Role loser)
{
    exam->solver.budget = PLAY_BUDGET;
    uint64_t plan = solve_connection(&exam->solver, window, other_role(loser)).carrier;
    int best = lowest_bit(window->free), fewest = WINDOW_CELLS;
    while (plan && fewest > 1) {
        int cell = pop_bit(&plan);
        Window after = window_play(*window, loser, cell);
        int ways = count_winning_moves(exam, &after, other_role(loser));
        if (ways < fewest) {
            fewest = ways;
            best = cell;
        }
    }
    return best;
}

static Window network_moves(const Exam *exam, Window window, Role mover)
{
    return window_play(window, mover, judge_connection(exam->weights, &window, mover).best);
}

/* A perfect opponent wins after any slip, so the game need not go on past one. A move that
 * cannot be proved to win counts as a slip. */
static bool wins_against_solver(Exam *exam, Window window, Role role)
{
    while (window_winner(&window) == NOBODY) {
        window = network_moves(exam, window, role);
        exam->solver.budget = PLAY_BUDGET;
        if (solve_connection(&exam->solver, &window, other_role(role)).winner != role)
            return false;
        if (window_winner(&window) == NOBODY)
            window = window_play(window, other_role(role),
                                 most_testing_move(exam, &window, other_role(role)));
    }
    return window_winner(&window) == role;
}

static Role play_against_itself(const Exam *exam, Window window)
{
    for (Role mover = CONNECTOR; window_winner(&window) == NOBODY; mover = other_role(mover))
        window = network_moves(exam, window, mover);
    return window_winner(&window);
}

static bool has_room(const Exam *exam, const Marks *marks)
{
    return 2 * marks->asked < exam->positions;
}

static void mark(const Exam *exam, Marks *marks, bool chosen, bool won)
{
    if (has_room(exam, marks))
        *marks = (Marks){marks->asked + 1, marks->chosen + chosen, marks->won + won};
}

static void ask(Exam *exam, const Window *window, Role role, uint64_t winning)
{
    bool critical = winning != window->free;
    bool wanted =
        has_room(exam, &exam->any[role]) || (critical && has_room(exam, &exam->critical[role]));
    if (!winning || !wanted || wins_within(window, role, SHORT_WIN))
        return;
    bool chosen = winning & bit_at(judge_connection(exam->weights, window, role).best);
    bool won = wins_against_solver(exam, *window, role);
    mark(exam, &exam->any[role], chosen, won);
    if (critical)
        mark(exam, &exam->critical[role], chosen, won);
}

static void examine(Exam *exam, const Window *window)
{
    uint64_t winning[2];
    exam->solver.budget = SOLVER_BUDGET;
    exam->starts++;
    if (!find_winning_moves(&exam->solver, window, CONNECTOR, &winning[CONNECTOR]) ||
        !find_winning_moves(&exam->solver, window, BLOCKER, &winning[BLOCKER])) {
        exam->unsolved++;
        return;
    }
    exam->won_in_theory += winning[CONNECTOR] != 0;
    exam->won_in_play += play_against_itself(exam, *window) == CONNECTOR;
    for (Role role = CONNECTOR; role <= BLOCKER; role++)
        ask(exam, window, role, winning[role]);
}

static void print_marks(const char *kind, const Marks marks[2])
{
    for (Role role = CONNECTOR; role <= BLOCKER; role++)
        printf("%s, %s: %d positions, %.1f%% winning moves, %.1f%% won against the solver\n", kind,
               role == CONNECTOR ? "connector" : "blocker", marks[role].asked,
               100.0 * marks[role].chosen / marks[role].asked,
               100.0 * marks[role].won / marks[role].asked);
}

static void print_results(const Exam *exam)
{
    double solved = exam->starts - exam->unsolved;
    print_marks("won in three moves or more", exam->any);
    print_marks("and some moves lose", exam->critical);
    printf("%d starts, %d too hard to solve: the connector wins %.1f%% against the learned "
           "blocker, and %.1f%% in theory\n",
           exam->starts, exam->unsolved, 100 * exam->won_in_play / solved,
           100 * exam->won_in_theory / solved);
}

bool test_connection(const ConnectionWeights *weights, int positions, uint64_t seed, Error *error)
{
    Exam *exam = system_allocate(sizeof *exam);
    if (!exam)
        return FAIL_MEMORY(error);
    exam->weights = weights;
    exam->positions = positions;
    Dealer dealer = {.seed = seed, .per_game = WINDOWS_A_GAME};
    Progress progress = progress_start("testing");
    bool going = true;
    for (int asked = 0; going && 2 * asked < positions;) {
        Window window;
        going = deal_window(&dealer, &window, error);
        if (going)
            examine(exam, &window);
        asked = min_int(exam->critical[CONNECTOR].asked, exam->critical[BLOCKER].asked);
        progress_show(&progress, 2.0 * asked / positions, NULL);
    }
    progress_erase();
    if (going)
        print_results(exam);
    dealer_free(&dealer);
    system_release(exam, sizeof *exam);
    return going;
}
