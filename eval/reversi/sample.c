#include "eval/reversi/sample.h"

#include <math.h>

#include "games/reversi/reversi.h"

void reversi_make_sample(const void *position, Colour mover, float score, void *sample)
{
    Board board = reversi_board(position, mover);
    *(ReversiSample *)sample =
        (ReversiSample){board.own, board.other, (int16_t)lrintf(score * DISC)};
}

float reversi_sample_miss(const ReversiSample *sample, int score, int *phase)
{
    *phase = clamp_int((count_bits(sample->own | sample->other) - 4) / 10, 0, GAME_PHASES - 1);
    return (float)(score - sample->score) / DISC;
}
