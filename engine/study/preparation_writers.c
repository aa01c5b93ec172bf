#include "engine/study/preparation_writers.h"

#include "engine/review/writers.h"
#include "games/records/sgf/sgf.h"
#include "protocol/preparation_json.h"

enum { SHOWN_BRANCHES = 60 };

static void add_score(Tally tally, Text *out)
{
    text_printf(out, tally_score(tally) < 0 ? "     -" : " %4.0f%%", 100 * tally_score(tally));
}

/* The least number of games that keeps the printed tree to about a page. */
static int least_shown_games(const Preparation *preparation)
{
    for (int least = preparation->least_games;; least++) {
        int count = 0, commoner = 0;
        for (size_t i = 0; i < preparation->count; i++) {
            count += preparation->branches[i].tally.games >= least;
            commoner += preparation->branches[i].tally.games > least;
        }
        if (count <= SHOWN_BRANCHES || !commoner)
            return least;
    }
}

/* A move is indented once for each fork on the way to it. */
static int count_forks(const Preparation *preparation, int index, int least_games)
{
    int forks = 0;
    for (; index >= 0; index = preparation->branches[index].parent) {
        int siblings = 0;
        for (size_t i = 0; i < preparation->count; i++)
            siblings += preparation->branches[i].parent == preparation->branches[index].parent &&
                        preparation->branches[i].tally.games >= least_games;
        forks += siblings > 1;
    }
    return forks;
}

static bool is_shown(const Preparation *preparation, int index, int least_games)
{
    return index < 0 || (preparation->branches[index].tally.games >= least_games &&
                         is_shown(preparation, preparation->branches[index].parent, least_games));
}

static void add_tree(const Preparation *preparation, Text *out)
{
    int least = least_shown_games(preparation);
    text_printf(out,
                "\nMoves of %d or more games. A * marks the player's own, and scores are the "
                "player's.\n Games  Share Score  Move\n",
                least);
    for (int i = 0; i < (int)preparation->count; i++) {
        const Branch *branch = &preparation->branches[i];
        if (!is_shown(preparation, i, least))
            continue;
        text_printf(out, "%6d %5.0f%%", branch->tally.games, 100 * branch->share);
        add_score(branch->tally, out);
        text_printf(out, "  %*s%d. ", 2 * count_forks(preparation, i, least), "", branch->ply);
        game_spell_point(preparation->start, branch->move, SPELL_NATIVE, out);
        text_add(out, branch->colour == preparation->colour ? "*" : "");
        if (cost_a_game(preparation, branch) > 0)
            text_printf(out, "  loses %.1f", branch->loss);
        text_printf(out, "%s%s\n", branch->leaves_book ? "  leaves the book" : "",
                    branch->transposes ? "  transposes" : "");
    }
}

static void describe_exit(const Preparation *preparation, const Branch *branch, Text *out)
{
    (void)preparation;
    text_printf(out, "At move %d, in %d game%s", branch->ply, branch->tally.games,
                branch->tally.games == 1 ? "" : "s");
}

static void describe_cost(const Preparation *preparation, const Branch *branch, Text *out)
{
    text_printf(out, "It loses %.1f against ", branch->loss);
    game_spell_point(preparation->start, branch->best, SPELL_NATIVE, out);
    text_printf(out, ", in %d game%s: %.2f a game", branch->tally.games,
                branch->tally.games == 1 ? "" : "s", cost_a_game(preparation, branch));
}

static void describe_aim(const Preparation *preparation, const Branch *branch, Text *out)
{
    text_printf(out, "They follow it %.0f%% of the time. Answer ", 100 * branch->likelihood);
    game_spell_point(preparation->start, branch->reply, SPELL_NATIVE, out);
    text_printf(out, ", and you lead by %.1f", -branch->score);
}

static void add_list(const Preparation *preparation, const char *title, const BranchList *list,
                     void (*describe)(const Preparation *, const Branch *, Text *), Text *out)
{
    text_printf(out, "\n%s:%s\n", title, list->count ? "" : " none.");
    for (int i = 0; i < list->count; i++) {
        text_printf(out, "%2d.", i + 1);
        spell_branch(preparation, list->items[i], out);
        text_add(out, "\n    ");
        describe(preparation, &preparation->branches[list->items[i]], out);
        text_add(out, ".\n");
    }
}

bool write_preparation_text(const Preparation *preparation, const char *player, Text *out,
                            Error *error)
{
    Tally tally = preparation->tally;
    text_add(out, "Preparation against ");
    add_printable(player, out);
    text_printf(out, " as %s: %d game%s, %d won, %d drawn and %d lost.\n",
                colour_name(preparation->colour), tally.games, tally.games == 1 ? "" : "s",
                tally.wins, tally.draws, tally.losses);
    if (preparation->left_out)
        text_printf(out, "Left out, for starting from another position: %d.\n",
                    preparation->left_out);
    add_tree(preparation, out);
    add_list(preparation, "Where they leave the book", &preparation->book_exits, describe_exit,
             out);
    add_list(preparation, "The moves that cost them most", &preparation->costliest, describe_cost,
             out);
    add_list(preparation, "Lines to aim for", &preparation->aims, describe_aim, out);
    return !out->failed || FAIL_MEMORY(error);
}

bool write_preparation_json(const Preparation *preparation, const char *player, Text *out,
                            Error *error)
{
    bool written = json_add_preparation(preparation, player, false, out, error);
    text_add_char(out, '\n');
    return written;
}

bool write_preparation_page(const Preparation *preparation, const char *player, Text *out,
                            Error *error)
{
    Text data = {0};
    bool written = json_add_preparation(preparation, player, true, &data, error) &&
                   write_report_page("preparation", &data, out, error);
    text_free(&data);
    return written;
}

bool write_preparation_sgf(const Preparation *preparation, const char *player, Text *out,
                           Error *error)
{
    Record record = {0};
    tree_set(&record.tree, 0, preparation->colour == BLACK ? "PB" : "PW", player);
    bool written = record_aims(preparation, &record, error) && sgf_write(&record, out, error);
    record_free(&record);
    return written;
}
