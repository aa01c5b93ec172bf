/* Reversi bitboards. Bit 0 is a1, bit 7 is h1 and bit 63 is h8. */
#pragma once

#include "support/bits.h"
#include "support/random.h"

/* Seen from the side to move. */
typedef struct {
    uint64_t own, other;
} Board;

#define START_BOARD ((Board){0x0000000810000000, 0x0000001008000000})
#define CORNERS UINT64_C(0x8100000000000081)
#define COLUMN_A UINT64_C(0x0101010101010101)
#define COLUMN_H UINT64_C(0x8080808080808080)
#define INNER_COLUMNS UINT64_C(0x7E7E7E7E7E7E7E7E)
#define EDGE_ROWS UINT64_C(0xFF000000000000FF)

/* Filled before main starts, and constant from then on. The four directions are those that shift
 * by 1, 8, 9 and 7 bits. */
typedef struct {
    _Alignas(64) struct {
        uint64_t up[4], down[4]; /* Towards the higher and the lower bits. */
    } rays[64];
    /* The second of each pair is for the board upside down. The rays are the three that leave the
     * row. */
    _Alignas(16) uint64_t mirrored_rays[64][3][2], mirrored_squares[64][2];
    uint64_t neighbours[64];
    uint64_t lines[64][4];
    uint8_t place_in_line[64][4];
    uint8_t last_flips[8][256];  /* By a move at [place] in a full line with these own discs. */
    uint8_t row_anchors[8][256]; /* By place and enemy discs: where an own disc would flank some. */
    uint8_t row_flips[8][256];   /* By place and such own discs. */
    uint8_t stable_edge[256][256];  /* The own discs that no play on this edge can flip. */
    uint64_t byte_to_column_a[256]; /* Bit N goes to row N. */
} BoardTables;

extern BoardTables board_tables;

static inline uint64_t board_empties(Board board)
{
    return ~(board.own | board.other);
}

static inline Board board_pass(Board board)
{
    return (Board){board.other, board.own};
}

static inline Board board_after(Board board, int square, uint64_t flips)
{
    return (Board){board.other ^ flips, board.own ^ flips ^ bit_at(square)};
}

/* The mover's margin if the game ended now: empty squares go to the winner. */
static inline int board_final_margin(Board board)
{
    int own = count_bits(board.own), other = count_bits(board.other);
    return own > other ? 64 - 2 * other : own < other ? 2 * own - 64 : 0;
}

static inline uint64_t board_key(Board board)
{
    return scramble(scramble(board.own + 1) ^ board.other);
}

/* Defines `name`(squares), the squares next to any of those, for `Bits`. */
#define DEFINE_NEIGHBOURS(name, Bits)                                                              \
    ALWAYS_INLINE Bits name(Bits squares)                                                          \
    {                                                                                              \
        Bits beside = (squares << 1 & ~COLUMN_A) | (squares >> 1 & ~COLUMN_H),                     \
             rows = beside | squares;                                                              \
        return beside | rows << 8 | rows >> 8;                                                     \
    }

DEFINE_NEIGHBOURS(neighbours_of, uint64_t)

/* The given squares and all next to them. */
static inline uint64_t spread(uint64_t squares)
{
    return squares | neighbours_of(squares);
}

enum { BOARD_SYMMETRIES = 8 };
Board board_transform(Board board, int symmetry);

/* Books store it, so changing it needs a new format version. */
uint64_t board_symmetric_key(Board board);
