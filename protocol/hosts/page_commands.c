/* What a host needs in order to hold no rules of its own, as the web page does not. */
#include <stdlib.h>

#include "games/records/reader.h"
#include "games/records/sgf/sgf.h"
#include "protocol/gtp/command.h"
#include "protocol/json.h"
#include "protocol/session_tree.h"
#include "search/bench.h"
#include "support/parse.h"

static void add_turns(const Game *game, Text *out)
{
    text_add(out, ", \"moves\": [");
    for (int turn = game->setup_count; turn < game->turn_count; turn++)
        text_printf(out, "%s\"%c %s\"", turn > game->setup_count ? ", " : "",
                    "bw"[game->turns[turn].colour], game_turn_text(game, turn));
    text_add_char(out, ']');
}

static void add_legal(const Game *game, const char *name, Colour mover, Text *out)
{
    text_printf(out, ", \"%s\": [", name);
    int points[MAX_POINTS], count = game_is_over(game) ? 0 : game_legal(game, mover, points);
    for (int i = 0; i < count; i++)
        text_printf(out, i ? ",%d" : "%d", game->rules->cell_number(game->position, points[i]));
    text_add_char(out, ']');
}

static bool position(Call *call)
{
    const Game *game = &call->session->game;
    const Rules *rules = game->rules;
    Text *out = call->reply;
    Colour mover = game_to_move(game);
    const char *opening = game_opening_name(game);
    text_printf(out, "{\"game\": \"%s\", \"width\": %d, \"height\": %d, \"baize\": %s, ",
                rules->name, game->setup.width, game->setup.height,
                rules->uses_discs ? "true" : "false");
    json_add_board(game, false, out);
    add_turns(game, out);
    add_legal(game, "legal", mover, out);
    add_legal(game, "next_legal", game_next_mover(game), out);
    text_printf(out, ", \"next\": \"%c\", \"komi\": %g", "bw"[game_next_mover(game)],
                game -> setup.komi);
    text_printf(out,
                ", \"mover\": \"%c\", \"must_pass\": %s, \"tally\": [%d, %d], \"margin\": %g, "
                "\"wins_by_grounding\": %s",
                "bw"[mover], !game_is_over(game) && game_must_pass(game, mover) ? "true" : "false",
                rules->tally(game->position, BLACK), rules->tally(game->position, WHITE),
                game_margin(game) + 0.0,
                rules->wins_by_grounding && rules->wins_by_grounding(game->position, mover)
                    ? "true"
                    : "false");
    json_add_field(out, "ending",
                   rules->ending_move ? special_move_name(rules->ending_move(&game->setup)) : "");
    json_add_field(out, "opening", opening ? opening : "");
    Text result = {0};
    json_add_field(out, "result",
                   session_add_result(call->session, &result) ? text_string(&result) : "");
    text_add_char(out, '}');
    text_free(&result);
    return true;
}

/* The point is tried on a copy, for its number. */
static bool put(Call *call)
{
    Game *game = &call->session->game, trial = {0};
    Colour colour;
    bool played = parse_colour(call->words[0], &colour, call->error) &&
                  game_copy(&trial, game, call->error) &&
                  game_play(&trial, colour, call->words[1], call->error) &&
                  game_play_move(game, colour, trial.turns[trial.turn_count - 1].move, call->error);
    game_free(&trial);
    return played;
}

/* The bytes may be in any encoding that a file may. */
static bool load(Call *call)
{
    Text bytes = {0}, sgf = {0};
    Record record = {0};
    RecordReader reader;
    Session *session = call->session;
    const Text *file = call->count ? &bytes : &session->fed;
    bool loaded = call_bytes(call, 0, &bytes) &&
                  records_open_bytes(&reader, "the record", text_string(file), file->length,
                                     session_reading(session), call->error);
    if (loaded) {
        loaded = records_next(&reader, &record, call->error) == RECORD_READ &&
                 sgf_write(&record, &sgf, call->error);
        records_close(&reader);
    }
    if (loaded) {
        text_add(call->reply, "{\"black\": ");
        text_add_json(call->reply, record_name(&record, BLACK));
        json_add_field(call->reply, "white", record_name(&record, WHITE));
        json_add_field(call->reply, "result", record_get(&record, "RE"));
        json_add_field(call->reply, "sgf", text_string(&sgf));
        json_add_field(call->reply, "warning", text_string(&record.warning));
        text_add_char(call->reply, '}');
        loaded = session_take_record(session, &record, call->error);
    }
    record_free(&record);
    text_free(&bytes);
    text_free(&sgf);
    return loaded;
}

static bool review_move(Call *call)
{
    Session *session = call->session;
    const Game *game = &session->game;
    int number;
    if (!parse_int(call->words[0], "the move's number", 1, game->turn_count - game->setup_count + 1,
                   &number, call->error))
        return false;
    Reviewer reviewer = reviewer_for(&session->player, game->rules, -1);
    reviewer.wants_losses = true;
    reviewer.listener = session_listener(session);
    reviewer.listener.report = NULL;

    /* A move that no search lists needs the next position's verdict. */
    int turn = game->setup_count + number - 1;
    bool needs_later = turn < game->turn_count && game->turns[turn].move < 0;
    Verdict verdict = {0}, later = {0};
    Game before = {0};
    bool judged =
        (!needs_later || judge_turn(&reviewer, game, turn + 1, NULL, &later, call->error)) &&
        judge_turn(&reviewer, game, turn, needs_later ? &later : NULL, &verdict, call->error) &&
        game_replay(&before, game, &game->setup, turn, call->error) &&
        (!reviewer.listener.interrupted(session) || FAIL(call->error, "interrupted"));
    if (judged) {
        text_add_char(call->reply, '{');
        json_add_verdict(&before, &verdict, true, call->reply);
        text_add_char(call->reply, '}');
    }
    verdict_free(&verdict);
    verdict_free(&later);
    game_free(&before);
    return judged;
}

static bool study(Call *call)
{
    Session *session = call->session;
    const Game *game = &session->game;
    Limits limits = player_limits(&session->player);
    Analysis analysis;
    limits.lines = game->rules->analysed_moves;
    limits.wants_losses = true;
    if ((call->count && !parse_int(call->words[0], "the number of moves", 1, MAX_LINES,
                                   &limits.lines, call->error)) ||
        !player_search(&session->player, game, game_next_mover(game), limits,
                       session_listener(session), &analysis, call->error))
        return false;
    text_add(call->reply, "{\"moves\": [");
    for (int i = 0; i < analysis.count; i++) {
        text_add(call->reply, i ? ", {" : "{");
        json_add_line(game, analysis.mover, &analysis.lines[i], call->reply);
        text_add_char(call->reply, '}');
    }
    uint8_t *losses = losses_of_stones(game, &analysis);
    text_add_char(call->reply, ']');
    json_add_danger(game, losses, call->reply);
    text_add_char(call->reply, '}');
    free(losses);
    return true;
}

static bool open_randomly(Call *call)
{
    return session_open_randomly(call->session, call->error);
}

static bool bench(Call *call)
{
    Session *session = call->session;
    Listener listener = session_listener(session);
    listener.report = NULL;
    return run_bench(&session->player, session->game.rules, session_cleared_setup(session),
                     listener, call->reply, call->error);
}

static const Command COMMANDS[] = {
    {"cordon-position", "", "All about the position, as JSON", position},
    {"cordon-put", "COLOUR POINT", "Make a move, and close the chains that cordon would", put},
    {"cordon-load", "[RECORD...]",
     "Load a record that is given here, with %XX for any byte, or fed", load},
    {"cordon-review-move", "NUMBER", "The verdict on one move of the game, as JSON", review_move},
    {"cordon-study", "[COUNT]", "The best moves and the stones in danger, as JSON", study},
    {"cordon-random-opening", "", "Start a game with random moves that leave it even",
     open_randomly},
    {"cordon-bench", "", "Time a fixed search workload", bench},
};

const CommandTable page_commands = {COMMANDS, COUNT_OF(COMMANDS)};
