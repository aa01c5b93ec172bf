#include <math.h>
#include <stdlib.h>

#include "engine/progress.h"
#include "engine/review/review.h"

static const double SMALLEST_MISTAKE = 1;

/* `after` is Black's standing once the move was made; it becomes the standing before. */
static bool judge_turn(const Review *review, int turn, Player *player, int solved_moves,
                       double *after, Error *error)
{
    const Game *whole = &review->record->game;
    Verdict *verdict = &review->verdicts[turn];
    Game game = {0};
    Analysis analysis;
    if (!game_replay(&game, whole, &whole->setup, turn, error))
        return false;
    bool is_final = turn == whole->turn_count;
    Colour mover = is_final ? game_next_mover(&game) : whole->turns[turn].colour;
    bool solves = game.rules->moves_left(game.position) <= solved_moves;
    bool judged =
        player_search(player, &game, mover, solves ? (Limits){.depth = MAX_DEPTH} : player->limits,
                      (Listener){0}, &analysis, error);
    if (judged) {
        Pv best = analysis_best(&analysis, &game);
        double sign = mover == BLACK ? 1 : -1;
        bool agrees = is_final || best.moves[0] == whole->turns[turn].move ||
                      whole->turns[turn].move == MOVE_RESIGN;
        verdict->exact = best.exact;
        verdict->score = (agrees ? best.score : sign * *after) + 0.0;
        verdict->best_score = fmax(best.score, verdict->score) + 0.0;
        /* The search after a move sees further, and may find that it was the best after all. */
        if (!agrees && verdict->score >= best.score)
            text_add(&verdict->best, game_turn_text(whole, turn));
        else
            game_spell(&game, mover, best.moves[0], SPELL_NATIVE, &verdict->best);
        text_truncate(&verdict->best, strcspn(text_string(&verdict->best), "/"));
        *after = sign * verdict->best_score;
    }
    game_free(&game);
    return judged;
}

/* From the end backwards: each search finds the table filled by the ones that follow it. */
bool judge_game(Review *review, Player *player, int solved_moves, Error *error)
{
    const Game *game = &review->record->game;
    review->verdicts = calloc((size_t)game->turn_count + 1, sizeof(Verdict));
    if (!review->verdicts)
        return FAIL_MEMORY(error);
    Progress progress = progress_start("reviewing");
    double standing = 0;
    bool going = true;
    player_new_game(player);
    for (int turn = game->turn_count; going && turn >= game->setup_count; turn--) {
        going = judge_turn(review, turn, player, solved_moves, &standing, error);
        progress_show(&progress,
                      (double)(game->turn_count - turn + 1) /
                          (game->turn_count - game->setup_count + 1),
                      NULL);
    }
    progress_erase();
    return going;
}

void review_free(Review *review)
{
    for (int turn = 0; review->verdicts && turn <= review->record->game.turn_count; turn++)
        text_free(&review->verdicts[turn].best);
    free(review->verdicts);
}

int worst_mistakes(const Review *review, int turns[WORST_MISTAKES])
{
    const Game *game = &review->record->game;
    int count = 0;
    for (int turn = game->setup_count; turn < game->turn_count; turn++) {
        double loss = loss_of(&review->verdicts[turn]);
        if (loss < SMALLEST_MISTAKE ||
            (count == WORST_MISTAKES && loss <= loss_of(&review->verdicts[turns[count - 1]])))
            continue;
        int place = count < WORST_MISTAKES ? count++ : count - 1;
        for (; place && loss_of(&review->verdicts[turns[place - 1]]) < loss; place--)
            turns[place] = turns[place - 1];
        turns[place] = turn;
    }
    return count;
}
