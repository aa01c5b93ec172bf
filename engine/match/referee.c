#include "engine/match/referee.h"

#include <math.h>

enum { AGREEING_VERDICTS = 4 };

typedef struct {
    const Conditions *conditions;
    Client **players;
    Record *record;
    Clock clocks[2];
    Outcome outcome;
    bool finished;
    int verdicts; /* In a row; positive for Black. */
} RefereedGame;

static void finish(RefereedGame *refereed, double black_lead)
{
    refereed->finished = true;
    refereed->outcome.black_lead = black_lead;
    refereed->outcome.black_half_points = (uint8_t)((black_lead > 0) + (black_lead >= 0));
    record_set_margin(refereed->record, black_lead);
}

/* Such a game adds nothing to the mean margin. */
static void forfeit(RefereedGame *refereed, Colour loser, char how)
{
    finish(refereed, 0);
    refereed->outcome.black_half_points = loser == BLACK ? 0 : 2;
    tree_printf(&refereed->record->tree, 0, "RE", "%c+%c", "WB"[loser], how);
}

static bool blame(RefereedGame *refereed, Colour culprit, char how, const Error *error)
{
    forfeit(refereed, culprit, how);
    refereed->outcome.by_fault = true;
    Text comment = {0};
    text_printf(&comment, "%s ", colour_name(culprit));
    text_add_utf8(&comment, error->text, strlen(error->text));
    tree_set(&refereed->record->tree, 0, "C", text_string(&comment));
    text_free(&comment);
    client_stop(refereed->players[culprit], false);
    return false;
}

static bool tell(RefereedGame *refereed, Colour listener)
{
    const Game *game = &refereed->record->game;
    Error error;
    return game_is_over(game) ||
           client_tell(refereed->players[listener], game, game->turn_count - 1, &error) ||
           blame(refereed, listener, 'F', &error);
}

static void fill_neutral_point(RefereedGame *refereed, Colour mover)
{
    Game *game = &refereed->record->game;
    int point = game->rules->neutral_point(game->position);
    Text word = {0};
    if (point != MOVE_NONE)
        game->rules->spell_point(game->position, point, SPELL_NATIVE, &word);
    if (!word.length || !game_play(game, mover, word.data, NULL))
        finish(refereed, game_margin(game));
    else if (tell(refereed, BLACK))
        tell(refereed, WHITE);
    text_free(&word);
}

/* Any engine needs a moment to stop, and on a busy machine a time slice to answer. */
static bool overruns(double seconds, double move_time)
{
    return move_time > 0 && seconds > 1.25 * move_time + 0.02;
}

static bool take_turn(RefereedGame *refereed, Colour mover)
{
    Game *game = &refereed->record->game;
    Client *client = refereed->players[mover];
    Clock *clock = &refereed->clocks[mover];
    Error error;
    bool timed = clock->control.kind != CLOCK_NONE;
    double allowed = timed ? clock_available(clock) + refereed->conditions->time_margin
                           : client->spec->timeout + client->spec->limits.seconds;

    bool answered = client_ask(client, game, mover, clock, allowed, &error);
    double seconds = client->report.seconds;
    refereed->outcome.seconds[mover] += seconds;
    refereed->outcome.moves[mover]++;
    if (overruns(seconds, client->spec->limits.seconds))
        tree_printf(&refereed->record->tree, 0, OVERRUN_PROPERTIES[mover], "%d",
                    ++refereed->outcome.overruns[mover]);
    if (timed && seconds >= allowed)
        return blame(refereed, mover, 'T', &(Error){"ran out of time"});
    if (!answered)
        return blame(refereed, mover, 'F', &error);
    clock_spend(clock, seconds);
    const char *move = text_string(&client->reply);
    if (refereed->conditions->fill_on_pass && special_move(move) == MOVE_PASS &&
        game->rules->neutral_point && game->rules->ending_move(&game->setup) == MOVE_PASS) {
        fill_neutral_point(refereed, mover);
        return true;
    }
    /* Only a record may close the other side's chain. */
    if (strchr(move, '!') ? !FAIL(&error, "illegal move") : !game_play(game, mover, move, &error)) {
        error_prefix(&error, "played '%.40s'", move);
        return blame(refereed, mover, 'F', &error);
    }
    record_set_note(refereed->record, game->turn_count - 1,
                    (Note){.seconds = seconds,
                           .score = client->report.score,
                           .has_seconds = true,
                           .has_score = client->report.has_score,
                           .depth = client->report.depth});
    return tell(refereed, opponent(mover));
}

static void adjudicate(RefereedGame *refereed, Player *judge)
{
    const Game *game = &refereed->record->game;
    Analysis analysis;
    if (!player_search(judge, game, game_to_move(game),
                       module_for(game->rules)->training.match_limits, (Listener){0}, &analysis,
                       NULL))
        return;
    double lead = analysis_best(&analysis, game).score * (analysis.mover == BLACK ? 1 : -1);
    int side = fabs(lead) < refereed->conditions->adjudicate ? 0 : lead > 0 ? 1 : -1;
    refereed->verdicts = side * refereed->verdicts > 0 ? refereed->verdicts + side : side;
    if (side * refereed->verdicts == AGREEING_VERDICTS) {
        finish(refereed, lead > 0 ? ceil(lead) : floor(lead));
        tree_set(&refereed->record->tree, 0, "C", "Adjudicated");
    }
}

Outcome referee_game(const Conditions *conditions, Client *players[2], Player *judge,
                     Record *record)
{
    RefereedGame refereed = {.conditions = conditions, .players = players, .record = record};
    Game *game = &record->game;
    Error error;
    searcher_forget(&judge->searcher);
    for (Colour colour = BLACK; colour <= WHITE && !refereed.finished; colour++) {
        clock_start(&refereed.clocks[colour], players[colour]->spec->time_control);
        if (!client_begin(players[colour], game, &error))
            blame(&refereed, colour, 'F', &error);
    }
    while (!refereed.finished && !game_is_over(game)) {
        Colour mover = game_to_move(game);
        if (conditions->auto_ground && game->rules->wins_by_grounding &&
            game->rules->wins_by_grounding(game->position, mover) &&
            game_play(game, mover, "ground", NULL))
            break;
        if (!game_must_pass(game, mover))
            take_turn(&refereed, mover);
        else if (!game_play(game, mover, "pass", &error))
            blame(&refereed, mover, 'F', &error);
        else if (tell(&refereed, BLACK))
            tell(&refereed, WHITE);
        if (conditions->adjudicate > 0 && !refereed.finished && !game_is_over(game))
            adjudicate(&refereed, judge);
    }
    Colour loser;
    if (game_resigned(game, &loser))
        forfeit(&refereed, loser, 'R');
    else if (!refereed.finished)
        finish(&refereed, game_margin(game));
    return refereed.outcome;
}
