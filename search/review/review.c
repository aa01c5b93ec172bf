#include "search/review/review.h"

#include <math.h>
#include <stdlib.h>

/* A mistake loses this much of the score, or of the winning chance. */
static const double SMALLEST_MISTAKE = 1, SMALLEST_MISTAKE_IN_CHANCE = 0.1;
/* A move and the best reply to it may differ by this much in their winning chances. */
static const double LARGEST_DISAGREEMENT = 0.05;
static const double SURPRISE =
    3; /* A later finding that differs by this much calls for another look. */
enum { CLOSER_PLIES = 4, CLOSER_TIMES = 3, CHECKED_BEYOND_SOLVED = 4 };

typedef struct {
    Colour mover;
    int move, choice;
} Played;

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

/* A line with no choice stands for the usual one, whichever that is. */
static const Pv *find_line(const Analysis *analysis, Played played)
{
    for (const Pv *line = analysis->lines; line < analysis->lines + analysis->count; line++)
        if (line->moves[0] == played.move && (!line->choice || line->choice == played.choice))
            return line;
    return NULL;
}

/* What the next position's verdict makes this move worth. */
static Pv in_hindsight(const Verdict *later, Played played)
{
    bool same = later->mover == played.mover;
    return (Pv){.moves = {played.move},
                .length = 1,
                .depth = later->best.depth,
                .score = same ? later->best_score : -later->best_score,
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

/* `line` is what the played move is worth. */
static void weigh(const Game *game, Played played, Pv best, Pv line, Verdict *verdict)
{
    bool is_move = played.move != MOVE_NONE && played.move != MOVE_RESIGN;
    bool is_image = played.move != best.moves[0] &&
                    are_images(game, verdict->mover, played.move, best.moves[0]);
    /* Whoever ends the game with a win has made no mistake, whatever more was to be had. */
    if (played.move == MOVE_GROUND && line.exact && line.score > 0)
        best = line;
    if (is_move && (is_image || (line.score >= best.score &&
                                 line.chance >= best.chance - LARGEST_DISAGREEMENT))) {
        best = line = line.score >= best.score ? line : best;
        best.length = best.moves[0] == played.move ? best.length : 1;
        best.moves[0] = played.move;
        best.choice = max_int(played.choice, 0);
    }
    line = is_move ? line : best;
    verdict->best = best;
    verdict->best_score = best.score + 0.0;
    verdict->score = fmin(line.score, best.score) + 0.0;
    verdict->best_chance = best.chance;
    verdict->chance = fmin(line.chance, best.chance);
    verdict->exact = best.exact && line.exact;
}

/* The played move and the best one are scored by one search. Only a move that no search lists, such
 * as grounding too early, takes its score from what followed. */
static void weigh_by_search(const Game *game, Played played, const Analysis *analysis,
                            const Verdict *later, Verdict *verdict)
{
    Pv best = analysis_best(analysis, game);
    const Pv *found = find_line(analysis, played);
    weigh(game, played, best, found ? *found : later ? in_hindsight(later, played) : best, verdict);
}

/* The search after a move sees further than the one before it, so it has the last word. */
static void weigh_in_hindsight(const Game *game, Played played, const Analysis *analysis,
                               const Verdict *later, Verdict *verdict)
{
    Pv line = in_hindsight(later, played), best = verdict->best;
    if (best.moves[0] == played.move) {
        best = line;
        for (int i = analysis->count - 1; i >= 0; i--)
            if (!are_images(game, verdict->mover, played.move, analysis->lines[i].moves[0]))
                best = analysis->lines[i];
    }
    weigh(game, played, best, line, verdict);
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

uint8_t *losses_of_stones(const Game *game, const Analysis *analysis)
{
    int area = game->setup.width * game->setup.height;
    uint8_t *losses = analysis->has_losses ? calloc((size_t)area, 1) : NULL;
    for (int number = 0; losses && number < area; number++) {
        Cell cell = game_cell(game, number);
        if (cell.has_stone && !(cell.in_base && cell.base != cell.stone))
            losses[number] = analysis->losses[cell.stone][number];
    }
    return losses;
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

static bool judge_position(const Reviewer *reviewer, const Game *game, Played played, int symmetry,
                           const Verdict *later, Verdict *verdict, Error *error)
{
    int moves_left = game->rules->moves_left(game->position);
    SearchRequest request = {game, verdict->mover, reviewer->evaluation,
                             moves_left <= reviewer->solved_moves ? (Limits){.depth = MAX_DEPTH}
                                                                  : reviewer->limits,
                             reviewer->listener};
    request.limits.lines = reviewer->evaluation->module->review.candidates;
    request.limits.has_also = played.move >= 0 && played.choice != UNKNOWN_CHOICE;
    request.limits.also = with_choice(played.move, max_int(played.choice, 0));
    request.limits.symmetry = symmetry;
    request.limits.wants_losses = reviewer->wants_losses;
    Analysis first, second;
    if (!searcher_search(reviewer->searcher, &request, &first, error))
        return false;
    weigh_by_search(game, played, &first, later, verdict);

    bool is_surprised = later && played.move >= 0 &&
                        fabs(in_hindsight(later, played).score - verdict->score) >= SURPRISE;
    if (!verdict->exact && (is_mistake(verdict) || is_surprised)) {
        request.limits = look_closer(reviewer, request.limits, moves_left);
        if (!searcher_search(reviewer->searcher, &request, &second, error))
            return false;
        weigh_by_search(game, played, &second, later, verdict);
    }
    if (later && played.move >= 0 && !verdict->exact &&
        fabs(in_hindsight(later, played).chance - verdict->chance) > LARGEST_DISAGREEMENT)
        weigh_in_hindsight(game, played, &first, later, verdict);
    if (first.count)
        list_candidates(game, played.move, &first, verdict);
    verdict->losses = losses_of_stones(game, &first);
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
    Played played = {verdict->mover, is_final ? MOVE_NONE : whole->turns[turn].move, 0};
    if (played.move >= 0 && game.rules->choice_in)
        played.choice = game.rules->choice_in(game.position, played.mover, played.move,
                                              game_turn_text(whole, turn));
    bool judged = judge_position(reviewer, &game, played, orientation ? orientation(whole) : 0,
                                 later, verdict, error);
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
    return loss_of(verdict) >= SMALLEST_MISTAKE ||
           verdict->best_chance - verdict->chance >= SMALLEST_MISTAKE_IN_CHANCE;
}

int worst_mistakes(const Review *review, int turns[WORST_MISTAKES])
{
    const Game *game = &review->record->game;
    const Verdict *verdicts = review->verdicts;
    int count = 0;
    for (int turn = game->setup_count; turn < game->turn_count; turn++) {
        double gravity = gravity_of(&verdicts[turn]);
        if (!is_mistake(&verdicts[turn]) || !is_judged(review, turn) ||
            (count == WORST_MISTAKES && gravity <= gravity_of(&verdicts[turns[count - 1]])))
            continue;
        int place = count < WORST_MISTAKES ? count++ : count - 1;
        for (; place && gravity_of(&verdicts[turns[place - 1]]) < gravity; place--)
            turns[place] = turns[place - 1];
        turns[place] = turn;
    }
    return count;
}
