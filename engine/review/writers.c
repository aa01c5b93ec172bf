/* A review as a table, as JSON and as annotated SGF. */
#include "engine/review/review.h"
#include "games/records/sgf.h"

static int point_length(const Game *game, int turn)
{
    return (int)strcspn(game_turn_text(game, turn), "/");
}

/* A record's text must not be able to steer a terminal. */
static void add_name(const Record *record, Colour colour, Text *out)
{
    for (const char *letter = record->names[colour].length ? record->names[colour].data
                                                           : colour_name(colour);
         *letter; letter++)
        text_add_char(out, (char)((unsigned char)*letter < ' ' || *letter == 127 ? ' ' : *letter));
}

static void add_row(const Review *review, int turn, Text *out)
{
    const Game *game = &review->record->game;
    const Verdict *verdict = &review->verdicts[turn];
    text_printf(out, "%4d  %-5s  %-6.*s %+7.2f  %-6s %+7.2f %6.2f%s\n",
                turn - game->setup_count + 1, colour_name(game->turns[turn].colour),
                point_length(game, turn), game_turn_text(game, turn), verdict->score,
                text_string(&verdict->best), verdict->best_score, loss_of(verdict),
                verdict->exact ? "  exact" : "");
}

bool write_review_table(const Review *review, Text *out, Error *error)
{
    const Game *game = &review->record->game;
    const Verdict *last = &review->verdicts[game->turn_count];
    double losses[2] = {0};
    text_printf(out, "Game %d: ", review->number);
    add_name(review->record, BLACK, out);
    text_add(out, " against ");
    add_name(review->record, WHITE, out);
    text_add(out, "\nMove  Side   Played   Score  Best     Score   Loss\n");
    for (int turn = game->setup_count; turn < game->turn_count; turn++) {
        add_row(review, turn, out);
        losses[game->turns[turn].colour] += loss_of(&review->verdicts[turn]);
    }
    if (game_is_over(game)) {
        text_add(out, "Result: ");
        game_add_result(game, out);
    } else {
        text_printf(out, "%s to move: %s scores %+.2f%s", colour_name(game_next_mover(game)),
                    text_string(&last->best), last->best_score, last->exact ? " exactly" : "");
    }
    text_printf(out, ". Black lost %.1f %ss in all, and White %.1f.\n", losses[BLACK],
                game->rules->piece, losses[WHITE]);
    int worst[WORST_MISTAKES], count = worst_mistakes(review, worst);
    text_add(out, count ? "Worst mistakes:\n" : "");
    for (int i = 0; i < count; i++)
        add_row(review, worst[i], out);
    text_add_char(out, '\n');
    return !out->failed || FAIL_MEMORY(error);
}

static void add_field(Text *out, const char *name, const char *value)
{
    text_printf(out, ", \"%s\": ", name);
    text_add_json(out, value);
}

static void add_verdict(const Verdict *verdict, Colour colour, Text *out)
{
    text_printf(out, "\"colour\": \"%s\", \"best_score\": %.2f, \"exact\": %s",
                colour == BLACK ? "black" : "white", verdict->best_score,
                verdict->exact ? "true" : "false");
    add_field(out, "best", text_string(&verdict->best));
}

bool write_review_json(const Review *review, Text *out, Error *error)
{
    const Record *record = review->record;
    const Game *game = &record->game;
    Text result = {0};
    record_add_result(record, &result);
    text_printf(out,
                "{\"number\": %d, \"game\": \"%s\", \"width\": %d, \"height\": %d, \"over\": %s",
                review->number, game->rules->name, game->setup.width, game->setup.height,
                game_is_over(game) ? "true" : "false");
    add_field(out, "black", text_string(&record->names[BLACK]));
    add_field(out, "white", text_string(&record->names[WHITE]));
    add_field(out, "result", text_string(&result));
    add_field(out, "comment", text_string(&record->comment));
    text_free(&result);
    text_add(out, ", \"moves\": [");
    for (int turn = game->setup_count; turn < game->turn_count; turn++) {
        const Verdict *verdict = &review->verdicts[turn];
        text_printf(out, "%s{\"number\": %d, \"move\": \"%s\", \"score\": %.2f, \"loss\": %.2f, ",
                    turn > game->setup_count ? ", " : "", turn - game->setup_count + 1,
                    game_turn_text(game, turn), verdict->score, loss_of(verdict));
        add_verdict(verdict, game->turns[turn].colour, out);
        add_field(out, "comment", text_string(&record_find_note(record, turn)->comment));
        text_add_char(out, '}');
    }
    text_add(out, "], \"final\": {");
    add_verdict(&review->verdicts[game->turn_count], game_next_mover(game), out);
    text_add(out, "}, \"worst\": [");
    int worst[WORST_MISTAKES], count = worst_mistakes(review, worst);
    for (int i = 0; i < count; i++)
        text_printf(out, "%s%d", i ? ", " : "", worst[i] - game->setup_count + 1);
    text_add(out, "]}\n");
    return !out->failed || FAIL_MEMORY(error);
}

bool write_review_sgf(const Review *review, Text *out, Error *error)
{
    const Game *game = &review->record->game;
    for (int turn = game->setup_count; turn < game->turn_count; turn++) {
        const Verdict *verdict = &review->verdicts[turn];
        Note *note = record_note(review->record, turn);
        if (!note)
            return FAIL_MEMORY(error);
        note->score = verdict->score;
        note->has_score = true;

        text_printf(&note->remark, "Score %+.2f%s.", verdict->score,
                    verdict->exact ? ", exact" : "");
        if (loss_of(verdict) > 0)
            text_printf(&note->remark, " Best was %s (%+.2f): a loss of %.2f.",
                        text_string(&verdict->best), verdict->best_score, loss_of(verdict));
    }
    return sgf_write(review->record, out, error);
}
