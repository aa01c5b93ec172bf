/* Puzzles: the mistakes of a file of games, or dealt endgames. */
#include "engine/console/console.h"
#include "engine/progress.h"
#include "engine/review/writers.h"
#include "search/review/endgame_puzzle.h"
#include "support/parse.h"
#include "support/system.h"

enum { FEWEST_EMPTIES = 2, MOST_EMPTIES = 24 };

static void close_source(Practice *practice)
{
    review_free(&practice->review);
    record_free(&practice->record);
    if (practice->kind == PRACTICE_MISTAKES)
        records_close(&practice->reader);
    text_free(&practice->path);
}

void stop_practice(Console *console)
{
    Practice *practice = &console->practice;
    if (practice->kind == PRACTICE_NONE)
        return;
    printf("You solved %d of %d. Back to the game.\n", practice->solved, practice->asked);
    close_source(practice);
    session_adopt(console->session, &practice->resumed);
    console->person = practice->person;
    *practice = (Practice){0};
}

/* Reviews games until one has a mistake. Those that cannot be read are named. */
static bool find_mistakes(Console *console, Error *error)
{
    Practice *practice = &console->practice;
    while (practice->next == practice->count) {
        review_free(&practice->review);
        RecordStatus status = records_next(&practice->reader, &practice->record, error);
        if (status == RECORD_END)
            return true;
        if (status == RECORD_BAD) {
            printf("%s.\n", error->text);
            continue;
        }
        Progress progress = {0};
        Reviewer reviewer =
            reviewer_for(&console->session->player, practice->record.game.rules, -1);
        practice->review = (Review){&practice->record, practice->reader.number, NULL};
        if (!judge_game(&practice->review, &reviewer, progress_listener(&progress), error))
            return false;
        practice->count = worst_mistakes(&practice->review, practice->turns);
        practice->next = 0;
    }
    return true;
}

static bool pose_mistake(Console *console, Error *error)
{
    Practice *practice = &console->practice;
    if (!find_mistakes(console, error))
        return false;
    if (practice->next == practice->count) {
        puts(practice->asked ? "That was the last puzzle." : "There is no mistake to practise.");
        stop_practice(console);
        show_board(console, NULL);
        return true;
    }
    const Game *whole = &practice->record.game;
    int turn = practice->turns[practice->next++];
    Game game = {0};
    if (!game_replay(&game, whole, &whole->setup, turn, error))
        return false;
    session_adopt(console->session, &game);
    console->person = whole->turns[turn].colour;
    show_board(console, NULL);
    printf("Puzzle %d: game %d, move %d. %s went wrong here. Find the best move, or type next or "
           "stop.\n",
           ++practice->asked, practice->review.number, turn - whole->setup_count + 1,
           colour_name(console->person));
    return true;
}

static bool pose_endgame(Console *console, Error *error)
{
    Practice *practice = &console->practice;
    Game game = {0};
    bool dealt = deal_endgame(&game, practice->resumed.rules, practice->moves_left,
                              &console->session->player, &practice->random, error);
    if (dealt) {
        session_adopt(console->session, &game);
        console->person = game_next_mover(&console->session->game);
        practice->is_still_won = true;
        show_board(console, NULL);
        printf("Puzzle %d: %s to play and win, with %d empty squares. Type a move, next or stop.\n",
               ++practice->asked, colour_name(console->person), practice->moves_left);
    }
    game_free(&game);
    return dealt;
}

bool next_puzzle(Console *console, Error *error)
{
    PracticeKind kind = console->practice.kind;
    return kind == PRACTICE_NONE
               ? FAIL(error, "there is no puzzle: type practise FILE or practise N")
               : (kind == PRACTICE_MISTAKES ? pose_mistake : pose_endgame)(console, error);
}

bool start_practice(Console *console, const char *source, Error *error)
{
    Session *session = console->session;
    Practice fresh = {
        .kind = source[strspn(source, "-0123456789")] ? PRACTICE_MISTAKES : PRACTICE_ENDGAME,
        .random = random_stream(session->player.searcher.seed, session->player.games)};
    if (!*source)
        return FAIL(error, "practise needs a file of games, or a number of empty squares");
    if (fresh.kind == PRACTICE_ENDGAME && !module_for(session->game.rules)->review.solved_moves)
        return FAIL(error, "%s has no endgames that can be solved", session->game.rules->name);
    text_add(&fresh.path, source);
    bool is_open = fresh.kind == PRACTICE_ENDGAME
                       ? parse_int(source, "the number of empty squares", FEWEST_EMPTIES,
                                   MOST_EMPTIES, &fresh.moves_left, error)
                       : check_record_path(source, error) &&
                             records_open(&fresh.reader, text_string(&fresh.path), error);
    if (!is_open) {
        text_free(&fresh.path);
        return false;
    }
    stop_practice(console);
    fresh.person = console->person;
    if (!game_copy(&fresh.resumed, &session->game, error)) {
        close_source(&fresh);
        return false;
    }
    console->practice = fresh;
    return next_puzzle(console, error);
}

/* Makes the move on a copy, and judges it. */
static bool judge_move(Console *console, const char *move, int solved_moves, Game *after,
                       Verdict *verdict, Error *error)
{
    const Game *game = &console->session->game;
    Reviewer reviewer = reviewer_for(&console->session->player, game->rules, solved_moves);
    Verdict later;
    if (!game_copy(after, game, error) || !game_play(after, console->person, move, error))
        return false;
    bool needs_later = after->turns[game->turn_count].move < 0;
    return (!needs_later || judge_turn(&reviewer, after, after->turn_count, NULL, &later, error)) &&
           judge_turn(&reviewer, after, game->turn_count, needs_later ? &later : NULL, verdict,
                      error);
}

static bool answer_mistake(Console *console, const Verdict *verdict, const char *best, Error *error)
{
    Practice *practice = &console->practice;
    int turn = practice->turns[practice->next - 1];
    const char *played = game_turn_text(&practice->record.game, turn);
    practice->solved += !is_mistake(verdict);
    if (is_mistake(verdict))
        printf("No: that scores %+.1f, and %s scores %+.1f.", verdict->score, best,
               verdict->best_score);
    else
        printf("Right: that scores %+.1f.", verdict->score);
    printf(" In the game, %.*s lost %.1f.\n", (int)strcspn(played, "/"), played,
           loss_of(&practice->review.verdicts[turn]));
    return next_puzzle(console, error);
}

/* cordon defends perfectly, whatever its level. */
static bool answer_endgame(Console *console, const Verdict *verdict, const char *best, Error *error)
{
    Practice *practice = &console->practice;
    Game *game = &console->session->game;
    if (verdict->score > 0)
        printf(loss_of(verdict) > 0 ? "The win is kept, by %.0f; %s won by %.0f.\n"
                                    : "The win is kept, by %.0f.\n",
               verdict->score, best, verdict->best_score);
    else if (practice->is_still_won)
        printf("The win is lost: that scores %+.0f, and %s won by %.0f.\n", verdict->score, best,
               verdict->best_score);
    else
        printf("The win was lost before. That scores %+.0f.\n", verdict->score);
    practice->is_still_won = verdict->score > 0;
    while (!game_is_over(game) && game_next_mover(game) != console->person) {
        Analysis analysis;
        if (!player_search(&console->session->player, game, game_next_mover(game), (Limits){0},
                           (Listener){0}, &analysis, error) ||
            !game_play_move(game, analysis.mover, analysis.lines[0].moves[0], error))
            return false;
        printf("cordon plays %s.\n", game_turn_text(game, game->turn_count - 1));
    }
    show_board(console, NULL);
    if (game_is_over(game)) {
        practice->solved += practice->is_still_won;
        printf("%s Type next or stop.\n", practice->is_still_won ? "Solved!" : "Not this time.");
    }
    return true;
}

bool practise_move(Console *console, const char *move, Error *error)
{
    bool is_endgame = console->practice.kind == PRACTICE_ENDGAME;
    Game after = {0};
    Verdict verdict;
    Text best = {0};
    bool going = judge_move(console, move, is_endgame ? MOST_EMPTIES : -1, &after, &verdict, error);
    if (going) {
        game_spell_point(&after, verdict.best.moves[0], SPELL_NATIVE, &best);
        game_replace(&console->session->game, &after);
        going = (is_endgame ? answer_endgame : answer_mistake)(console, &verdict,
                                                               text_string(&best), error);
    }
    game_free(&after);
    text_free(&best);
    return going;
}
