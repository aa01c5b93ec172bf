#include "games/records/sgf.h"

enum { MOVES_A_LINE = 10 };

static char letter_of(int coordinate)
{
    return (char)(coordinate < 26 ? 'a' + coordinate : 'A' + coordinate - 26);
}

void sgf_write_point(const Game *game, int point, Text *out)
{
    int cell = game->rules->cell_number(game->position, point);
    text_add_char(out, letter_of(cell % game->setup.width));
    text_add_char(out, letter_of(cell / game->setup.width));
}

static void write_placed_stones(const Game *game, int count, Text *out)
{
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const char *name = colour == BLACK ? "AB" : "AW";
        for (int turn = 0; turn < count; turn++) {
            if (game->turns[turn].colour == colour) {
                text_printf(out, "%s[", name);
                sgf_write_point(game, game->turns[turn].move, out);
                text_add_char(out, ']');
                name = "";
            }
        }
    }
}

/* AB and AW lose the order of the stones, which matters only if they captured something. */
static int count_placed_stones(const Game *game)
{
    Game placed = {0};
    bool plain =
        game->setup_count && game_replay(&placed, game, &game->setup, game->setup_count, NULL);
    for (int cell = 0; plain && cell < game->setup.width * game->setup.height; cell++)
        plain = !game_cell(&placed, cell).in_base;
    for (int turn = 0; turn < game->setup_count; turn++)
        plain &= game->turns[turn].move >= 0;
    game_free(&placed);
    return plain ? game->setup_count : 0;
}

static void write_root(const Record *record, Text *out)
{
    const Game *game = &record->game;
    const Setup *setup = &game->setup;
    text_printf(out, "(;FF[4]GM[%d]CA[UTF-8]AP[cordon]SZ[%d", game->rules->sgf->number,
                setup->width);
    text_printf(out, setup->width == setup->height ? "]" : ":%d]", setup->height);
    if (game->rules->sgf->write_setup && !game->rules->sgf->setup_has_stones)
        game->rules->sgf->write_setup(game, out);

    Text result = {0};
    record_add_result(record, &result);
    write_property(out, "PB", text_string(&record->names[BLACK]));
    write_property(out, "PW", text_string(&record->names[WHITE]));
    write_property(out, "EV", text_string(&record->event));
    write_property(out, "DT", text_string(&record->date));
    write_property(out, "RE", text_string(&result));
    write_property(out, "C", text_string(&record->comment));
    text_free(&result);
    if (record->seconds[BLACK] != record->seconds[WHITE])
        text_printf(out, "BL[%g]WL[%g]", record->seconds[BLACK], record->seconds[WHITE]);
    else if (record->seconds[BLACK] > 0)
        text_printf(out, "TM[%g]", record->seconds[BLACK]);
    if (game->rules->sgf->setup_has_stones && game->rules->sgf->write_setup)
        game->rules->sgf->write_setup(game, out);
}

void sgf_write_score(const Record *record, int turn, Text *out)
{
    double score = record_find_note(record, turn)->score;
    text_printf(out, "V[%.2f]", record->game.turns[turn].colour == BLACK ? score : 0 - score);
}

static void write_turn(const Record *record, int turn, Text *out)
{
    const Game *game = &record->game;
    const Note *note = record_find_note(record, turn);
    text_printf(out, ";%c[", "BW"[game->turns[turn].colour]);
    if (game->turns[turn].move >= 0)
        sgf_write_point(game, game->turns[turn].move, out);
    if (game->rules->sgf->write_rest)
        game->rules->sgf->write_rest(game, turn, out);
    text_add_char(out, ']');
    if (note->has_seconds)
        text_printf(out, "MT[%.3f]", note->seconds);
    if (note->depth)
        text_printf(out, "PD[%d]", note->depth);
    if (note->has_score)
        sgf_write_score(record, turn, out);
    Text comment = {0};
    text_add(&comment, text_string(&note->comment));
    if (note->remark.length)
        text_separate(&comment, '\n');
    text_add(&comment, text_string(&note->remark));
    write_property(out, "C", text_string(&comment));
    out->failed |= comment.failed;
    text_free(&comment);
}

bool sgf_write(const Record *record, Text *out, Error *error)
{
    if (record->origin_format == &sgf_format)
        return sgf_rewrite(record, out, error);
    const Game *game = &record->game;
    int first = count_placed_stones(game);
    write_root(record, out);
    write_placed_stones(game, first, out);
    for (int turn = first, written = 0; turn <= game->turn_count; turn++) {
        if (game->names_mover && game->named_turn == turn)
            text_printf(out, "%sPL[%c]", written ? ";" : "", "BW"[game->named_mover]);
        /* Quarry leaves forced passes out, and a resignation is told by the result. */
        int move = turn < game->turn_count ? game->turns[turn].move : MOVE_RESIGN;
        if (move == MOVE_RESIGN || (move == MOVE_PASS && game->rules->alternates))
            continue;
        if (written++ % MOVES_A_LINE == 0)
            text_add_char(out, '\n');
        write_turn(record, turn, out);
    }
    text_add(out, ")\n");
    return !out->failed || FAIL_MEMORY(error);
}
