/* The names that players give the common openings. A name belongs to the position at the end of its
 * line. */
#include "games/reversi/moves.h"
#include "games/reversi/reversi.h"

#include <string.h>

static const struct {
    const char *moves, *name;
} OPENINGS[] = {
    {"f5d6", "Perpendicular"},
    {"f5d6c3d3c4", "Tiger"},
    {"f5d6c3d3c4b3", "Aubrey"},
    {"f5d6c3d3c4f4c5b3c2", "Rose-Bill"},
    {"f5d6c3d3c4f4c5b3c2e6", "Tamenori"},
    {"f5d6c3d3c4f4e3", "Brightwell"},
    {"f5d6c3d3c4f4e6", "Leader's Tiger"},
    {"f5d6c3d3c4f4f6", "Stephenson"},
    {"f5d6c3d3c4f4f6b4", "Kung"},
    {"f5d6c3d3c4f4f6f3", "Comp'Oth"},
    {"f5d6c3d3c4f4f6g5", "No-Kung"},
    {"f5d6c3g5", "Bent Ganglion"},
    {"f5d6c4d3c5", "Cat"},
    {"f5d6c4d3c5f4e3f3c2b4b3", "Berner"},
    {"f5d6c4d3c5f4e3f3c2c6", "Sakaguchi"},
    {"f5d6c4d3e6", "Italian"},
    {"f5d6c4g5", "No-Cat"},
    {"f5d6c4g5c6", "Swallow"},
    {"f5d6c5f4d3", "Horse"},
    {"f5d6c5f4e3", "Rabbit"},
    {"f5d6c5f4e3c6d3f6e6d7", "Rose"},
    {"f5d6c5f4e3c6d3f6e6d7g3c4", "Rotating Flat Rose"},
    {"f5d6c5f4e3c6d3f6e6d7g4", "Flat Rose"},
    {"f5d6c5f4e3c6d7", "Iago"},
    {"f5d6c5f4e3c6e6f6", "Inoue"},
    {"f5d6c5f4e3c6f3", "Mimura"},
    {"f5f4", "Parallel"},
    {"f5f4e3f6d3", "Mouse"},
    {"f5f6", "Diagonal"},
    {"f5f6c4f4", "Semi-Wing"},
    {"f5f6d3f4", "Wing"},
    {"f5f6e6f4c3", "Buffalo"},
    {"f5f6e6f4c3c4", "Hokuriku Buffalo"},
    {"f5f6e6f4c3d6f3c4c5b4", "Tanida Buffalo"},
    {"f5f6e6f4c3d7f3", "Maruoka Buffalo"},
    {"f5f6e6f4e3", "Cow"},
    {"f5f6e6f4e3c5c4", "Rose-v-Toth"},
    {"f5f6e6f4e3c5c4d3c3", "Landau"},
    {"f5f6e6f4e3c5c4d3f3e2", "Maruoka"},
    {"f5f6e6f4e3c5c4e7", "Tanida"},
    {"f5f6e6f4e3c5c4e7b5e2", "Sailboat"},
    {"f5f6e6f4e3c5c4e7g4", "Aircraft"},
    {"f5f6e6f4e3c5g5", "Bat"},
    {"f5f6e6f4e3d6", "Chimney"},
    {"f5f6e6f4g3", "Rocket"},
    {"f5f6e6f4g3d6", "Lollipop"},
    {"f5f6e6f4g3f3g4", "Hamilton"},
    {"f5f6e6f4g4", "Raccoon Dog"},
    {"f5f6e6f4g5", "Heath"},
    {"f5f6e6f4g5d6", "Heath-Chimney"},
    {"f5f6e6f4g5e7d7", "Iwasaki"},
    {"f5f6e6f4g5e7e3", "Heath-Bat"},
    {"f5f6e6f4g6", "Snake"},
    {"f5f6e6f4g6c6", "Lysons"},
    {"f5f6e6f4g7", "X-square"},

};

const char *reversi_named_opening(int index, const char **moves)
{
    if (index >= COUNT_OF(OPENINGS))
        return NULL;
    *moves = OPENINGS[index].moves;
    return OPENINGS[index].name;
}

const char *reversi_opening_name(const void *state)
{
    const ReversiPosition *position = state;
    Board board = reversi_board(position, position->to_move);
    for (int i = 0; i < COUNT_OF(OPENINGS); i++) {
        if ((int)strlen(OPENINGS[i].moves) != 2 * (60 - count_bits(board_empties(board))))
            continue;
        Board named = START_BOARD;
        for (const char *move = OPENINGS[i].moves; *move; move += 2)
            named = board_play(named, reversi_square(move));
        if (board_symmetric_key(named) == board_symmetric_key(board))
            return OPENINGS[i].name;
    }
    return NULL;
}
