#include <math.h>
#include <stdlib.h>

#include "games/records/formats.h"
#include "protocol/client/client.h"
#include "protocol/input.h"
#include "search/selfplay/openings.h"
#include "support/parse.h"
#include "support/system.h"

enum { ENDLESS_DEPTH = 60, TRIAL_MOVES = 14 };
static const double TRIAL_CLOCK = 2;

/* "search PV SCORE 0 DEPTH", where "100%" is to the end. */
static void note_depth(Client *client, int moves_left)
{
    char *rest = client->line.data, *words[5];
    for (int i = 0; i < COUNT_OF(words); i++)
        if (!(words[i] = next_word(&rest)))
            return;
    long depth = strtol(words[4], NULL, 10);
    client->report.depth = strchr(words[4], '%') && !strchr(words[4], '@')
                               ? moves_left
                               : (int)(depth > 0 && depth <= ENDLESS_DEPTH ? depth : 0);
}

/* Sends and frees `lines`, and skips to a line that starts with `prefix`. A warning ends the wait
 * only if it says that the engine will not think. */
static bool exchange(Client *client, Text *lines, const char *prefix, int moves_left,
                     double seconds, Error *error)
{
    double deadline = system_seconds() + seconds;
    size_t allowance = MAX_LINE_BYTES;
    bool going = child_send(&client->child, lines, deadline, error);
    text_free(lines);
    while (going &&
           (going = child_read_line(&client->child, &client->line, &allowance, deadline, error))) {
        const char *line = text_string(&client->line), *reply = after_prefix(line, prefix);
        if (reply) {
            text_clear(&client->reply);
            text_add(&client->reply, skip_blanks(reply));
            return true;
        }
        if (moves_left && after_prefix(line, "warning") && mentions(line, "depth"))
            return FAIL(error, "refused to move: %.100s", line);
        if (after_prefix(line, "search ") || after_prefix(line, "book "))
            note_depth(client, moves_left);
    }
    return false;
}

bool nboard_client_begin(Client *client, bool is_fresh, Error *error)
{
    const EngineSpec *spec = client->spec;
    int depth = spec->needs_depth ? ENDLESS_DEPTH : spec->limits.depth;
    Text lines = {0};
    if (is_fresh)
        text_printf(&lines, depth ? "nboard 2\nset depth %d\n" : "nboard 2\n", depth);
    for (const Prelude *each = spec->prelude;
         is_fresh && each < spec->prelude + spec->prelude_count; each++)
        text_printf(&lines, *each->option ? "set %s %s\n" : "%s%s\n", each->option, each->text);
    text_add(&lines, "ping 1\n");
    return exchange(client, &lines, "pong", 0, spec->timeout, error);
}

/* The reply is "F5/SCORE/SECONDS", or Edax's "F5 SCORE SECONDS". */
bool nboard_client_ask(Client *client, const Game *game, const Clock *clock, double seconds,
                       Error *error)
{
    Text lines = {0};
    double left = clock->control.kind == CLOCK_NONE ? 0 : fmax(clock->left, 1);
    text_add(&lines, "set game ");
    Record record = {.game = *game};
    record_set_seconds(&record, (double[]){left, left});
    format_write(format_named("ggf", NULL), &record, &lines, NULL);
    game_tree_free(&record.tree);
    text_add(&lines, "go\n");
    if (!exchange(client, &lines, "===", game->rules->moves_left(game->position), seconds, error))
        return false;
    Halves reply = split_word(text_string(&client->reply), "/ \t");
    client->report.has_score =
        reply.second && parse_real(split_word(reply.second, "/ \t").first, "", -1e6, 1e6,
                                   &client->report.score, NULL);
    text_clear(&client->reply);
    text_add(&client->reply, same_word(reply.first, "pa") ? "pass" : reply.first);
    return true;
}

/* One move, in a position that no book has, on a short clock if it is to play on one. */
static bool moves_in_time(Client *client, const Game *game, Error *error)
{
    const EngineSpec *spec = client->spec;
    bool is_timed = spec->time_control.kind != CLOCK_NONE;
    Clock clock;
    clock_start(&clock, (TimeControl){spec->time_control.kind,
                                      fmin(fmax(spec->time_control.main, 1), TRIAL_CLOCK), 0, 0});
    Game trial = {0};
    bool moved = game_start(&trial, game->rules, &game->rules->usual, error) &&
                 play_random_moves(&trial, TRIAL_MOVES, &(Random){1}, error) &&
                 client_ask(client, &trial, game_to_move(&trial), &clock,
                            is_timed ? clock.left : spec->timeout, error);
    game_free(&trial);
    return moved;
}

/* The protocol knows a depth and a clock, and engines may ignore the clock: so that is tried out.
 */
bool nboard_client_check(Client *client, EngineSpec *spec, const Game *game, Error *error)
{
    bool is_timed = spec->time_control.kind != CLOCK_NONE;
    client->lacks_limit = true;
    if (spec->limits.nodes || spec->limits.seconds > 0)
        return FAIL(error,
                    "cannot take a move-time or a node limit: NBoard has only depth and clock");
    if (spec->limits.depth && (!is_timed || spec->time_control.main > TRIAL_CLOCK))
        return true;
    if (moves_in_time(client, game, error))
        return true;
    if (!is_timed)
        return FAIL_WITHIN(error, "has no limit, so give it a depth");
    spec->needs_depth = !spec->limits.depth;
    client_stop(client, false);
    return (spec->needs_depth && client_begin(client, game, error) &&
            moves_in_time(client, game, error)) ||
           FAIL_WITHIN(error, "does not keep to a clock, so give it a depth instead");
}
