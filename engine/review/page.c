/* A review as one self-contained page: page.html with the review and the boards as JSON in it. */
#include "engine/review/review.h"

EMBED(review_page, "engine/review/page.html");

#define DATA_MARK "@DATA@"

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

/* A frame lists the cells that changed, as pairs of an index and 3 * base + stone, where 0 is none,
 * 1 Black and 2 White; and then the outlines. */
static void add_frame(const Game *game, char states[MAX_POINTS], Text *out)
{
    const Rules *rules = game->rules;
    text_add(out, "[[");
    for (int index = 0, changed = 0; index < game->setup.width * game->setup.height; index++) {
        Cell cell =
            rules->cell(game->position, rules->point_at(game->position, index % game->setup.width,
                                                        index / game->setup.width));
        char state =
            (char)((cell.has_stone ? 1 + cell.stone : 0) + 3 * (cell.in_base ? 1 + cell.base : 0));
        if (state != states[index])
            text_printf(out, "%s%d,%d", changed++ ? "," : "", index, state);
        states[index] = state;
    }
    text_add(out, "],[");
    if (rules->outline)
        rules->outline(game->position, add_outline, &(OutlineList){out, 0});
    text_add(out, "]]");
}

bool write_review_page(const Review *review, Text *out, Error *error)
{
    const Game *whole = &review->record->game;
    const char *page = (const char *)review_page, *mark = strstr(page, DATA_MARK);
    char states[MAX_POINTS] = {0};
    Game game = {0};
    text_append(out, page, (size_t)(mark - page));
    text_add(out, "{\"review\": ");
    bool going = write_review_json(review, out, error) &&
                 game_replay(&game, whole, &whole->setup, whole->setup_count, error);
    text_add(out, ", \"frames\": [");
    for (int turn = whole->setup_count; going; turn++) {
        add_frame(&game, states, out);
        if (turn == whole->turn_count)
            break;
        text_add(out, ",\n");
        going = game_play(&game, whole->turns[turn].colour, game_turn_text(whole, turn), error);
    }
    game_free(&game);
    text_printf(out, "]}%s", mark + strlen(DATA_MARK));
    return going && (!out->failed || FAIL_MEMORY(error));
}
