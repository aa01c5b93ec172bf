#include "search/player.h"

#include <math.h>

static const double UNLIMITED_SECONDS = 1;

bool player_start(Player *player, size_t table_mebibytes, Error *error)
{
    *player = (Player){.uses_book = true, .book_loss = 0.5, .lag = 0.02, .level = MAX_LEVEL};
    /* Where memory is short, a smaller table is better than no engine. */
    for (; table_mebibytes; table_mebibytes /= 2)
        if (searcher_set_table(&player->searcher, table_mebibytes, error))
            return true;
    return false;
}

void player_new_game(Player *player)
{
    searcher_forget(&player->searcher);
    player->games++;
}

void player_free(Player *player)
{
    searcher_free(&player->searcher);
    evaluation_free(&player->evaluation);
    for (int game = 0; game < MAX_LISTED_GAMES; game++)
        evaluation_free(&player->usual[game]);
    book_free(&player->book);
    *player = (Player){0};
}

static bool evaluation_fits(const Evaluation *evaluation, const Rules *rules)
{
    return evaluation->module && evaluation->module->rules == rules;
}

Random player_random(const Player *player)
{
    return random_stream(player->searcher.seed, player->games);
}

const SearchModule *player_module(const Player *player, const Rules *rules)
{
    return evaluation_fits(&player->evaluation, rules) ? player->evaluation.module
                                                       : module_for(rules);
}

const Evaluation *player_evaluation(Player *player, const Rules *rules)
{
    if (evaluation_fits(&player->evaluation, rules))
        return &player->evaluation;
    Evaluation *usual = &player->usual[rules_index(rules)];
    if (!usual->weights.payload)
        *usual = searcher_fit_shipped(&player->searcher, module_for(rules));
    return usual;
}

bool player_search(Player *player, const Game *game, Colour mover, Limits limits, Listener listener,
                   Analysis *analysis, Error *error)
{
    const Evaluation *evaluation = player_evaluation(player, game->rules);
    return searcher_search(&player->searcher,
                           &(SearchRequest){game, mover, evaluation, limits, listener}, analysis,
                           error);
}

Book player_book(const Player *player, const Rules *rules)
{
    Book view = {0};
    if (player->uses_book && player->book.rules == rules)
        view = player->book;
    else if (player->uses_book)
        book_load(&view, module_for(rules), NULL, NULL);
    return view;
}

Limits player_limits(const Player *player)
{
    return limits_or(player->limits, (Limits){.seconds = UNLIMITED_SECONDS});
}

static Limits limits_for_move(const Player *player, const Game *game, const Clock *clock)
{
    if (!clock || clock->control.kind == CLOCK_NONE)
        return player_limits(player);
    Limits limits = player->limits;
    double remaining = game->rules->moves_left(game->position) / 2.0;
    clock_limit(clock, player->lag,
                module_for(game->rules)->moves_to_plan(game->position, clock->left), remaining,
                &limits);
    limits.is_desperate = clock_is_desperate(clock, player->lag, remaining, player->least_seconds);
    return limits;
}

static void apply_level(Level level, Limits *limits)
{
    if (level.depth && (!limits->depth || level.depth < limits->depth))
        limits->depth = level.depth;
    if (level.nodes && (!limits->nodes || level.nodes < limits->nodes))
        limits->nodes = level.nodes;
    limits->lines = level.noise > 0 ? MAX_LINES : max_int(limits->lines, 1);
}

/* With no limit set, the search is only a stand-in, and the book comes first. */
static bool sees_past_book(const Player *player, const Book *book, const Game *game, Colour mover,
                           const Clock *clock)
{
    const SearchModule *module = player_module(player, game->rules);
    if (!module->depth_within ||
        (!has_limit(player->limits) && (!clock || clock->control.kind == CLOCK_NONE)))
        return false;
    Limits limits = limits_for_move(player, game, clock);
    double seconds =
        limits.target_seconds > 0 ? fmin(limits.target_seconds, limits.seconds) : limits.seconds;
    int depth =
        min_int(limits.depth ? limits.depth : MAX_DEPTH, game->rules->moves_left(game->position));
    if (limits.nodes)
        depth = min_int(depth, module->depth_within(game->position, (double)limits.nodes));
    double speed = player->speed > 0 ? player->speed
                                     : module->nodes_per_second * pool_size(player->searcher.pool);
    if (seconds > 0)
        depth = min_int(depth, module->depth_within(game->position, seconds * speed));
    int reach = book_reach(book, game, mover);
    return reach && depth > reach;
}

/* A short search is mostly overhead, and a solver's nodes are cheaper. */
static void note_speed(Player *player, const Game *game, const Analysis *analysis)
{
    const double shortest = 0.02;
    if (!player_module(player, game->rules)->depth_within || analysis->seconds < shortest ||
        !analysis->count || 2 * analysis->lines[0].depth > game->rules->moves_left(game->position))
        return;
    double speed = (double)analysis->nodes / analysis->seconds;
    player->speed = player->speed > 0 ? (3 * player->speed + speed) / 4 : speed;
}

static const Pv *misjudge(const Analysis *analysis, double noise, Random *random)
{
    const Pv *chosen = &analysis->lines[0];
    double best = -INFINITY;
    for (int i = 0; i < analysis->count && noise > 0; i++) {
        double seen = analysis->lines[i].score + noise * random_bell(random);
        if (seen > best && (i == 0 || analysis->lines[i].moves[0] >= 0)) {
            best = seen;
            chosen = &analysis->lines[i];
        }
    }
    return chosen;
}

bool player_choose(Player *player, const Game *game, Colour mover, const Clock *clock,
                   Listener listener, Pv *line, Error *error)
{
    *line = (Pv){.moves = {MOVE_PASS}, .length = 1};
    if (game_must_pass(game, mover))
        return true;
    Random random =
        random_stream(player->searcher.seed + (player->games << 32), book_key(game, mover));
    Book book = player_book(player, game->rules);
    double draw = mover == BLACK ? player->contempt : -player->contempt;

    if (player->level == MAX_LEVEL && !player->limits.restrictions && player->limits.lines <= 1 &&
        book_choose(&book, game, mover, player->book_loss, draw, &random, line) &&
        !sees_past_book(player, &book, game, mover, clock)) {
        const SearchModule *module = player_module(player, game->rules);
        line->chance = module->chance_of ? module->chance_of(game->position, line) : 0.5;
        return true;
    }

    Level level = {0};
    if (player->level < MAX_LEVEL)
        level = player_module(player, game->rules)->levels[player->level - 1];
    Limits limits = limits_for_move(player, game, clock);
    apply_level(level, &limits);
    limits.hurry = player->limits.lines <= 1;
    Analysis analysis;
    if (!player_search(player, game, mover, limits, listener, &analysis, error))
        return false;
    if (limits.seconds > 0 && analysis.seconds > 2 * limits.seconds && !limits.is_desperate)
        player->least_seconds += (analysis.seconds - player->least_seconds) / 8;
    note_speed(player, game, &analysis);
    if (analysis.count)
        *line = *misjudge(&analysis, level.noise, &random);
    return true;
}
