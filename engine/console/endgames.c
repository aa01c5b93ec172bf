/* Dealt endgames, which are played to the end against a perfect defence. */
#include <stdlib.h>

#include "engine/console/console.h"
#include "search/study/endgame_puzzle.h"
#include "support/parse.h"

enum { FEWEST_EMPTIES = 2, MOST_EMPTIES = 24 };

typedef struct {
    const Rules *rules;
    int empties;
    bool is_still_won;
    Random random;
} Endgames;

static bool deal(Console *console, Error *error)
{
    Endgames *endgames = console->exercise.state;
    Game game = {0};
    bool dealt = deal_endgame(&game, endgames->rules, endgames->empties, &console->session->player,
                              &endgames->random, error);
    if (dealt) {
        session_adopt(console->session, &game);
        console->person = game_next_mover(&console->session->game);
        endgames->is_still_won = true;
        show_board(console, NULL);
        printf("Puzzle %d: %s to play and win, with %d empty squares. Type a move, next or stop.\n",
               ++console->exercise.asked, colour_name(console->person), endgames->empties);
    }
    game_free(&game);
    return dealt;
}

static bool judge(Console *console, int turn, Verdict *verdict, Text *best, Error *error)
{
    const Game *game = &console->session->game;
    Reviewer reviewer = reviewer_for(&console->session->player, game->rules, MOST_EMPTIES);
    if (!judge_turn(&reviewer, game, turn, NULL, verdict, error))
        return false;
    game_spell_point(game, verdict->best.moves[0], SPELL_NATIVE, best);
    return true;
}

static void tell_verdict(Endgames *endgames, const Verdict *verdict, const char *best)
{
    if (verdict->score > 0)
        printf(loss_of(verdict) > 0 ? "The win is kept, by %.0f; %s won by %.0f.\n"
                                    : "The win is kept, by %.0f.\n",
               verdict->score, best, verdict->best_score);
    else if (endgames->is_still_won)
        printf("The win is lost: that scores %+.0f, and %s won by %.0f.\n", verdict->score, best,
               verdict->best_score);
    else
        printf("The win was lost before. That scores %+.0f.\n", verdict->score);
    endgames->is_still_won = verdict->score > 0;
}

/* cordon defends perfectly, whatever its level. */
static bool defend(Console *console, Error *error)
{
    Game *game = &console->session->game;
    while (!game_is_over(game) && game_next_mover(game) != console->person) {
        Analysis analysis;
        if (!player_search(&console->session->player, game, game_next_mover(game), (Limits){0},
                           (Listener){0}, &analysis, error) ||
            !game_play_move(game, analysis.mover, first_move(&analysis.lines[0]), error))
            return false;
        printf("cordon plays %s.\n", game_turn_text(game, game->turn_count - 1));
    }
    return true;
}

static bool answer(Console *console, const char *move, Error *error)
{
    Endgames *endgames = console->exercise.state;
    Game *game = &console->session->game;
    Verdict verdict;
    Text best = {0};
    bool going = (special_move(move) == MOVE_NONE || FAIL(error, "type a square, next or stop")) &&
                 game_play(game, console->person, move, error) &&
                 judge(console, game->turn_count - 1, &verdict, &best, error);
    if (going)
        tell_verdict(endgames, &verdict, text_string(&best));
    text_free(&best);
    if (!going || !defend(console, error))
        return false;
    show_board(console, NULL);
    if (game_is_over(game)) {
        console->exercise.solved += endgames->is_still_won;
        printf("%s Type next or stop.\n", endgames->is_still_won ? "Solved!" : "Not this time.");
    }
    return true;
}

static bool reveal(Console *console, Error *error)
{
    const Game *game = &console->session->game;
    Verdict verdict;
    Text best = {0};
    bool judged = (!game_is_over(game) || FAIL(error, "the game is over")) &&
                  judge(console, game->turn_count, &verdict, &best, error);
    if (judged)
        printf("The answer is %s.\n", text_string(&best));
    text_free(&best);
    return judged;
}

bool start_endgames(Console *console, const char *empties, Error *error)
{
    static const ExerciseKind kind = {deal, answer, reveal, free};
    const Session *session = console->session;
    Endgames plan = {session->game.rules, .random = player_random(&session->player)};
    if (!module_for(plan.rules)->review.solved_moves)
        return FAIL(error, "%s has no endgames that can be solved", plan.rules->name);
    if (!parse_int(empties, "the number of empty squares", FEWEST_EMPTIES, MOST_EMPTIES,
                   &plan.empties, error))
        return false;
    Endgames *endgames = malloc(sizeof *endgames);
    if (!endgames)
        return FAIL_MEMORY(error);
    *endgames = plan;
    return begin_exercise(console, &kind, endgames, error);
}
