#include "search/study/problems.h"

#include "search/study/line_graph.h"

enum { SOLUTION_MOVES = 5 };

bool is_problem(const Record *record)
{
    const Game *game = &record->game;
    return *record_get(record, PROBLEM_GRADE) ||
           (game->turn_count == game->setup_count && (game->setup_count || game->setup.start[0]));
}

int solution_of(const Record *record)
{
    const Game *game = &record->game;
    return is_problem(record) && game->turn_count > game->setup_count
               ? game->turns[game->setup_count].move
               : MOVE_NONE;
}

/* What an earlier search has left must not help. */
static bool search_afresh(Player *player, const Game *game, Limits limits, Analysis *analysis,
                          Error *error)
{
    searcher_forget(&player->searcher);
    return player_search(player, game, game_next_mover(game), limits, (Listener){0}, analysis,
                         error);
}

/* Leaves no lines unless one move is clearly best. */
static bool find_clear_move(Player *player, const Game *game, Limits limits, Analysis *analysis,
                            Error *error)
{
    const ProblemStyle *style = player_module(player, game->rules)->problems;
    limits.lines = 2;
    if (!search_afresh(player, game, limits, analysis, error))
        return false;
    if (analysis->count < 2 || analysis->lines[0].moves[0] < 0 ||
        !style->kind_of(game, &analysis->lines[0], &analysis->lines[1]))
        analysis->count = 0;
    return true;
}

/* The grade is one more than the last of the tests that the position fails. */
static bool grade_problem(Player *player, const Game *game, int solution, int *grade, Error *error)
{
    const ProblemStyle *style = player_module(player, game->rules)->problems;
    for (*grade = PROBLEM_GRADES; *grade > 1; --*grade) {
        Analysis analysis;
        Limits limits = style->graders[*grade - 2].limits;
        limits.lines = 2;
        if (!search_afresh(player, game, limits, &analysis, error))
            return false;
        if (analysis.lines[0].moves[0] != solution ||
            (analysis.count > 1 &&
             analysis.lines[0].score - analysis.lines[1].score < style->graders[*grade - 2].margin))
            break;
    }
    return true;
}

static bool write_problem(const Game *position, const Pv *best, const char *kind, int grade,
                          Record *problem, Error *error)
{
    Game *game = &problem->game;
    Colour mover = game_next_mover(position);
    bool going =
        game_copy(game, position, error) && game_play_move(game, mover, first_move(best), error);
    for (int ply = 1; going && ply < min_int(best->length, SOLUTION_MOVES); ply++)
        if (!game_play_move(game, (Colour)((mover + (unsigned)ply) % 2), best->moves[ply], NULL))
            break;
    tree_printf(&problem->tree, 0, PROBLEM_GRADE, "%d", grade);
    tree_set(&problem->tree, 0, PROBLEM_KIND, kind);
    tree_printf(&problem->tree, 0, "C", "%s to play: %s, grade %d.", colour_name(mover), kind,
                grade);
    return going && record_complete(problem, error);
}

/* The cheap tests come first. */
static bool try_position(ProblemFinder *finder, const Game *position, Record *problem, Error *error)
{
    const SearchModule *module = player_module(finder->player, position->rules);
    const ProblemStyle *style = module->problems;
    Analysis analysis;
    int grade;
    if (!find_clear_move(finder->player, position, style->find, &analysis, error))
        return false;
    if (!analysis.count)
        return true;
    int solution = analysis.lines[0].moves[0];
    if (!grade_problem(finder->player, position, solution, &grade, error))
        return false;
    if (finder->wanted[grade - 1] <= 0)
        return true;
    bool is_solvable =
        position->rules->moves_left(position->position) <= module->review.solved_moves;
    if (!find_clear_move(finder->player, position,
                         is_solvable ? (Limits){.depth = MAX_DEPTH} : style->check, &analysis,
                         error))
        return false;
    if (!analysis.count || analysis.lines[0].moves[0] != solution)
        return true;
    finder->wanted[grade - 1]--;
    return write_problem(position, &analysis.lines[0],
                         style->kind_of(position, &analysis.lines[0], &analysis.lines[1]), grade,
                         problem, error);
}

bool find_problem(ProblemFinder *finder, const Game *game, Record *problem, Error *error)
{
    const ProblemStyle *style = player_module(finder->player, game->rules)->problems;
    if (!style)
        return FAIL(error, "this evaluator makes no problems for %s", game->rules->name);
    Analysis glance;
    Game position = {0};
    bool going = find_clear_move(finder->player, game, style->glance, &glance, error) &&
                 (!glance.count ||
                  style->set_up(game, &glance.lines[0], &glance.lines[1], &position, error)) &&
                 (!position.rules || try_position(finder, &position, problem, error));
    game_free(&position);
    return going;
}

bool judge_attempt(Player *player, const Game *after, int solution, Attempt *attempt, Error *error)
{
    Reviewer reviewer = reviewer_for(player, after->rules, -1);
    int turn = after->turn_count - 1;
    Verdict later;
    Game before = {0};
    bool judged = judge_turn(&reviewer, after, turn + 1, NULL, &later, error) &&
                  judge_turn(&reviewer, after, turn, &later, &attempt->verdict, error) &&
                  game_replay(&before, after, &after->setup, turn, error);
    if (judged) {
        attempt->is_right =
            solution == MOVE_NONE
                ? !is_mistake(&attempt->verdict)
                : key_of_move(&before, solution) == key_of_move(&before, after->turns[turn].move);
        attempt->refutation = game_is_over(after) ? (Pv){0} : later.best;
    }
    game_free(&before);
    return judged;
}
