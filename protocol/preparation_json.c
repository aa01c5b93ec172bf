#include "protocol/preparation_json.h"

#include "protocol/json.h"

static void add_json_tally(Tally tally, Text *out)
{
    text_printf(out, ", \"games\": %d, \"wins\": %d, \"draws\": %d, \"losses\": %d", tally.games,
                tally.wins, tally.draws, tally.losses);
    text_printf(out, tally_score(tally) < 0 ? ", \"score\": null" : ", \"score\": %.4f",
                tally_score(tally));
}

static void add_json_move(const Preparation *preparation, const char *name, int move, Text *out)
{
    text_printf(out, ", \"%s\": \"", name);
    game_spell_point(preparation->start, move, SPELL_NATIVE, out);
    text_add_char(out, '"');
}

static bool add_json_branch(const Preparation *preparation, int index, bool for_page, Text *out,
                            Error *error)
{
    const Branch *branch = &preparation->branches[index];
    Text line = {0};
    Game game = {0};
    spell_branch(preparation, index, &line);
    text_printf(out, "{\"parent\": %d", branch->parent);
    json_add_field(out, "line", line.length ? line.data + 1 : "");
    add_json_move(preparation, "move", branch->move, out);
    add_json_tally(branch->tally, out);
    text_printf(out,
                ", \"own\": %s, \"share\": %.4f, \"likelihood\": %.4f, \"leaves_book\": %s, "
                "\"transposes\": %s",
                branch->colour == preparation->colour ? "true" : "false", branch->share,
                branch->likelihood, branch->leaves_book ? "true" : "false",
                branch->transposes ? "true" : "false");
    if (branch->is_judged) {
        text_printf(out, ", \"value\": %.2f, \"loss\": %.2f", branch->score, branch->loss);
        add_json_move(preparation, "best", branch->best, out);
    }
    if (branch->reply != MOVE_NONE)
        add_json_move(preparation, "reply", branch->reply, out);
    bool added = !for_page || play_branch(preparation, index, &game, error);
    if (for_page && added) {
        text_add(out, ", ");
        json_add_board(&game, false, out);
    }
    text_add_char(out, '}');
    game_free(&game);
    text_free(&line);
    return added;
}

static void add_json_list(const char *name, const BranchList *list, Text *out)
{
    text_printf(out, ", \"%s\": [", name);
    for (int i = 0; i < list->count; i++)
        text_printf(out, i ? ", %d" : "%d", list->items[i]);
    text_add_char(out, ']');
}

bool json_add_preparation(const Preparation *preparation, const char *player, bool for_page,
                          Text *out, Error *error)
{
    text_add(out, "{\"player\": ");
    text_add_json(out, player);
    json_add_field(out, "colour", preparation->colour == BLACK ? "black" : "white");
    add_json_tally(preparation->tally, out);
    text_printf(out, ", \"left_out\": %d", preparation->left_out);
    add_json_list("book_exits", &preparation->book_exits, out);
    add_json_list("costliest", &preparation->costliest, out);
    add_json_list("aims", &preparation->aims, out);
    if (for_page) {
        const Game *start = preparation->start;
        text_printf(out, ", \"width\": %d, \"height\": %d, \"baize\": %s, ", start->setup.width,
                    start->setup.height, start->rules->uses_discs ? "true" : "false");
        json_add_board(start, false, out);
    }
    text_add(out, ", \"moves\": [");
    bool going = true;
    for (int i = 0; going && i < (int)preparation->count; i++) {
        text_add(out, i ? ", " : "");
        going = add_json_branch(preparation, i, for_page, out, error);
    }
    text_add(out, "]}");
    return going && (!out->failed || FAIL_MEMORY(error));
}
