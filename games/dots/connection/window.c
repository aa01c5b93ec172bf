#include "games/dots/connection/window.h"

uint64_t cells_joined(uint64_t cells, uint64_t within)
{
    cells &= within;
    for (uint64_t before = 0; cells != before;) {
        before = cells;
        cells = cells_around(cells) & within;
    }
    return cells;
}

uint64_t cells_turned(uint64_t cells, int symmetry)
{
    uint64_t turned = 0;
    while (cells) {
        int cell = pop_bit(&cells);
        int x = symmetry & 1 ? WINDOW_SIDE - 1 - cell % 8 : cell % 8;
        int y = symmetry & 2 ? WINDOW_SIDE - 1 - cell / 8 : cell / 8;
        turned |= bit_at(symmetry & 4 ? 8 * x + y : 8 * y + x);
    }
    return turned;
}

int random_cell(uint64_t cells, Random *random)
{
    for (int skipped = random_below(random, count_bits(cells)); skipped; skipped--)
        cells &= cells - 1;
    return lowest_bit(cells);
}

static int window_start(int centre, int side)
{
    return max_int(min_int(centre - WINDOW_SIDE / 2, ORIGIN + side - WINDOW_SIDE), ORIGIN);
}

int window_corner(const Field *field, int centre)
{
    return point_of(window_start(point_x(centre), field->width),
                    window_start(point_y(centre), field->height));
}

int window_point(int corner, int cell)
{
    return corner + point_of(cell % 8, cell / 8);
}

uint64_t window_cell(int corner, int point)
{
    int x = point_x(point) - point_x(corner), y = point_y(point) - point_y(corner);
    return x < 0 || y < 0 || x >= WINDOW_SIDE || y >= WINDOW_SIDE ? 0 : bit_at(8 * y + x);
}

Window window_cut(const Field *field, Colour connector, int corner)
{
    Window window = {0};
    for (int row = 0; row < WINDOW_SIDE; row++) {
        int x = point_x(corner), y = point_y(corner) + row;
        uint64_t usable = field_free_row(field, y) & ~field->walled[opponent(connector)].row[y];
        window.own |= (field->held[connector].row[y] >> x & 0x7F) << 8 * row;
        window.free |= (usable >> x & 0x7F) << 8 * row;
    }
    return window;
}

bool window_set_ends(Window *window, uint64_t first, uint64_t second)
{
    window->ends[0] = cells_joined(first, window->own);
    window->ends[1] = cells_joined(second, window->own);
    return window->ends[0] && window->ends[1] && !(window->ends[0] & window->ends[1]);
}

Window window_play(Window window, Role role, int cell)
{
    window.free &= ~bit_at(cell);
    if (role == CONNECTOR) {
        window.own |= bit_at(cell);
        window_set_ends(&window, window.ends[0], window.ends[1]);
    }
    return window;
}

Window window_turned(const Window *window, int symmetry)
{
    int first = symmetry >> 3;
    return (Window){cells_turned(window->own, symmetry),
                    cells_turned(window->free, symmetry),
                    {cells_turned(window->ends[first], symmetry),
                     cells_turned(window->ends[1 - first], symmetry)}};
}

Role window_winner(const Window *window)
{
    if (window->ends[0] & window->ends[1])
        return CONNECTOR;
    return cells_joined(window->ends[0], window->own | window->free) & window->ends[1] ? NOBODY
                                                                                       : BLOCKER;
}
