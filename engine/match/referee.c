#include "engine/match/referee.h"

#include <math.h>

#include "support/system.h"

enum { AGREEING_VERDICTS = 4 };

typedef struct {
    const Conditions *conditions;
    Client **players;
    Record *record;
    Clock clocks[2];
    Outcome outcome;
    bool finished;
    int verdicts; /* In a row; positive for Black. */
} Bout;

static void finish(Bout *bout, double black_lead)
{
    bout->finished = true;
    bout->outcome.black_lead = black_lead;
    bout->outcome.black_half_points = (uint8_t)((black_lead > 0) + (black_lead >= 0));
    record_set_margin(bout->record, black_lead);
}

/* Such a game adds nothing to the mean margin. */
static void forfeit(Bout *bout, Colour loser, char how)
{
    finish(bout, 0);
    bout->outcome.black_half_points = loser == BLACK ? 0 : 2;
    text_clear(&bout->record->result);
    text_printf(&bout->record->result, "%c+%c", "WB"[loser], how);
}

static bool blame(Bout *bout, Colour culprit, char how, const Error *error)
{
    forfeit(bout, culprit, how);
    bout->outcome.by_fault = true;
    text_printf(&bout->record->comment, "%s ", colour_name(culprit));
    text_add_utf8(&bout->record->comment, error->text, strlen(error->text));
    client_stop(bout->players[culprit], false);
    return false;
}

static bool tell(Bout *bout, Colour listener)
{
    const Game *game = &bout->record->game;
    Error error;
    return game_is_over(game) ||
           client_tell(bout->players[listener], game, game->turn_count - 1, &error) ||
           blame(bout, listener, 'F', &error);
}

static void fill_neutral_point(Bout *bout, Colour mover)
{
    Game *game = &bout->record->game;
    int point = game->rules->neutral_point(game->position);
    Text word = {0};
    if (point != MOVE_NONE)
        game->rules->spell_point(game->position, point, SPELL_NATIVE, &word);
    if (!word.length || !game_play(game, mover, word.data, NULL))
        finish(bout, game_margin(game));
    else if (tell(bout, BLACK))
        tell(bout, WHITE);
    text_free(&word);
}

static bool take_turn(Bout *bout, Colour mover)
{
    Game *game = &bout->record->game;
    Client *client = bout->players[mover];
    Clock *clock = &bout->clocks[mover];
    Error error;
    bool timed = clock->control.kind != CLOCK_NONE;
    double allowed = timed ? clock_available(clock) + bout->conditions->time_margin
                           : client->spec->timeout + client->spec->limits.seconds;
    double started = system_seconds();
    bool answered = client_ask(client, game, mover, clock, allowed, &error);
    double seconds = system_seconds() - started;
    bout->outcome.seconds[mover] += seconds;
    bout->outcome.moves[mover]++;
    if (timed && seconds >= allowed)
        return blame(bout, mover, 'T', &(Error){"ran out of time"});
    if (!answered)
        return blame(bout, mover, 'F', &error);
    clock_spend(clock, seconds);
    const char *move = text_string(&client->reply);
    if (bout->conditions->fill_on_pass && special_move(move) == MOVE_PASS &&
        game->rules->neutral_point && game->setup.family == FAMILY_POLISH) {
        fill_neutral_point(bout, mover);
        return true;
    }
    if (!game_play(game, mover, move, &error)) {
        error_prefix(&error, "played '%.40s'", move);
        return blame(bout, mover, 'F', &error);
    }
    Note *note = record_note(bout->record, game->turn_count - 1);
    if (note)
        *note = (Note){.seconds = seconds, .has_seconds = true};
    return tell(bout, opponent(mover));
}

static void adjudicate(Bout *bout, Player *judge)
{
    const Game *game = &bout->record->game;
    Analysis analysis;
    if (!player_search(judge, game, game_to_move(game),
                       brain_for(game->rules)->curriculum.match_limits, (Listener){0}, &analysis,
                       NULL))
        return;
    double lead = analysis_best(&analysis, game).score * (analysis.mover == BLACK ? 1 : -1);
    int side = fabs(lead) < bout->conditions->adjudicate ? 0 : lead > 0 ? 1 : -1;
    bout->verdicts = side * bout->verdicts > 0 ? bout->verdicts + side : side;
    if (side * bout->verdicts == AGREEING_VERDICTS) {
        finish(bout, lead > 0 ? ceil(lead) : floor(lead));
        text_add(&bout->record->comment, "Adjudicated");
    }
}

Outcome referee_game(const Conditions *conditions, Client *players[2], Player *judge,
                     Record *record)
{
    Bout bout = {.conditions = conditions, .players = players, .record = record};
    Game *game = &record->game;
    Error error;
    thinker_forget(&judge->thinker);
    for (Colour colour = BLACK; colour <= WHITE && !bout.finished; colour++) {
        clock_start(&bout.clocks[colour], players[colour]->spec->time_control);
        if (!client_begin(players[colour], game, &error))
            blame(&bout, colour, 'F', &error);
    }
    while (!bout.finished && !game_is_over(game)) {
        Colour mover = game_to_move(game);
        if (!game_must_pass(game, mover))
            take_turn(&bout, mover);
        else if (!game_play(game, mover, "pass", &error))
            blame(&bout, mover, 'F', &error);
        else if (tell(&bout, BLACK))
            tell(&bout, WHITE);
        if (conditions->adjudicate > 0 && !bout.finished && !game_is_over(game))
            adjudicate(&bout, judge);
    }
    Colour loser;
    if (game_resigned(game, &loser))
        forfeit(&bout, loser, 'R');
    else if (!bout.finished)
        finish(&bout, game_margin(game));
    return bout.outcome;
}
