#include "search/book/popular_lines.h"

#include <stdlib.h>

typedef struct {
    const Book *book;
    const LineGraph *games;
    int *arrivals; /* By position: the lines that reach it, or 0 once it has been visited. */
    int least_games;
    BookVisitor *visit;
    void *context;
    bool is_wanted;
    Game game;
} Walk;

static void visit_position(Walk *walk)
{
    const Game *game = &walk->game;
    walk->is_wanted = walk->is_wanted &&
                      walk->visit(walk->context, game,
                                  book_find(walk->book, book_key(game, game_to_move(game))), NULL);
}

static bool walk_from(Walk *walk, int position, Error *error)
{
    const LineGraph *games = walk->games;
    Game *game = &walk->game;
    int turns = game->turn_count;
    walk->arrivals[position] = 0;
    visit_position(walk);
    /* The graph leaves passes out, and the book has a position on each side of one. */
    if (game_next_mover(game) != game_to_move(game) &&
        game_play(game, game_to_move(game), "pass", NULL))
        visit_position(walk);
    for (int i = games->positions[position].first_move; i && walk->is_wanted;
         i = games->moves[i].next) {
        const GraphMove *next = &games->moves[i];
        int move = next->to && walk->arrivals[next->to] >= walk->least_games
                       ? move_in_game(next, game)
                       : MOVE_NONE;
        if (move != MOVE_NONE && (!game_play_move(game, game_to_move(game), move, error) ||
                                  !walk_from(walk, next->to, error) || !game_undo(game, 1, error)))
            return false;
    }
    return game->turn_count == turns || game_undo(game, 1, error);
}

bool walk_popular_lines(const Book *book, const LineGraph *games, const Game *root, int least_games,
                        BookVisitor *visit, void *context, Error *error)
{
    Walk walk = {book,
                 games,
                 calloc(games->position_count + 1, sizeof(int)),
                 least_games,
                 visit,
                 context,
                 .is_wanted = true};
    bool going = (walk.arrivals || FAIL_MEMORY(error)) && game_copy(&walk.game, root, error);
    for (size_t i = 1; going && i <= games->move_count; i++)
        walk.arrivals[games->moves[i].to] += games->moves[i].tally.games;
    for (const GraphStart *start = games->starts;
         going && start < games->starts + games->start_count; start++)
        if (games->positions[start->position].key == book_key(root, game_to_move(root)))
            going = walk_from(&walk, start->position, error);
    game_free(&walk.game);
    free(walk.arrivals);
    return going;
}
