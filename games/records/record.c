#include "games/records/record.h"
#include "support/parse.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

Result record_result(const Record *record)
{
    Text text = {0};
    record_add_result(record, &text);
    const char *word = skip_blanks(text_string(&text));
    Result result = {.sign = upper_case(*word) == 'B' ? 1 : upper_case(*word) == 'W' ? -1 : 0};
    if (result.sign && word[1] == '+') {
        result.is_known = true;
        result.has_margin = parse_real(word + 2, "", 0, 1e6, &result.black_lead, NULL);
        result.black_lead *= result.sign;
        result.reason = (char)(result.has_margin ? '\0' : upper_case(word[2]));
    } else {
        bool is_draw = strcmp(word, "0") == 0 || same_word(word, "draw");
        result = (Result){.is_known = is_draw, .has_margin = is_draw};
    }
    text_free(&text);
    return result;
}

bool record_play(Record *record, Colour colour, const char *move, Error *error)
{
    Game *game = &record->game;
    return game_play(game, colour, move, error) ||
           FAIL_WITHIN(error, "move %d (%s %.20s)", game->turn_count - game->setup_count + 1,
                       colour_name(colour), move);
}

void record_free(Record *record)
{
    game_free(&record->game);
    Text *texts[] = {&record->names[BLACK], &record->names[WHITE], &record->date,  &record->event,
                     &record->comment,      &record->result,       &record->origin};
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
    for (size_t i = 0; i < record->note_count; i++) {
        text_free(&record->notes[i].comment);
        text_free(&record->notes[i].remark);
    }
    free(record->notes);
    *record = (Record){0};
}
