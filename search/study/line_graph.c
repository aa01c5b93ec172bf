#include "search/study/line_graph.h"

#include <stdlib.h>
#include <string.h>

double tally_score(Tally tally)
{
    int decided = tally.wins + tally.draws + tally.losses;
    return decided ? (tally.wins + tally.draws / 2.0) / decided : -1;
}

static void add_outcome(Tally *tally, Tally outcome)
{
    tally->games += outcome.games;
    tally->wins += outcome.wins;
    tally->draws += outcome.draws;
    tally->losses += outcome.losses;
}

static int *slot_of(const LineGraph *graph, uint64_t key)
{
    size_t slot = key % graph->slot_count;
    while (graph->slots[slot] && graph->positions[graph->slots[slot]].key != key)
        slot = (slot + 1) % graph->slot_count;
    return &graph->slots[slot];
}

static bool make_room(LineGraph *graph)
{
    if (!array_reserve(&graph->positions, &graph->position_capacity, graph->position_count + 2,
                       sizeof *graph->positions) ||
        !array_reserve(&graph->moves, &graph->move_capacity, graph->move_count + 2,
                       sizeof *graph->moves))
        return false;
    if (2 * graph->position_count < graph->slot_count)
        return true;
    int *slots = calloc(4 * graph->position_capacity + 1, sizeof *slots);
    if (!slots)
        return false;
    free(graph->slots);
    graph->slots = slots;
    graph->slot_count = 4 * graph->position_capacity + 1;
    for (size_t i = 1; i <= graph->position_count; i++)
        *slot_of(graph, graph->positions[i].key) = (int)i;
    return true;
}

static int position_of(LineGraph *graph, const Game *game, Colour mover)
{
    uint64_t key = game->rules->symmetric_key(game->position, mover);
    int *slot = slot_of(graph, key);
    if (!*slot) {
        *slot = (int)++graph->position_count;
        graph->positions[*slot] = (GraphPosition){key, mover, 0};
    }
    return *slot;
}

static GraphMove *move_from(LineGraph *graph, int position, uint64_t key, int move)
{
    int *link = &graph->positions[position].first_move;
    while (*link && graph->moves[*link].key != key)
        link = &graph->moves[*link].next;
    if (!*link) {
        *link = (int)++graph->move_count;
        graph->moves[*link] = (GraphMove){key, .move = move};
    }
    return &graph->moves[*link];
}

static GraphStart *start_at(LineGraph *graph, const Game *game, Error *error)
{
    int position = position_of(graph, game, game_next_mover(game));
    GraphStart *start = graph->starts;
    while (start < graph->starts + graph->start_count &&
           !(start->position == position && start->game.rules == game->rules))
        start++;
    if (start == graph->starts + graph->start_count && graph->start_count < MOST_STARTS &&
        game_copy(&start->game, game, error)) {
        start->position = position;
        graph->start_count++;
    }
    return start < graph->starts + graph->start_count ? start : NULL;
}

static bool add_moves(LineGraph *graph, const Game *line, Game *game, int position, int most_moves,
                      Tally outcome, Error *error)
{
    for (int turn = line->setup_count; turn < line->turn_count && most_moves; turn++) {
        Turn made = line->turns[turn];
        if (made.move == MOVE_PASS && line->rules->alternates)
            continue;
        /* Only a set-up has a colour move twice. */
        if (made.move == MOVE_RESIGN || made.colour != graph->positions[position].mover)
            break;
        if (!make_room(graph))
            return FAIL_MEMORY(error);
        GraphMove *move = move_from(graph, position, key_of_move(game, made.move), made.move);
        add_outcome(&move->tally, outcome);
        /* After passes a position could come again, and a line must end. */
        if (made.move < 0)
            break;
        if (!game_play(game, made.colour, game_turn_text(line, turn), error))
            return false;
        position = move->to = position_of(graph, game, game_next_mover(game));
        most_moves--;
    }
    return true;
}

bool graph_add_line(LineGraph *graph, const Game *line, int most_moves, Tally outcome, Error *error)
{
    Game game = {0};
    bool going = (make_room(graph) || FAIL_MEMORY(error)) &&
                 game_replay(&game, line, &line->setup, line->setup_count, error);
    if (going && !line->rules->alternates && line->turn_count > line->setup_count)
        game_name_mover(&game, game.turn_count, line->turns[line->setup_count].colour);
    GraphStart *start = going ? start_at(graph, &game, error) : NULL;
    graph->left_out += !start;
    if (start) {
        add_outcome(&start->tally, outcome);
        going = add_moves(graph, line, &game, start->position, most_moves, outcome, error);
    }
    game_free(&game);
    return going;
}

void graph_free(LineGraph *graph)
{
    for (int i = 0; i < graph->start_count; i++)
        game_free(&graph->starts[i].game);
    free(graph->positions);
    free(graph->moves);
    free(graph->slots);
    *graph = (LineGraph){0};
}

uint64_t key_of_move(const Game *game, int move)
{
    return move < 0
               ? (uint64_t)move
               : game->rules->key_after(game->position, game_next_mover(game), point_of_move(move));
}

int move_in_game(const GraphMove *move, const Game *game)
{
    int points[MAX_POINTS], count = game_legal(game, game_next_mover(game), points),
                            found = move->move < 0 ? move->move : MOVE_NONE;
    for (int i = 0; i < count; i++)
        if ((found == MOVE_NONE || points[i] == move->move) &&
            key_of_move(game, points[i]) == move->key)
            found = points[i];
    return found;
}
