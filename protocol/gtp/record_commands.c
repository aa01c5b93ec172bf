#include "games/records/output.h"
#include "games/records/reader.h"
#include "games/records/sgf.h"
#include "protocol/gtp/command.h"
#include "support/parse.h"

static bool loadsgf(Call *call)
{
    int before_move = INT32_MAX;
    const char *last = call->words[call->count - 1];
    if (call->count > 1 && (is_digit(*last) || *last == '-') && !strchr(last, '.')) {
        if (!parse_int(last, "the move number", 1, INT32_MAX, &before_move, call->error))
            return false;
        call->count--;
    }
    const char *path = call_rest(call, 0);
    Record record = {0};
    Game *game = &record.game;
    bool loaded =
        check_record_path(path, call->error) && read_record(path, 1, &record, call->error);
    if (loaded && before_move <= game->turn_count - game->setup_count)
        loaded =
            game_replay(game, game, &game->setup, game->setup_count + before_move - 1, call->error);
    if (loaded)
        session_adopt(call->session, game);
    record_free(&record);
    return loaded || FAIL_WITHIN(call->error, "cannot load file");
}

static bool printsgf(Call *call)
{
    const Game *game = &call->session->game;
    if (!call->count)
        return sgf_write(&(Record){.game = *game}, call->reply, call->error);
    const char *path = call_rest(call, 0);
    return check_record_path(path, call->error) &&
           save_game(game, path, call->session->force, call->error);
}

static const Command COMMANDS[] = {
    {"loadsgf", "FILE... [MOVE]", "Load a record in any format, up to but without that move",
     loadsgf},
    {"printsgf", "[FILE...]", "The game as SGF, in the reply or in a file", printsgf},
};

const CommandTable record_commands = {COMMANDS, COUNT_OF(COMMANDS)};
