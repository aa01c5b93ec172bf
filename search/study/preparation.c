#include "search/study/preparation.h"

#include <math.h>
#include <stdlib.h>

#include "search/study/drill.h"

/* These keep the tree readable, and the searches within a minute. */
enum { FEW_GAMES = 20, GAMES_A_LEAST_GAME = 200, MOST_JUDGED = 250 };
static const double SMALLEST_LOSS = 0.5;

bool preparation_add(Preparation *preparation, const Record *record, Error *error)
{
    Result result = record_result(record);
    int sign = preparation->colour == BLACK ? result.sign : -result.sign;
    Tally outcome = {1, result.is_known && sign > 0, result.is_known && !sign,
                     result.is_known && sign < 0};
    return graph_add_line(&preparation->graph, &record->game, preparation->most_moves, outcome,
                          error);
}

bool play_branch(const Preparation *preparation, int branch, Game *game, Error *error)
{
    if (branch < 0)
        return game_copy(game, preparation->start, error);
    const Branch *last = &preparation->branches[branch];
    return play_branch(preparation, last->parent, game, error) &&
           game_play_move(game, last->colour, last->move, error);
}

void spell_branch(const Preparation *preparation, int index, Text *out)
{
    if (index < 0)
        return;
    spell_branch(preparation, preparation->branches[index].parent, out);
    text_add_char(out, ' ');
    game_spell_point(preparation->start, preparation->branches[index].move, SPELL_NATIVE, out);
}

typedef struct {
    Preparation *preparation;
    Book book;
    Game game;
    bool *is_listed; /* By position. */
} Growing;

static bool is_in_book(const Growing *growing)
{
    return book_find(&growing->book, book_key(&growing->game, game_next_mover(&growing->game)));
}

/* The commonest move from a position that is less common than `after`, which may be NULL. */
static const GraphMove *next_commonest(const LineGraph *graph, int position, const GraphMove *after)
{
    const GraphMove *found = NULL;
    for (int i = graph->positions[position].first_move; i; i = graph->moves[i].next) {
        const GraphMove *move = &graph->moves[i];
        bool is_later = !after || move->tally.games < after->tally.games ||
                        (move->tally.games == after->tally.games && move > after);
        if (is_later && (!found || move->tally.games > found->tally.games))
            found = move;
    }
    return found;
}

static bool grow_branches(Growing *growing, int position, int parent, Error *error)
{
    Preparation *preparation = growing->preparation;
    const LineGraph *graph = &preparation->graph;
    Branch above = parent < 0 ? (Branch){.likelihood = 1} : preparation->branches[parent];
    Colour mover = graph->positions[position].mover;
    int games = 0;
    for (int i = graph->positions[position].first_move; i; i = graph->moves[i].next)
        games += graph->moves[i].tally.games;
    growing->is_listed[position] = true;
    for (const GraphMove *move = NULL; (move = next_commonest(graph, position, move)) &&
                                       move->tally.games >= preparation->least_games;) {
        Branch branch = {parent,
                         above.ply + 1,
                         move_in_game(move, &growing->game),
                         mover,
                         move->tally,
                         .share = (double)move->tally.games / games,
                         .leaves_book = is_in_book(growing),
                         .reply = MOVE_NONE};
        if (branch.move == MOVE_NONE)
            continue;
        if (!game_play_move(&growing->game, mover, branch.move, error) ||
            !(array_reserve(&preparation->branches, &preparation->capacity, preparation->count + 1,
                            sizeof branch) ||
              FAIL_MEMORY(error)))
            return false;
        branch.likelihood = above.likelihood * (mover == preparation->colour ? branch.share : 1);
        branch.transposes = growing->is_listed[move->to];
        branch.leaves_book &= !is_in_book(growing);
        preparation->branches[preparation->count++] = branch;
        if ((move->to && !branch.transposes &&
             !grow_branches(growing, move->to, (int)preparation->count - 1, error)) ||
            !game_undo(&growing->game, 1, error))
            return false;
    }
    return true;
}

static bool grow_tree(Preparation *preparation, const Player *player, int root, Error *error)
{
    Growing growing = {preparation, player_book(player, preparation->start->rules),
                       .is_listed = calloc(preparation->graph.position_count + 1, sizeof(bool))};
    bool grown = (growing.is_listed || FAIL_MEMORY(error)) &&
                 game_copy(&growing.game, preparation->start, error) &&
                 grow_branches(&growing, root, -1, error);
    game_free(&growing.game);
    free(growing.is_listed);
    return grown;
}

static bool judge_branch(Preparation *preparation, int index, const Reviewer *reviewer,
                         Error *error)
{
    Branch *branch = &preparation->branches[index];
    Game game = {0};
    Verdict verdict = {0}, after = {0};
    bool going = play_branch(preparation, index, &game, error) &&
                 judge_turn(reviewer, &game, game.turn_count, NULL, &after, error) &&
                 judge_turn(reviewer, &game, game.turn_count - 1, &after, &verdict, error);
    branch->is_judged = going;
    branch->score = verdict.score;
    branch->loss = loss_of(&verdict);
    branch->best = verdict.best.moves[0];
    if (going && !game_is_over(&game) && after.mover != branch->colour)
        branch->reply = first_move(&after.best);
    game_free(&game);
    return going;
}

static int count_own_moves(const Preparation *preparation, int least_games)
{
    int count = 0;
    for (size_t i = 0; i < preparation->count; i++)
        count += preparation->branches[i].colour == preparation->colour &&
                 preparation->branches[i].tally.games >= least_games;
    return count;
}

static bool judge_branches(Preparation *preparation, Player *player, ProgressListener progress,
                           Error *error)
{
    Reviewer reviewer = reviewer_for(player, preparation->start->rules, -1);
    int least = preparation->least_games, done = 0;
    while (count_own_moves(preparation, least) > MOST_JUDGED &&
           count_own_moves(preparation, least + 1))
        least++;
    int count = count_own_moves(preparation, least);
    /* From the ends of the lines, so that each search finds the table filled by those after it. */
    for (int i = (int)preparation->count - 1; i >= 0; i--) {
        if (preparation->branches[i].colour != preparation->colour ||
            preparation->branches[i].tally.games < least)
            continue;
        if (!judge_branch(preparation, i, &reviewer, error))
            return false;
        progress_report(progress, "judging moves", (double)++done / count);
    }
    return true;
}

double cost_a_game(const Preparation *preparation, const Branch *branch)
{
    return branch->loss >= SMALLEST_LOSS
               ? branch->loss * branch->tally.games / preparation->tally.games
               : 0;
}

static double exit_count(const Preparation *preparation, const Branch *branch)
{
    return branch->leaves_book && branch->colour == preparation->colour ? branch->tally.games : 0;
}

/* What the opponent stands to gain by steering for a mistake. One game is thin evidence of a habit.
 */
static double promise(const Preparation *preparation, const Branch *branch)
{
    double evidence = branch->tally.games / (branch->tally.games + 1.0);
    return cost_a_game(preparation, branch) > 0 && branch->reply != MOVE_NONE
               ? branch->likelihood * evidence * fmin(-branch->score, 2 * branch->loss)
               : 0;
}

/* Those of the highest worth, if that is above 0. */
static BranchList list_best(const Preparation *preparation,
                            double (*worth)(const Preparation *, const Branch *))
{
    BranchList list = {0};
    for (size_t i = 0; i < preparation->count; i++) {
        double value = worth(preparation, &preparation->branches[i]);
        int place = list.count;
        while (place && worth(preparation, &preparation->branches[list.items[place - 1]]) < value)
            place--;
        if (value <= 0 || place == MOST_LISTED_BRANCHES)
            continue;
        list.count += list.count < MOST_LISTED_BRANCHES;
        memmove(list.items + place + 1, list.items + place,
                (size_t)(list.count - 1 - place) * sizeof(int));
        list.items[place] = (int)i;
    }
    return list;
}

bool finish_preparation(Preparation *preparation, Player *player, ProgressListener progress,
                        Error *error)
{
    const LineGraph *graph = &preparation->graph;
    const GraphStart *commonest = graph->starts;
    int games = graph->left_out;
    for (const GraphStart *start = graph->starts; start < graph->starts + graph->start_count;
         start++) {
        commonest = start->tally.games > commonest->tally.games ? start : commonest;
        games += start->tally.games;
    }
    preparation->start = &commonest->game;
    preparation->tally = commonest->tally;
    preparation->left_out = games - commonest->tally.games;
    if (!preparation->least_games)
        preparation->least_games = commonest->tally.games < FEW_GAMES
                                       ? 1
                                       : max_int(commonest->tally.games / GAMES_A_LEAST_GAME, 2);
    if (!grow_tree(preparation, player, commonest->position, error) ||
        !judge_branches(preparation, player, progress, error))
        return false;
    preparation->book_exits = list_best(preparation, exit_count);
    preparation->costliest = list_best(preparation, cost_a_game);
    preparation->aims = list_best(preparation, promise);
    return true;
}

void preparation_free(Preparation *preparation)
{
    graph_free(&preparation->graph);
    free(preparation->branches);
}

/* Adds the line to a move of the player's, and the best answer if `answers`. */
static bool record_branch(const Preparation *preparation, int index, bool answers, Record *record,
                          Error *error)
{
    const Branch *branch = &preparation->branches[index];
    Game game = {0};
    Path path = {0};
    bool going =
        play_branch(preparation, index, &game, error) &&
        (!answers || game_play_move(&game, opponent(branch->colour), branch->reply, error)) &&
        extend_line(&record->tree, &game, &path, false, error);
    if (going)
        tree_printf(&record->tree, path.nodes[game.turn_count - answers], "C",
                    "Played in %d game%s, %.0f%% of the time. It loses %.1f.", branch->tally.games,
                    branch->tally.games == 1 ? "" : "s", 100 * branch->share, branch->loss);
    path_free(&path);
    game_free(&game);
    return going;
}

/* The player may leave the line, so each of their other moves on the way gets its answer too. */
static bool record_aim(const Preparation *preparation, int aim, Record *record, Error *error)
{
    const Branch *branches = preparation->branches;
    bool going = record_branch(preparation, aim, true, record, error);
    for (int step = aim; step >= 0; step = branches[step].parent)
        for (int i = 0; going && i < (int)preparation->count; i++)
            if (i != aim && branches[i].parent == branches[step].parent &&
                branches[i].reply != MOVE_NONE)
                going = record_branch(preparation, i, i != step, record, error);
    return going;
}

/* Where the player makes no mistake, what is left to learn is their commonest line. */
static int end_of_commonest_line(const Preparation *preparation)
{
    int end = -1;
    for (int i = 0; i < (int)preparation->count && preparation->branches[i].parent == i - 1; i++)
        end = preparation->branches[i].reply != MOVE_NONE ? i : end;
    return end;
}

bool record_aims(const Preparation *preparation, Record *record, Error *error)
{
    bool going =
        game_copy(&record->game, preparation->start, error) && record_complete(record, error);
    tree_set(&record->tree, 0, DRILLED_COLOUR, preparation->colour == BLACK ? "W" : "B");
    for (int i = 0; going && i < preparation->aims.count; i++)
        going = record_aim(preparation, preparation->aims.items[i], record, error);
    int fallback = preparation->aims.count ? -1 : end_of_commonest_line(preparation);
    return going && (fallback < 0 || record_aim(preparation, fallback, record, error)) &&
           record_refresh(record, error);
}
