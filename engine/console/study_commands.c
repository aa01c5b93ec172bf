/* What cordon, its book and other people's games say about the position. */
#include "engine/console/console.h"
#include "engine/progress.h"
#include "engine/review/explore.h"
#include "engine/review/writers.h"
#include "support/parse.h"

enum { USUAL_HINTS = 3, MOST_SOLVED_MOVES = 30 };

static bool give_hint(Console *console, const char *rest, Error *error)
{
    int count = USUAL_HINTS;
    Analysis analysis;
    if ((*rest && !parse_int(rest, "the number of hints", 1, INT32_MAX, &count, error)) ||
        !session_analyze(console->session, console_mover(console), count, &analysis, error))
        return false;
    Text text = {0};
    for (int i = 0; i < analysis.count; i++) {
        text_add(&text, i ? ", " : "Hint: ");
        game_spell(&console->session->game, analysis.mover, first_move(&analysis.lines[i]),
                   SPELL_NATIVE, &text);
        text_printf(&text, " (%+.1f)", analysis.lines[i].score);
    }
    if (analysis.count)
        show_board(console, &analysis);
    puts(analysis.count ? text_string(&text) : "The game is over.");
    text_free(&text);
    return true;
}

static bool review(Console *console, const char *rest, Error *error)
{
    (void)rest;
    Record record = {.game = console->session->game};
    Review judged = {.record = &record, .number = 1};
    Reviewer reviewer = reviewer_for(&console->session->player, record.game.rules, -1);
    Progress progress = {0};
    Text table = {0};
    bool done = judge_game(&judged, &reviewer, progress_listener(&progress), error) &&
                write_review_table(&judged, &table, error);
    fputs(done ? text_string(&table) : "", stdout);
    text_free(&table);
    review_free(&judged);
    return done;
}

static bool show_book(Console *console, const char *rest, Error *error)
{
    (void)rest, (void)error;
    const Game *game = &console->session->game;
    Book book = player_book(&console->session->player, game->rules);
    BookMove moves[MAX_LINES];
    int count = book_moves(&book, game, console_mover(console), moves);
    Text text = {0};
    for (int i = 0; i < count; i++) {
        text_add(&text, i ? ", " : "Book: ");
        game_spell_point(game, moves[i].move, SPELL_NATIVE, &text);
        text_printf(&text, " (%+.1f)", book_move_score(moves[i]));
    }
    puts(count ? text_string(&text) : "The book has no move here.");
    text_free(&text);
    return true;
}

static bool solve(Console *console, const char *rest, Error *error)
{
    (void)rest;
    Session *session = console->session;
    const Game *game = &session->game;
    int left = game->rules->moves_left(game->position);
    bool has_solver = player_module(&session->player, game->rules)->review.solved_moves;
    if (game_is_over(game))
        return FAIL(error, "the game is over");
    if (has_solver && left > MOST_SOLVED_MOVES)
        return FAIL(error, "%d empty squares would take too long: the limit here is %d", left,
                    MOST_SOLVED_MOVES);
    Analysis analysis;
    if (!player_search(&session->player, game, console_mover(console),
                       has_solver ? (Limits){0} : player_limits(&session->player), (Listener){0},
                       &analysis, error))
        return false;
    if (!analysis.lines[0].exact)
        return FAIL(error, "this position cannot be solved, but hint gives an estimate");
    Text line = {0};
    session_add_pv(session, analysis.mover, &analysis.lines[0], &line);
    printf("Solved: %s scores %+g with%s\n", colour_name(analysis.mover),
           analysis.lines[0].score + 0.0, text_string(&line));
    text_free(&line);
    return true;
}

/* With no file named, it takes the last ones again. */
static bool explore(Console *console, const char *files, Error *error)
{
    if (*files) {
        text_clear(&console->explored);
        text_add(&console->explored, files);
    }
    Text paths[MAX_LIST] = {{0}};
    char *words[MAX_LIST];
    int count = 0;
    bool going = console->explored.length || FAIL(error, "explore needs a file of games");
    for (const char *rest = text_string(&console->explored); going && *rest && count < MAX_LIST;
         count++) {
        rest = split_file_name(rest, &paths[count]);
        words[count] = paths[count].data;
        going = check_record_path(text_string(&paths[count]), error);
    }
    if (going)
        explore_position(console->session, &(Operands){.words = words, .count = count});
    for (int i = 0; i < count; i++)
        text_free(&paths[i]);
    return going;
}

const ConsoleCommand study_console_commands[] = {
    {"hint", give_hint, true}, {"review", review, true},   {"book", show_book, true},
    {"solve", solve, true},    {"explore", explore, true}, {0}};
