/* The connection game. On a window of the field the *connector* tries to join two of its groups by
 * an 8-connected chain, and the *blocker* tries to stop it. Nothing is captured. A cell is
 * 8 * y + x, and a set of cells is a word. */
#pragma once

#include "games/dots/field.h"

enum { WINDOW_SIDE = 7, WINDOW_CELLS = WINDOW_SIDE * WINDOW_SIDE, WINDOW_BITS = 8 * WINDOW_SIDE };
enum { WINDOW_SYMMETRIES = 16 }; /* The square's, and swapping the ends. */

static const uint64_t WHOLE_WINDOW = 0x7F7F7F7F7F7F7F;

typedef enum { CONNECTOR, BLOCKER, NOBODY } Role;

/* A cell that is neither the connector's nor free is blocked. */
typedef struct {
    uint64_t own, free;
    uint64_t ends[2]; /* The two whole groups; the same one once they are joined. */
} Window;

static inline Role other_role(Role role)
{
    return role == CONNECTOR ? BLOCKER : CONNECTOR;
}

/* From 0 to WINDOW_CELLS - 1, by rows. */
static inline int cell_number(int cell)
{
    return cell - cell / 8;
}

/* The cells and their neighbours. */
static inline uint64_t cells_around(uint64_t cells)
{
    cells |= cells << 1 | cells >> 1;
    return (cells | cells << 8 | cells >> 8) & WHOLE_WINDOW;
}

/* All of `within` that is joined to `cells`. */
uint64_t cells_joined(uint64_t cells, uint64_t within);
uint64_t cells_turned(uint64_t cells, int symmetry);
int random_cell(uint64_t cells, Random *random);

/* The top left point of the window round `centre`, moved as far as it must be to fit the field. */
int window_corner(const Field *field, int centre);
int window_point(int corner, int cell);
/* The point as a set of cells, which is empty if it lies outside. */
uint64_t window_cell(int corner, int point);

/* The window at `corner`, as yet without ends. The connector cannot use the blocker's houses. */
Window window_cut(const Field *field, Colour connector, int corner);
/* Makes the groups of these cells the ends. False unless they are two. */
bool window_set_ends(Window *window, uint64_t first, uint64_t second);

Window window_play(Window window, Role role, int cell);
Window window_turned(const Window *window, int symmetry);
/* NOBODY while a chain is still possible and not yet made. */
Role window_winner(const Window *window);
