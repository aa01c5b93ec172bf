#include "games/records/reversi/formats.h"

#include "games/reversi/reversi.h"

const Format *const reversi_formats[] = {&ggf_format, &pgn_format,   &wthor_format,
                                         &obf_format, &moves_format, NULL};

bool pass_comes_before(const Game *game, int turn)
{
    Colour waiting =
        turn ? opponent(game->turns[turn - 1].colour) : reversi_first_mover(&game->setup);
    return game->turns[turn].move != MOVE_RESIGN && game->turns[turn].colour != waiting;
}

bool play_next(Record *record, const char *move, Error *error)
{
    Game *game = &record->game;
    if (special_move(move) == MOVE_PASS)
        return game_is_over(game) || play_numbered(game, game_to_move(game), move, error);
    return play_numbered(game, reversi_next_mover(game->position), move, error);
}
