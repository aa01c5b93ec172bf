/* cordon openings: balanced random openings for matches. */
#include "search/selfplay/openings.h"

#include "engine/options.h"
#include "engine/progress.h"
#include "games/records/sgf/sgf.h"
#include "search/book/book.h"

static bool print_opening(const Game *game, Error *error)
{
    const Format *moves = format_named("txt", NULL);
    Text text = {0};
    bool written = moves->only_game == game->rules
                       ? format_write(moves, &(Record){.game = *game}, &text, error)
                       : sgf_write_game(game, &text, error);
    progress_erase();
    fputs(text_string(&text), stdout);
    fflush(stdout);
    text_free(&text);
    return written;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    OpeningSpec spec = {.moves = 8, .depth = 16, .largest_edge = 2};
    int count = 1000, seed = 1;
    const Option options[] = {
        {"count", "N", "How many (1000)", .integer = &count, .low = 1, .high = 1e6},
        {"moves", "N", "Random moves in each (8)", .integer = &spec.moves, .low = 1, .high = 40},
        {"depth", "PLIES", "Of the search that judges them (16)", .integer = &spec.depth, .low = 1,
         .high = MAX_DEPTH},
        {"within", "SCORE", "The largest edge that either side may have (2)",
         .real = &spec.largest_edge, .high = 64},
        {"seed", "N", "Seeds them (1)", .integer = &seed, .high = INT32_MAX},
    };
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;

    enum { MOST_MISSES = 100 };
    Game game = {0};
    Book seen = {0}; /* By symmetric key. */
    Progress progress = progress_start("searching");
    Random random = random_stream((uint64_t)seed, 0);
    bool going = true, is_balanced;
    for (int misses = 0; going && seen.count < (size_t)count && !ferror(stdout);) {
        going = draw_opening(&game, session->game.rules, &session->game.setup, spec, &random,
                             &session->player.searcher, &is_balanced, &error);
        BookEntry entry = {.key = going ? book_key(&game, game_to_move(&game)) : 0};
        misses = is_balanced && !book_find(&seen, entry.key) ? 0 : misses + 1;
        going = going && (misses ? misses < MOST_MISSES ||
                                       FAIL(&error, "only %zu such openings were found", seen.count)
                                 : book_add(&seen, entry, &error) && print_opening(&game, &error));
        progress_show(&progress, (double)seen.count / count, NULL);
    }
    progress_erase();
    book_free(&seen);
    game_free(&game);
    return going ? EXIT_DONE : job_failed(&error);
}

const Job openings_job = {
    "openings", "", "List balanced random openings, for matches. No two are images of each other.",
    0,          0,  " game size rules threads hash ",
    .run = run};
