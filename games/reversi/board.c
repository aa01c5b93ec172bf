#include "games/reversi/board.h"

#include <stdbool.h>

BoardTables board_tables;

static uint64_t ray(int square, int dx, int dy)
{
    uint64_t squares = 0;
    for (int x = square % 8 + dx, y = square / 8 + dy; x >= 0 && x < 8 && y >= 0 && y < 8;
         x += dx, y += dy)
        squares |= bit_at(8 * y + x);
    return squares;
}

static unsigned line_flips(unsigned own, unsigned other, int place)
{
    unsigned flips = 0;
    for (int step = -1; step <= 1; step += 2) {
        unsigned run = 0;
        int at = place + step;
        for (; at >= 0 && at < 8 && other >> at & 1; at += step)
            run |= 1U << at;
        if (at >= 0 && at < 8 && own >> at & 1)
            flips |= run;
    }
    return flips;
}

/* Either side may come to play on any empty square of an edge, flipping along it or not. */
static uint8_t stable_on_edge(unsigned own, unsigned other, bool known[256][256])
{
    if (!known[own][other]) {
        unsigned stable = own;
        for (int place = 0; place < 8 && stable; place++) {
            unsigned disc = 1U << place;
            if ((own | other) & disc)
                continue;
            unsigned won = line_flips(own, other, place), lost = line_flips(other, own, place);
            stable &= stable_on_edge(own | won | disc, other ^ won, known);
            stable &= stable_on_edge(own ^ lost, other | lost | disc, known);
        }
        board_tables.stable_edge[own][other] = (uint8_t)stable;
        known[own][other] = true;
    }
    return board_tables.stable_edge[own][other];
}

__attribute__((constructor)) static void fill_board_tables(void)
{
    static const int steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {-1, 1}};
    BoardTables *tables = &board_tables;
    for (int square = 0; square < 64; square++) {
        tables->neighbours[square] = neighbours_of(bit_at(square));
        for (int way = 0; way < 4; way++) {
            uint64_t up = ray(square, steps[way][0], steps[way][1]);
            uint64_t down = ray(square, -steps[way][0], -steps[way][1]);
            tables->rays[square].up[way] = up;
            tables->rays[square].down[way] = down;
            tables->lines[square][way] = up | down | bit_at(square);
            tables->place_in_line[square][way] = (uint8_t)count_bits(down);
            if (way) {
                tables->mirrored_rays[square][way - 1][0] = up;
                tables->mirrored_rays[square][way - 1][1] = __builtin_bswap64(down);
            }
        }
        tables->mirrored_squares[square][0] = bit_at(square);
        tables->mirrored_squares[square][1] = __builtin_bswap64(bit_at(square));
    }
    bool known[256][256] = {0};
    for (unsigned own = 0; own < 256; own++) {
        for (int place = 0; place < 8; place++) {
            tables->last_flips[place][own] = (uint8_t)count_bits(line_flips(own, ~own, place));
            tables->row_flips[place][own] = (uint8_t)line_flips(own, ~own, place);
            unsigned runs = line_flips(~own, own, place);
            tables->row_anchors[place][own] =
                (uint8_t)((runs << 1 | runs >> 1) & ~(runs | 1U << place));
            tables->byte_to_column_a[own] |= (uint64_t)(own >> place & 1) << 8 * place;
        }
        for (unsigned other = 0; other < 256; other++)
            if (!(own & other))
                stable_on_edge(own, other, known);
    }
}

/* Exchanges the bits of `mask` with those `distance` higher. */
static uint64_t exchange(uint64_t bits, uint64_t mask, int distance)
{
    uint64_t differing = (bits ^ bits >> distance) & mask;
    return bits ^ differing ^ differing << distance;
}

static uint64_t transform(uint64_t bits, int symmetry)
{
    if (symmetry & 1) {
        bits = exchange(bits, 0x5555555555555555, 1);
        bits = exchange(bits, 0x3333333333333333, 2);
        bits = exchange(bits, 0x0F0F0F0F0F0F0F0F, 4);
    }
    if (symmetry & 2)
        bits = __builtin_bswap64(bits);
    if (symmetry & 4) {
        bits = exchange(bits, 0x00AA00AA00AA00AA, 7);
        bits = exchange(bits, 0x0000CCCC0000CCCC, 14);
        bits = exchange(bits, 0x00000000F0F0F0F0, 28);
    }
    return bits;
}

Board board_transform(Board board, int symmetry)
{
    return (Board){transform(board.own, symmetry), transform(board.other, symmetry)};
}

uint64_t board_symmetric_key(Board board)
{
    uint64_t least = UINT64_MAX;
    for (int symmetry = 0; symmetry < BOARD_SYMMETRIES; symmetry++) {
        uint64_t key = board_key(board_transform(board, symmetry));
        least = key < least ? key : least;
    }
    return least;
}
