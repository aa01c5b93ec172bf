/* cordon problems: a set of problems, from self-play or from given games. */
#include "search/study/problems.h"

#include <stdlib.h>

#include "engine/options.h"
#include "engine/progress.h"
#include "games/records/output.h"
#include "games/records/sgf/sgf.h"
#include "search/selfplay/openings.h"

/* The positions right after a problem are mostly the same fight. */
enum { MOVES_APART = 4 };
enum { MOVES_BEFORE_EVENT = 8, MOST_BARREN_GAMES = 3000 };

typedef struct {
    ProblemFinder finder;
    int count, found;
    Text by_grade[PROBLEM_GRADES];
    Progress progress;
} Collection;

static bool wants_more(const Collection *collection)
{
    return collection->found < collection->count;
}

static bool keep_problem(Collection *collection, Record *problem, Error *error)
{
    int grade = *record_get(problem, PROBLEM_GRADE) - '0';
    progress_show(&collection->progress, (double)++collection->found / collection->count, NULL);
    return sgf_write(problem, &collection->by_grade[grade - 1], error);
}

/* Marks the turns that come shortly before the end or a change in the count, since that is where
 * the game was decided. */
static bool mark_eventful_turns(const Game *whole, bool *is_eventful, Error *error)
{
    Game game = {0};
    bool going = game_start(&game, whole->rules, &whole->setup, error);
    for (int turn = 0; going && turn < whole->turn_count; turn++) {
        int before =
            game.rules->tally(game.position, BLACK) + game.rules->tally(game.position, WHITE);
        going = game_play(&game, whole->turns[turn].colour, game_turn_text(whole, turn), error);
        bool is_event =
            turn == whole->turn_count - 1 || before != game.rules->tally(game.position, BLACK) +
                                                           game.rules->tally(game.position, WHITE);
        for (int earlier = max_int(turn - MOVES_BEFORE_EVENT, 0); is_event && earlier <= turn;
             earlier++)
            is_eventful[earlier] = true;
    }
    game_free(&game);
    return going;
}

static bool search_game(Collection *collection, const Game *whole, int last_moves, Error *error)
{
    Game game = {0};
    bool *is_eventful = calloc((size_t)whole->turn_count + 1, sizeof *is_eventful);
    if (!is_eventful)
        return FAIL_MEMORY(error);
    bool going = mark_eventful_turns(whole, is_eventful, error) &&
                 game_replay(&game, whole, &whole->setup, whole->setup_count, error);
    for (int turn = whole->setup_count, wait = 0;
         going && wants_more(collection) && turn < whole->turn_count; turn++) {
        Record problem = {0};
        if (wait-- <= 0 && is_eventful[turn] &&
            game.rules->moves_left(game.position) <= last_moves && whole->turns[turn].move >= 0)
            going = find_problem(&collection->finder, &game, &problem, error);
        if (going && problem.game.rules) {
            going = keep_problem(collection, &problem, error);
            wait = MOVES_APART;
        }
        record_free(&problem);
        going = going &&
                game_play(&game, whole->turns[turn].colour, game_turn_text(whole, turn), error);
    }
    game_free(&game);
    free(is_eventful);
    return going;
}

/* Weak players get into more kinds of trouble. */
static bool play_game(Player *player, const Game *model, int level, Game *game, Error *error)
{
    player_new_game(player);
    player->level = level;
    bool going = make_opening(game, model->rules, &model->setup, player_random(player).state,
                              &player->searcher, error);
    for (Pv line; going && !game_is_over(game);)
        going =
            player_choose(player, game, game_to_move(game), NULL, (Listener){0}, &line, error) &&
            game_play_move(game, game_to_move(game), first_move(&line), error);
    return going;
}

static bool search_own_games(Collection *collection, Session *session, bool has_size, Error *error)
{
    const ProblemStyle *style = player_module(&session->player, session->game.rules)->problems;
    if (!style)
        return FAIL(error, "this evaluator makes no problems");
    Setup setup = session->game.setup;
    if (!has_size)
        setup.width = setup.height = style->side;
    Game game = {0};
    bool going = session_restart(session, &setup, error);
    for (int barren = 0; going && wants_more(collection) && barren < MOST_BARREN_GAMES;) {
        int found = collection->found;
        going = play_game(&session->player, &session->game, style->level, &game, error) &&
                search_game(collection, &game, style->last_moves, error);
        barren = collection->found > found ? 0 : barren + 1;
    }
    game_free(&game);
    return going;
}

/* A game that cannot be read is named and skipped. */
static ExitCode search_file(Collection *collection, const char *path, Reading how)
{
    RecordReader reader;
    Record record = {0};
    Error error;
    ExitCode code = EXIT_DONE;
    if (!records_open(&reader, path, how, &error))
        return job_failed(&error);
    for (RecordStatus status;
         wants_more(collection) && (status = records_next(&reader, &record, &error)) != RECORD_END;)
        if (status == RECORD_BAD || !search_game(collection, &record.game, MAX_POINTS, &error))
            code = job_failed(&error);
    record_free(&record);
    records_close(&reader);
    return code;
}

static bool write_problems(Collection *collection, const char *path, bool force, Error *error)
{
    Text *all = collection->by_grade;
    for (int grade = 1; grade < PROBLEM_GRADES; grade++)
        text_add(all, text_string(&collection->by_grade[grade]));
    if (wants_more(collection))
        fprintf(stderr, "cordon: only %d of %d problems were found\n", collection->found,
                collection->count);
    return !collection->found || write_records(path, all, force, error);
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Collection collection = {
        {&session->player, {0}}, .count = 20, .progress = progress_start("problems")};
    const char *path = "-";
    int grade = 0;
    const Option options[] = {{"count", "N", "How many to make (20)", .integer = &collection.count,
                               .low = 1, .high = 1e6},
                              {"grade", "N", "Their difficulty, from 1 to 4 (all)",
                               .integer = &grade, .low = 1, .high = PROBLEM_GRADES},
                              {"sgf", "FILE", "Write them here, not to stdout", .text = &path}};
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    if (!check_report(path, NULL, 0, session->force, &error))
        return job_failed(&error);
    /* Self-play never runs out, so the commonest grade need not crowd out the others. */
    for (int i = 0; i < PROBLEM_GRADES; i++)
        collection.finder.wanted[i] = grade            ? (i + 1 == grade) * collection.count
                                      : operands.count ? collection.count
                                                       : (9 * collection.count + 19) / 20;
    code = operands.count || search_own_games(&collection, session, operands.has_size, &error)
               ? EXIT_DONE
               : job_failed(&error);
    for (int i = 0; i < operands.count; i++)
        code = search_file(&collection, operands.words[i], session_reading(session)) == EXIT_DONE
                   ? code
                   : EXIT_FAILED;
    progress_erase();
    if (!write_problems(&collection, path, session->force, &error))
        code = job_failed(&error);
    for (int i = 0; i < PROBLEM_GRADES; i++)
        text_free(&collection.by_grade[i]);
    return code;
}

const Job problems_job = {"problems",
                          "[FILE...]",
                          "Make problems, where one move is clearly best.\nThey come from the "
                          "games in the files, or else from self-play.",
                          0,
                          INT32_MAX,
                          " game size rules threads hash seed eval encoding ",
                          .run = run};
