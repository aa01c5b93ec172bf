#include "search/review/review.h"

#include <math.h>
#include <stdlib.h>

static const double SMALLEST_MISTAKE = 1;
static const double SURPRISE =
    3; /* A later finding that differs by this much calls for another look. */
enum { CLOSER_PLIES = 4, CLOSER_TIMES = 3, CHECKED_BEYOND_SOLVED = 4 };

Reviewer reviewer_for(Player *player, const Rules *rules, int solved_moves)
{
    const Evaluation *evaluation = player_evaluation(player, rules);
    int usual = evaluation->module->review.solved_moves;
    bool is_usual = solved_moves < 0 && !has_limit(player->limits);
    solved_moves = solved_moves < 0 || !usual ? usual : solved_moves;
    return (Reviewer){&player->searcher,
                      evaluation,
                      limits_or(player->limits, evaluation->module->review.limits),
                      solved_moves,
                      solved_moves + (usual && is_usual ? CHECKED_BEYOND_SOLVED : 0),
                      .wants_losses = false};
}

static const Pv *find_line(const Analysis *analysis, int move)
{
    for (int i = 0; i < analysis->count; i++)
        if (analysis->lines[i].moves[0] == move)
            return &analysis->lines[i];
    return NULL;
}

/* What the next position's verdict makes this move worth. */
static Pv in_hindsight(const Verdict *later, Colour mover)
{
    bool same = later->mover == mover;
    return (Pv){.score = same ? later->best_score : -later->best_score,
                .exact = later->exact,
                .chance = same ? later->best_chance : 1 - later->best_chance};
}

static bool are_images(const Game *game, Colour mover, int move, int other)
{
    const Rules *rules = game->rules;
    return move == other || (move >= 0 && other >= 0 &&
                             rules->key_after(game->position, mover, move) ==
                                 rules->key_after(game->position, mover, other));
}

/* The played move and the best one are scored by one search. Only a move that no search lists, such
 * as grounding too early, takes its score from what followed. */
static void weigh(const Game *game, int played, const Analysis *analysis, const Verdict *later,
                  Verdict *verdict)
{
    Pv best = analysis_best(analysis, game);
    const Pv *found = find_line(analysis, played);
    Pv line = found                            ? *found
              : later && played != MOVE_RESIGN ? in_hindsight(later, verdict->mover)
                                               : best;
    bool is_best =
        played != MOVE_NONE && played != MOVE_RESIGN &&
        (line.score >= best.score || are_images(game, verdict->mover, played, best.moves[0]));
    if (is_best && found && line.score >= best.score) {
        best = line;
    } else if (is_best) {
        best = line = line.score > best.score ? line : best;
        best.moves[0] = played;
        best.length = 1;
    }
    verdict->best = best;
    verdict->best_score = best.score + 0.0;
    verdict->score = (played == MOVE_NONE ? best.score : line.score) + 0.0;
    verdict->best_chance = best.chance;
    verdict->chance = played == MOVE_NONE ? best.chance : fmin(line.chance, best.chance);
    verdict->exact = best.exact && (played == MOVE_NONE || line.exact);
}

static void list_candidate(Verdict *verdict, int move, double score)
{
    int place = 0;
    while (place < verdict->candidate_count && verdict->candidates[place].move != move)
        place++;
    if (place == MAX_LINES || move == MOVE_NONE || move == MOVE_RESIGN)
        return;
    verdict->candidate_count += place == verdict->candidate_count;
    verdict->candidates[place] = (ScoredMove){move, score};
}

/* After a closer look at two moves, the others can be no better than the best. */
static void list_candidates(const Game *game, int played, const Analysis *first, Verdict *verdict)
{
    list_candidate(verdict, verdict->best.moves[0], verdict->best_score);
    for (const Pv *line = first->lines; line < first->lines + first->count; line++)
        list_candidate(verdict, line->moves[0],
                       are_images(game, verdict->mover, line->moves[0], verdict->best.moves[0])
                           ? verdict->best_score
                           : fmin(line->score, verdict->best_score));
    list_candidate(verdict, played, verdict->score);
    for (int i = 1; i < verdict->candidate_count; i++) {
        ScoredMove moved = verdict->candidates[i];
        int place = i;
        for (; place && verdict->candidates[place - 1].score < moved.score; place--)
            verdict->candidates[place] = verdict->candidates[place - 1];
        verdict->candidates[place] = moved;
    }
}

static void keep_losses(const Game *game, const Analysis *analysis, Verdict *verdict)
{
    int area = game->setup.width * game->setup.height;
    verdict->losses = analysis->has_losses ? calloc((size_t)area, 1) : NULL;
    for (int number = 0; verdict->losses && number < area; number++) {
        Cell cell = game_cell(game, number);
        if (cell.has_stone && !(cell.in_base && cell.base != cell.stone))
            verdict->losses[number] = analysis->losses[cell.stone][number];
    }
}

static Limits look_closer(const Reviewer *reviewer, Limits limits, int moves_left)
{
    bool solves = moves_left <= reviewer->checked_moves;
    limits.depth =
        solves ? MAX_DEPTH
        : limits.depth
            ? min_int(limits.depth +
                          (reviewer->evaluation->module->review.solved_moves ? CLOSER_PLIES : 1),
                      MAX_DEPTH)
            : 0;
    limits.nodes *= CLOSER_TIMES;
    limits.seconds *= CLOSER_TIMES;
    limits.lines = 1;
    limits.wants_losses = false;
    return limits;
}

static bool judge_position(const Reviewer *reviewer, const Game *game, int played, int symmetry,
                           const Verdict *later, Verdict *verdict, Error *error)
{
    int moves_left = game->rules->moves_left(game->position);
    SearchRequest request = {game, verdict->mover, reviewer->evaluation,
                             moves_left <= reviewer->solved_moves ? (Limits){.depth = MAX_DEPTH}
                                                                  : reviewer->limits,
                             reviewer->listener};
    request.limits.lines = reviewer->evaluation->module->review.candidates;
    request.limits.has_also = played >= 0;
    request.limits.also = played;
    request.limits.symmetry = symmetry;
    request.limits.wants_losses = reviewer->wants_losses;
    Analysis first, second;
    if (!searcher_search(reviewer->searcher, &request, &first, error))
        return false;
    weigh(game, played, &first, later, verdict);

    bool is_surprised =
        later && played >= 0 &&
        fabs(in_hindsight(later, verdict->mover).score - verdict->score) >= SURPRISE;
    if (!verdict->exact && (is_mistake(verdict) || is_surprised)) {
        request.limits = look_closer(reviewer, request.limits, moves_left);
        if (!searcher_search(reviewer->searcher, &request, &second, error))
            return false;
        weigh(game, played, &second, later, verdict);
    }
    if (first.count)
        list_candidates(game, played, &first, verdict);
    keep_losses(game, &first, verdict);
    return true;
}

bool judge_turn(const Reviewer *reviewer, const Game *whole, int turn, const Verdict *later,
                Verdict *verdict, Error *error)
{
    Game game = {0};
    if (!game_replay(&game, whole, &whole->setup, turn, error))
        return false;
    bool is_final = turn == whole->turn_count;
    int (*orientation)(const Game *game) = reviewer->evaluation->module->review.orientation;
    *verdict = (Verdict){.mover = is_final ? game_next_mover(&game) : whole->turns[turn].colour};
    bool judged = judge_position(reviewer, &game, is_final ? MOVE_NONE : whole->turns[turn].move,
                                 orientation ? orientation(whole) : 0, later, verdict, error);
    game_free(&game);
    return judged;
}

void verdict_free(Verdict *verdict)
{
    free(verdict->losses);
    verdict->losses = NULL;
}

/* From the end backwards: each search finds the table filled by the ones that follow it. */
bool judge_game(Review *review, const Reviewer *reviewer, ProgressListener progress, Error *error)
{
    const Game *game = &review->record->game;
    Verdict *verdicts = review->verdicts = calloc((size_t)game->turn_count + 1, sizeof(Verdict));
    bool going = verdicts || FAIL_MEMORY(error);
    searcher_forget(reviewer->searcher);
    for (int turn = game->turn_count; going && turn >= game->setup_count; turn--) {
        going =
            judge_turn(reviewer, game, turn, turn < game->turn_count ? &verdicts[turn + 1] : NULL,
                       &verdicts[turn], error);
        progress_report(progress, "reviewing",
                        (double)(game->turn_count - turn + 1) /
                            (game->turn_count - game->setup_count + 1));
    }
    return going;
}

void review_free(Review *review)
{
    for (int turn = 0; review->verdicts && turn <= review->record->game.turn_count; turn++)
        verdict_free(&review->verdicts[turn]);
    free(review->verdicts);
    review->verdicts = NULL;
}

bool is_mistake(const Verdict *verdict)
{
    return loss_of(verdict) >= SMALLEST_MISTAKE;
}

int worst_mistakes(const Review *review, int turns[WORST_MISTAKES])
{
    const Game *game = &review->record->game;
    const Verdict *verdicts = review->verdicts;
    int count = 0;
    for (int turn = game->setup_count; turn < game->turn_count; turn++) {
        double gravity = gravity_of(&verdicts[turn]);
        if (!is_mistake(&verdicts[turn]) ||
            (count == WORST_MISTAKES && gravity <= gravity_of(&verdicts[turns[count - 1]])))
            continue;
        int place = count < WORST_MISTAKES ? count++ : count - 1;
        for (; place && gravity_of(&verdicts[turns[place - 1]]) < gravity; place--)
            turns[place] = turns[place - 1];
        turns[place] = turn;
    }
    return count;
}
