#include "search/study/drill.h"

#include <stdlib.h>

#include "support/bits.h"

enum { NEVER = INT32_MAX };

static bool add_line(void *graph, const Game *line, bool is_main, Error *error)
{
    (void)is_main;
    return graph_add_line(graph, line, INT32_MAX, (Tally){0}, error);
}

static bool is_question(const Drill *drill, int position)
{
    const GraphPosition *at = &drill->graph.positions[position];
    return position && at->mover == drill->colour && at->first_move;
}

int drill_count(const Drill *drill, int *known)
{
    int count = 0;
    *known = 0;
    for (int position = 1; position <= (int)drill->graph.position_count; position++) {
        count += is_question(drill, position);
        *known += is_question(drill, position) &&
                  card_for(&drill->progress, drill->graph.positions[position].key).streak;
    }
    return count;
}

bool drill_read(Drill *drill, RecordReader *reader, const Colour *colour, Colour usual,
                Error *error)
{
    Record record = {0};
    RecordStatus status;
    while ((status = records_next(reader, &record, error)) == RECORD_READ &&
           (record_each_line(&record, 0, add_line, &drill->graph, error) ||
            FAIL_WITHIN(error, "%s, game %d", reader->path, reader->number)))
        parse_colour(record_get(&record, DRILLED_COLOUR), &usual, NULL);
    record_free(&record);
    drill->colour = colour ? *colour : usual;
    int known;
    return status == RECORD_END &&
           (!drill->graph.left_out ||
            FAIL(error, "%.300s has more than %d starting positions", reader->path, MOST_STARTS)) &&
           (drill_count(drill, &known) ||
            FAIL(error, "%.300s has no move for %s", reader->path, colour_name(drill->colour)));
}

void drill_free(Drill *drill)
{
    graph_free(&drill->graph);
    drill_progress_free(&drill->progress);
    *drill = (Drill){0};
}

/* When the first question at or after a position is due. `known` holds that plus 1, or 0. */
static int first_due(const Drill *drill, int position, int64_t *known)
{
    if (!position || known[position])
        return position ? (int)(known[position] - 1) : NEVER;
    const GraphPosition *at = &drill->graph.positions[position];
    int due = is_question(drill, position) ? card_for(&drill->progress, at->key).due : NEVER;
    known[position] = (int64_t)due + 1;
    for (int move = at->first_move; move; move = drill->graph.moves[move].next)
        due = min_int(due, first_due(drill, drill->graph.moves[move].to, known));
    known[position] = (int64_t)due + 1;
    return due;
}

/* Lower is sooner. Chance settles ties. */
static double urgency(Drill *drill, int position, int64_t *known)
{
    return (double)first_due(drill, position, known) + random_unit(&drill->random);
}

static bool play_other_side(Drill *drill, Game *game, int64_t *known, Error *error)
{
    const LineGraph *graph = &drill->graph;
    while (drill->position && !is_question(drill, drill->position)) {
        const GraphMove *chosen = NULL;
        double soonest = 0;
        for (int i = graph->positions[drill->position].first_move; i; i = graph->moves[i].next) {
            double due = urgency(drill, graph->moves[i].to, known);
            chosen = !chosen || due < soonest ? &graph->moves[i] : chosen;
            soonest = chosen == &graph->moves[i] ? due : soonest;
        }
        int move = chosen ? move_in_game(chosen, game) : MOVE_NONE;
        if (move != MOVE_NONE && !game_play_move(game, game_next_mover(game), move, error))
            return false;
        drill->position = move != MOVE_NONE ? chosen->to : 0;
    }
    drill->has_erred = false;
    drill->progress.lines += !drill->position;
    return true;
}

static int64_t *new_dues(const Drill *drill, Error *error)
{
    int64_t *known = calloc(drill->graph.position_count + 1, sizeof *known);
    return known || FAIL_MEMORY(error) ? known : NULL;
}

bool drill_next_line(Drill *drill, Game *game, Error *error)
{
    int64_t *known = new_dues(drill, error);
    const GraphStart *chosen = drill->graph.starts;
    for (int i = 1; known && i < drill->graph.start_count; i++)
        if (urgency(drill, drill->graph.starts[i].position, known) <
            urgency(drill, chosen->position, known))
            chosen = &drill->graph.starts[i];
    drill->position = chosen->position;
    bool going = known && game_copy(game, &chosen->game, error) &&
                 play_other_side(drill, game, known, error);
    free(known);
    return going;
}

bool drill_answer(Drill *drill, Game *game, const char *move, bool *is_right, Error *error)
{
    if (!drill->position)
        return FAIL(error, "the line has ended");
    const GraphPosition *at = &drill->graph.positions[drill->position];
    Game after = {0};
    int64_t *known = new_dues(drill, error);
    bool going =
        known && game_copy(&after, game, error) && game_play(&after, drill->colour, move, error);
    uint64_t key = going ? key_of_move(game, after.turns[after.turn_count - 1].move) : 0;
    int found = at->first_move;
    while (found && drill->graph.moves[found].key != key)
        found = drill->graph.moves[found].next;
    *is_right = found != 0;
    /* The second try comes after the answer has been shown. */
    going = going && (drill->has_erred || note_answer(&drill->progress, at->key, *is_right, error));
    drill->has_erred |= going && !found;
    if (going && found) {
        game_replace(game, &after);
        drill->position = drill->graph.moves[found].to;
        going = play_other_side(drill, game, known, error);
    }
    game_free(&after);
    free(known);
    return going;
}

bool drill_give_up(Drill *drill, Error *error)
{
    drill->has_erred = true;
    return drill->position ? note_answer(&drill->progress,
                                         drill->graph.positions[drill->position].key, false, error)
                           : FAIL(error, "the line has ended");
}

void drill_add_moves(const Drill *drill, const Game *game, const char *separator, Text *out)
{
    const char *before = "";
    for (int i = drill->position ? drill->graph.positions[drill->position].first_move : 0; i;
         i = drill->graph.moves[i].next) {
        int move = move_in_game(&drill->graph.moves[i], game);
        if (move == MOVE_NONE)
            continue;
        text_add(out, before);
        game_spell_point(game, move, SPELL_NATIVE, out);
        before = separator;
    }
}
