#include "protocol/client/client.h"

#include "support/system.h"

bool client_begin(Client *client, const Game *game, Error *error)
{
    const EngineSpec *spec = client->spec;
    bool is_fresh = !client->child.process;
    if (is_fresh && !child_start(&client->child, spec->command, spec->folder, error))
        return false;
    if (spec->protocol == PROTOCOL_UGI)
        return ugi_client_begin(client, game, is_fresh, error);
    if (spec->protocol == PROTOCOL_NBOARD)
        return nboard_client_begin(client, is_fresh, error);
    bool going = gtp_client_begin(client, game, error);
    for (int turn = 0; going && turn < game->turn_count; turn++)
        going = client_tell(client, game, turn, error);
    return going;
}

bool client_check(Client *client, EngineSpec *spec, const Game *game, Error *error)
{
    return client_begin(client, game, error) &&
           (spec->protocol != PROTOCOL_NBOARD || nboard_client_check(client, spec, game, error));
}

/* Some engines want to be told of a pass, and others refuse it. */
bool client_tell(Client *client, const Game *game, int turn, Error *error)
{
    return client->spec->protocol != PROTOCOL_GTP ||
           client_command(client, error, "play %c %s", "bw"[game->turns[turn].colour],
                          game_turn_text(game, turn)) >=
               (game->turns[turn].move == MOVE_PASS ? ANSWER_REFUSED : ANSWER_DONE);
}

bool client_ask(Client *client, const Game *game, Colour mover, const Clock *clock, double seconds,
                Error *error)
{
    double started = system_seconds();
    client->report = (MoveReport){0};
    Protocol protocol = client->spec->protocol;
    bool answered = protocol == PROTOCOL_UGI ? ugi_client_ask(client, game, clock, seconds, error)
                    : protocol == PROTOCOL_NBOARD
                        ? nboard_client_ask(client, game, clock, seconds, error)
                        : gtp_client_ask(client, mover, clock, seconds, error);
    if (client->report.seconds == 0)
        client->report.seconds = system_seconds() - started;
    return answered;
}

void client_stop(Client *client, bool politely)
{
    if (politely && client->child.process)
        child_send(&client->child, &(Text){.data = "quit\n", .length = 5}, system_seconds(), NULL);
    child_stop(&client->child, politely ? 1 : 0);
    text_free(&client->reply);
    text_free(&client->line);
    text_free(&client->options);
    client->rules = NULL;
}
