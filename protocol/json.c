#include "protocol/json.h"

enum { SHOWN_PLIES = 10, LEAST_DANGER = 255 / 2 };

void json_add_field(Text *out, const char *name, const char *value)
{
    text_printf(out, ", \"%s\": ", name);
    text_add_json(out, value);
}

static char state_of(const Game *game, int number)
{
    Cell cell = game_cell(game, number);
    return (char)('0' + (cell.has_stone ? 1 + cell.stone : 0) +
                  3 * (cell.in_base ? 1 + cell.base : 0));
}

static int cell_of_move(const Game *game, int move)
{
    return move < 0 ? -1 : game->rules->cell_number(game->position, move);
}

typedef struct {
    Text *out;
    int count;
} OutlineList;

static void add_outline(void *context, const Outline *outline)
{
    OutlineList *list = context;
    text_printf(list->out, "%s[%d,%d", list->count++ ? "," : "", outline->colour, outline->needed);
    for (int i = 0; i < outline->length; i++)
        text_printf(list->out, ",%d", outline->cells[i]);
    text_add_char(list->out, ']');
}

void json_add_board(const Game *game, bool with_threats, Text *out)
{
    text_add(out, "\"cells\": \"");
    for (int number = 0; number < game->setup.width * game->setup.height; number++)
        text_add_char(out, state_of(game, number));
    text_add(out, "\", \"outlines\": [");
    if (game->rules->outline)
        game->rules->outline(game->position, with_threats, add_outline, &(OutlineList){out, 0});
    text_printf(out, "], \"last\": %d",
                game->turn_count > game->setup_count
                    ? cell_of_move(game, game->turns[game->turn_count - 1].move)
                    : -1);
}

/* Each step is its move's cell, and then the cells that change, each with its new digit. */
static void add_steps(const Game *before, const Verdict *verdict, Text *out)
{
    char states[MAX_POINTS];
    int area = before->setup.width * before->setup.height;
    Game game = {0};
    bool going = game_copy(&game, before, NULL);
    for (int number = 0; number < area; number++)
        states[number] = state_of(before, number);
    text_add(out, ", \"steps\": [");
    for (int ply = 0; going && ply < min_int(verdict->best.length, SHOWN_PLIES); ply++) {
        if (!game_play_move(&game, (Colour)((verdict->mover + (unsigned)ply) % 2),
                            ply ? verdict->best.moves[ply] : first_move(&verdict->best), NULL))
            break;
        text_printf(out, "%s[%d", ply ? "," : "", cell_of_move(&game, verdict->best.moves[ply]));
        for (int number = 0; number < area; number++) {
            char state = state_of(&game, number);
            if (state != states[number])
                text_printf(out, ",%d,%c", number, state);
            states[number] = state;
        }
        text_add_char(out, ']');
    }
    text_add_char(out, ']');
    game_free(&game);
}

void json_add_danger(const Game *game, const uint8_t *losses, Text *out)
{
    text_add(out, ", \"danger\": [");
    for (int number = 0, count = 0; losses && number < game->setup.width * game->setup.height;
         number++)
        if (losses[number] >= LEAST_DANGER)
            text_printf(out, "%s[%d,%.2f]", count++ ? "," : "", number, losses[number] / 255.0);
    text_add_char(out, ']');
}

static void add_pv(const Game *game, const Pv *line, Text *out)
{
    text_add(out, ", \"pv\": [");
    for (int ply = 0; ply < line->length; ply++) {
        text_add(out, ply ? ", \"" : "\"");
        game_spell_point(game, line->moves[ply], SPELL_NATIVE, out);
        text_add_char(out, '"');
    }
    text_add_char(out, ']');
}

void json_add_line(const Game *game, Colour mover, const Pv *line, Text *out)
{
    text_add(out, "\"move\": \"");
    game_spell(game, mover, first_move(line), SPELL_NATIVE, out);
    text_printf(out, "\", \"score\": %.2f, \"chance\": %.4f, \"depth\": %d, \"exact\": %s",
                line->score + 0.0, line->chance, line->depth, line->exact ? "true" : "false");
    add_pv(game, line, out);
}

void json_add_verdict(const Game *before, const Verdict *verdict, bool for_page, Text *out)
{
    text_printf(out,
                "\"score\": %.2f, \"loss\": %.2f, \"colour\": \"%s\", \"best_score\": %.2f, "
                "\"exact\": %s, \"best\": \"",
                verdict->score, loss_of(verdict), verdict->mover == BLACK ? "black" : "white",
                verdict->best_score, verdict->exact ? "true" : "false");
    game_spell(before, verdict->mover, first_move(&verdict->best), SPELL_NATIVE, out);
    text_printf(out, "\", \"chance\": %.4f, \"best_chance\": %.4f, \"gravity\": %.4f",
                verdict->chance, verdict->best_chance,
                is_mistake(verdict) ? gravity_of(verdict) : 0);
    add_pv(before, &verdict->best, out);
    text_add(out, ", \"candidates\": [");
    for (int i = 0; i < verdict->candidate_count; i++) {
        text_add(out, i ? ", {\"move\": \"" : "{\"move\": \"");
        game_spell_point(before, verdict->candidates[i].move, SPELL_NATIVE, out);
        text_printf(out, "\", \"score\": %.2f}", verdict->candidates[i].score + 0.0);
    }
    text_add_char(out, ']');
    if (for_page) {
        add_steps(before, verdict, out);
        json_add_danger(before, verdict->losses, out);
    }
}
