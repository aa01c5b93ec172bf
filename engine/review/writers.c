#include "engine/review/writers.h"

#include <string.h>

#include "games/records/containment.h"
#include "games/records/formats.h"
#include "protocol/json.h"

void add_printable(const char *text, Text *out)
{
    for (; *text; text++)
        text_add_char(out, (char)((unsigned char)*text < ' ' || *text == 127 ? ' ' : *text));
}

const char *player_name(const Record *record, Colour colour)
{
    return *record_name(record, colour) ? record_name(record, colour) : colour_name(colour);
}

static void add_row(const Review *review, int turn, Text *out)
{
    const Game *game = &review->record->game;
    const Verdict *verdict = &review->verdicts[turn];
    const char *played = game_turn_text(game, turn);
    Text best = {0};
    game_spell_point(game, verdict->best.moves[0], SPELL_NATIVE, &best);
    text_printf(out, "%4d  %-5s  %-6.*s %+7.2f  %-6s %+7.2f %6.2f %5.0f%% %5.0f%%%s\n",
                turn - game->setup_count + 1, colour_name(verdict->mover),
                (int)strcspn(played, "/"), played, verdict->score, text_string(&best),
                verdict->best_score, loss_of(verdict), 100 * verdict->chance,
                100 * verdict->best_chance, verdict->exact ? "  exact" : "");
    text_free(&best);
}

bool write_review_table(const Review *review, Text *out, Error *error)
{
    const Game *game = &review->record->game;
    const Verdict *last = &review->verdicts[game->turn_count];
    const char *opening = game_opening_name(game);
    double losses[2] = {0};
    text_printf(out, "Game %d: ", review->number);
    add_printable(player_name(review->record, BLACK), out);
    text_add(out, " against ");
    add_printable(player_name(review->record, WHITE), out);
    if (opening)
        text_printf(out, "\nOpening: %s", opening);
    text_add(out, "\nMove  Side   Played   Score  Best     Score   Loss Chance   Best\n");
    for (int turn = game->setup_count; turn < game->turn_count; turn++) {
        if (is_judged(review, turn))
            add_row(review, turn, out);
        losses[game->turns[turn].colour] += loss_of(&review->verdicts[turn]);
    }
    Result result = record_result(review->record);
    if (result.reason && strchr("RTF", result.reason)) {
        text_printf(out, "Result: %c+%c", result.sign > 0 ? 'B' : 'W', result.reason);
    } else if (game_is_over(game)) {
        text_add(out, "Result: ");
        game_add_result(game, out);
    } else {
        text_printf(out, "%s to move: ", colour_name(last->mover));
        game_spell_point(game, last->best.moves[0], SPELL_NATIVE, out);
        text_printf(out, " scores %+.2f%s", last->best_score, last->exact ? " exactly" : "");
    }
    if (review->only == BOTH_COLOURS)
        text_printf(out, ". Black lost %.1f %ss in all, and White %.1f.\n", losses[BLACK],
                    game->rules->piece, losses[WHITE]);
    else
        text_printf(out, ". %s lost %.1f %ss in all.\n",
                    colour_name(review->only == ONLY_BLACK ? BLACK : WHITE),
                    losses[review->only == ONLY_WHITE], game->rules->piece);

    int worst[WORST_MISTAKES], count = worst_mistakes(review, worst);
    text_add(out, count ? "Worst mistakes:\n" : "");
    for (int i = 0; i < count; i++)
        add_row(review, worst[i], out);
    text_add_char(out, '\n');
    return !out->failed || FAIL_MEMORY(error);
}

static void add_heading(const Review *review, Text *out)
{
    const Record *record = review->record;
    const Game *game = &record->game;
    const char *opening = game_opening_name(game);
    Text result = {0};
    record_add_result(record, &result);
    text_printf(out,
                "{\"number\": %d, \"game\": \"%s\", \"width\": %d, \"height\": %d, \"over\": %s",
                review->number, game->rules->name, game->setup.width, game->setup.height,
                game_is_over(game) ? "true" : "false");
    json_add_field(out, "black", record_name(record, BLACK));
    json_add_field(out, "white", record_name(record, WHITE));
    json_add_field(out, "result", text_string(&result));
    json_add_field(out, "comment", record_get(record, "C"));
    json_add_field(out, "opening", opening ? opening : "");
    text_free(&result);
}

bool add_review_json(const Review *review, bool for_page, Text *out, Error *error)
{
    const Game *whole = &review->record->game;
    Game game = {0};
    bool going = game_replay(&game, whole, &whole->setup, whole->setup_count, error);
    add_heading(review, out);
    text_printf(out, for_page ? ", \"baize\": %s, \"moves\": [" : ", \"moves\": [",
                whole->rules->uses_discs ? "true" : "false");
    for (int turn = whole->setup_count, written = 0; going && turn <= whole->turn_count; turn++) {
        bool is_final = turn == whole->turn_count;
        /* The page steps through all the moves. */
        if (!is_final && !for_page && !is_judged(review, turn)) {
            going = game_play(&game, whole->turns[turn].colour, game_turn_text(whole, turn), error);
            continue;
        }
        if (is_final)
            text_add(out, "], \"final\": {");
        else
            text_printf(out, "%s{\"number\": %d, \"move\": \"%s\", ", written++ ? ", " : "",
                        turn - whole->setup_count + 1, game_turn_text(whole, turn));
        json_add_verdict(&game, &review->verdicts[turn], for_page, out);
        if (for_page) {
            text_add(out, ", ");
            json_add_board(&game, true, out);
        }
        if (!is_final)
            json_add_field(out, "comment", record_comment(review->record, turn));
        text_add_char(out, '}');
        going = is_final ||
                game_play(&game, whole->turns[turn].colour, game_turn_text(whole, turn), error);
    }
    game_free(&game);
    text_add(out, ", \"worst\": [");
    int worst[WORST_MISTAKES], count = worst_mistakes(review, worst);
    for (int i = 0; i < count; i++)
        text_printf(out, "%s%d", i ? ", " : "", worst[i] - whole->setup_count + 1);
    text_add(out, "]}\n");
    return going && (!out->failed || FAIL_MEMORY(error));
}

bool write_review_json(const Review *review, Text *out, Error *error)
{
    return add_review_json(review, false, out, error);
}

static void add_remark(const Game *game, const Verdict *verdict, Text *out)
{
    text_printf(out, REVIEW_REMARK "%+.2f%s.", verdict->score, verdict->exact ? ", exact" : "");
    if (loss_of(verdict) > 0) {
        text_add(out, " Best was ");
        game_spell_point(game, verdict->best.moves[0], SPELL_NATIVE, out);
        text_printf(out, " (%+.2f): a loss of %.2f.", verdict->best_score, loss_of(verdict));
    }
    text_printf(out, " Winning chance %.0f%%.", 100 * verdict->chance);
}

/* Its remarks take the place of an earlier review's. */
bool write_review_sgf(const Review *review, Text *out, Error *error)
{
    Record *record = review->record;
    const Game *game = &record->game;
    Text comment = {0};
    for (int turn = game->setup_count; turn < game->turn_count; turn++) {
        const Verdict *verdict = &review->verdicts[turn];
        int node =
            is_judged(review, turn)
                ? record_set_note(record, turn, (Note){.score = verdict->score, .has_score = true})
                : -1;
        if (node < 0)
            continue;
        text_clear(&comment);
        add_without_review(tree_get(&record->tree, node, "C"), &comment);
        text_separate(&comment, '\n');
        add_remark(game, verdict, &comment);
        tree_set(&record->tree, node, "C", text_string(&comment));
    }
    record->tree.failed |= comment.failed;
    text_free(&comment);
    return format_write(&sgf_format, record, out, error);
}
