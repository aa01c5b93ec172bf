#include "games/records/record.h"

#include <math.h>
#include <stdlib.h>

#include "games/reversi/reversi.h"

Note *record_note(Record *record, int turn)
{
    if (!array_reserve(&record->notes, &record->note_capacity, (size_t)turn + 1, sizeof(Note)))
        return NULL;
    while (record->note_count <= (size_t)turn)
        record->notes[record->note_count++] = (Note){0};
    return &record->notes[turn];
}

const Note *record_find_note(const Record *record, int turn)
{
    static const Note blank;
    return (size_t)turn < record->note_count ? &record->notes[turn] : &blank;
}

void record_add_result(const Record *record, Text *out)
{
    if (record->result.length)
        text_add(out, record->result.data);
    else if (game_is_over(&record->game))
        game_add_result(&record->game, out);
}

void record_set_margin(Record *record, double black_lead)
{
    text_clear(&record->result);
    if (black_lead == 0)
        text_add(&record->result, "0");
    else
        text_printf(&record->result, "%c+%g", black_lead > 0 ? 'B' : 'W', fabs(black_lead));
}

bool record_play(Record *record, Colour colour, const char *move, Error *error)
{
    Game *game = &record->game;
    return game_play(game, colour, move, error) ||
           FAIL_WITHIN(error, "move %d (%s %.20s)", game->turn_count - game->setup_count + 1,
                       colour_name(colour), move);
}

bool pass_comes_before(const Game *game, int turn)
{
    if (!game->rules->alternates || game->turns[turn].move == MOVE_RESIGN)
        return false;
    Colour waiting =
        turn ? opponent(game->turns[turn - 1].colour) : reversi_first_mover(&game->setup);
    return game->turns[turn].colour != waiting;
}

void record_free(Record *record)
{
    game_free(&record->game);
    Text *texts[] = {&record->names[BLACK], &record->names[WHITE], &record->date,
                     &record->event,        &record->comment,      &record->result};
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
    for (size_t i = 0; i < record->note_count; i++)
        text_free(&record->notes[i].comment);
    free(record->notes);
    *record = (Record){0};
}
