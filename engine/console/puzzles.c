/* Puzzles of one move: the problems of a file or cordon's own, and the mistakes of a file's games.
 */
#include <stdlib.h>

#include "engine/console/console.h"
#include "engine/progress.h"
#include "search/study/problems.h"
#include "support/parse.h"

typedef struct {
    Text path;
    RecordReader reader;
    bool is_open;
    PlayerFilter filter;
    int grade; /* 0 for any. */
    Record record;
    Review review;
    int turns[WORST_MISTAKES], count,
        next; /* The record's puzzles: the turns that they come before. */
    bool has_erred;
} Puzzles;

static void free_puzzles(void *state)
{
    Puzzles *puzzles = state;
    review_free(&puzzles->review);
    record_free(&puzzles->record);
    if (puzzles->is_open)
        records_close(&puzzles->reader);
    filter_free(&puzzles->filter);
    text_free(&puzzles->path);
    free(puzzles);
}

static bool list_puzzles(Puzzles *puzzles, Player *player, Error *error)
{
    Record *record = &puzzles->record;
    puzzles->review = (Review){.record = record, .number = puzzles->reader.number};
    puzzles->next = puzzles->count = 0;
    if (is_problem(record)) {
        puzzles->turns[0] = record->game.setup_count;
        puzzles->count =
            (!puzzles->grade || *record_get(record, PROBLEM_GRADE) == '0' + puzzles->grade) &&
            (solution_of(record) != MOVE_NONE || !game_is_over(&record->game));
        return true;
    }
    if (!filter_sides(&puzzles->filter, record, &puzzles->review.only))
        return true;
    Progress progress = {0};
    Reviewer reviewer = reviewer_for(player, record->game.rules, -1);
    if (!judge_game(&puzzles->review, &reviewer, progress_listener(&progress), error))
        return false;
    puzzles->count = worst_mistakes(&puzzles->review, puzzles->turns);
    return true;
}

/* Reads on until a record has a puzzle. Those that cannot be read are named. */
static bool find_puzzle(Puzzles *puzzles, Player *player, Error *error)
{
    while (puzzles->next == puzzles->count) {
        review_free(&puzzles->review);
        RecordStatus status = records_next(&puzzles->reader, &puzzles->record, error);
        if (status == RECORD_END)
            return true;
        if (status == RECORD_BAD)
            printf("%s.\n", error->text);
        else if (!list_puzzles(puzzles, player, error))
            return false;
    }
    return true;
}

static bool pose(Console *console, Error *error)
{
    Puzzles *puzzles = console->exercise.state;
    if (!find_puzzle(puzzles, &console->session->player, error))
        return false;
    if (puzzles->next == puzzles->count) {
        puts(console->exercise.asked ? "That was the last puzzle."
                                     : "There is no mistake to practise.");
        end_exercise(console);
        show_board(console, NULL);
        return true;
    }
    const Game *whole = &puzzles->record.game;
    int turn = puzzles->turns[puzzles->next++];
    Game game = {0};
    if (!game_replay(&game, whole, &whole->setup, turn, error))
        return false;
    console->person = turn < whole->turn_count ? whole->turns[turn].colour : game_next_mover(&game);
    session_adopt(console->session, &game);
    puzzles->has_erred = false;
    show_board(console, NULL);
    printf("Puzzle %d: ", ++console->exercise.asked);
    if (!is_problem(&puzzles->record))
        printf("game %d, move %d. %s went wrong here.", puzzles->review.number,
               turn - whole->setup_count + 1, colour_name(console->person));
    else if (is_digit(*record_get(&puzzles->record, PROBLEM_GRADE)))
        printf("%s to play, grade %c.", colour_name(console->person),
               *record_get(&puzzles->record, PROBLEM_GRADE));
    else
        printf("%s to play.", colour_name(console->person));
    puts(" Find the best move, or type answer, next or stop.");
    return true;
}

static void tell_of_the_game(const Puzzles *puzzles)
{
    int turn = puzzles->turns[puzzles->next - 1];
    if (puzzles->review.verdicts) {
        const char *played = game_turn_text(&puzzles->record.game, turn);
        printf(" In the game, %.*s lost %.1f.", (int)strcspn(played, "/"), played,
               loss_of(&puzzles->review.verdicts[turn]));
    }
    putchar('\n');
}

static void refute(const Game *after, const Attempt *attempt)
{
    Text line = {0};
    for (int ply = 0; ply < min_int(attempt->refutation.length, REFUTATION_MOVES); ply++) {
        text_add(&line, ply ? " " : " It is met by ");
        game_spell_point(after, attempt->refutation.moves[ply], SPELL_NATIVE, &line);
    }
    printf("No: that scores %+.1f.%s%s Try again, or type answer.\n", attempt->verdict.score,
           text_string(&line), line.length ? "." : "");
    text_free(&line);
}

static bool answer(Console *console, const char *move, Error *error)
{
    Puzzles *puzzles = console->exercise.state;
    Game after = {0};
    Attempt attempt;
    bool going = game_copy(&after, &console->session->game, error) &&
                 game_play(&after, console->person, move, error) &&
                 judge_attempt(&console->session->player, &after, solution_of(&puzzles->record),
                               &attempt, error);
    if (going && !attempt.is_right) {
        puzzles->has_erred = true;
        refute(&after, &attempt);
    } else if (going) {
        console->exercise.solved += !puzzles->has_erred;
        printf("Right: that scores %+.1f.", attempt.verdict.score);
        tell_of_the_game(puzzles);
        going = pose(console, error);
    }
    game_free(&after);
    return going;
}

static bool reveal(Console *console, Error *error)
{
    Puzzles *puzzles = console->exercise.state;
    const Game *game = &console->session->game;
    Reviewer reviewer = reviewer_for(&console->session->player, game->rules, -1);
    Verdict verdict;
    int move = solution_of(&puzzles->record);
    if (move == MOVE_NONE && !judge_turn(&reviewer, game, game->turn_count, NULL, &verdict, error))
        return false;
    Text name = {0};
    game_spell(game, console->person, move == MOVE_NONE ? first_move(&verdict.best) : move,
               SPELL_NATIVE, &name);
    printf("The answer is %s.", text_string(&name));
    text_free(&name);
    tell_of_the_game(puzzles);
    return pose(console, error);
}

static bool open_own_problems(Puzzles *puzzles, const Console *console, const char *grade,
                              Error *error)
{
    const Rules *rules = console->session->game.rules;
    const ProblemStyle *style = module_for(rules)->problems;
    return (style || FAIL(error, "%s has no problems", rules->name)) &&
           (!*grade || parse_int(grade, "the grade", 1, PROBLEM_GRADES, &puzzles->grade, error)) &&
           records_open_bytes(&puzzles->reader, "cordon's problems", (const char *)style->shipped,
                              strlen((const char *)style->shipped), (Reading){0}, error);
}

/* After the file may come a colour or a name, with or without its flag. */
static bool open_file(Puzzles *puzzles, const Console *console, const char *line, Error *error)
{
    const char *rest = split_file_name(line, &puzzles->path),
               *colour = after_prefix(rest, "--colour"), *name = after_prefix(rest, "--player");
    Colour named;
    if (*rest && !colour && !name)
        *(parse_colour(rest, &named, NULL) ? &colour : &name) = rest;
    return filter_start(&puzzles->filter, name ? skip_blanks(name) : console->asked_player,
                        colour ? skip_blanks(colour)
                        : name ? NULL
                               : console->asked_colour,
                        error) &&
           check_record_path(text_string(&puzzles->path), error) &&
           records_open(&puzzles->reader, text_string(&puzzles->path),
                        session_reading(console->session), error);
}

bool start_puzzles(Console *console, const char *source, Error *error)
{
    static const ExerciseKind kind = {pose, answer, reveal, free_puzzles};
    Puzzles *puzzles = calloc(1, sizeof *puzzles);
    if (!puzzles)
        return FAIL_MEMORY(error);
    const char *grade = *source ? after_prefix(source, "grade ") : "";
    puzzles->is_open = grade ? open_own_problems(puzzles, console, grade, error)
                             : open_file(puzzles, console, source, error);
    if (puzzles->is_open)
        return begin_exercise(console, &kind, puzzles, error);
    free_puzzles(puzzles);
    return false;
}
