#include "games/diagram.h"

#include <string.h>

char go_column_letter(int column)
{
    return (char)('A' + column + (column >= 8));
}

static int extra_width(DiagramStyle style)
{
    return style.label_count && strlen(style.labels[0].text) > 1 ? 2 : 0;
}

static void draw_column_names(const Game *game, DiagramStyle style, Text *out)
{
    int width = game->setup.width;
    if (game->rules->row_one_on_top || style.spelling == SPELL_GO) {
        text_add(out, "  ");
        for (int column = 0; column < width; column++)
            text_printf(out, "%*s %c", extra_width(style), "",
                        game->rules->row_one_on_top ? 'a' + column : go_column_letter(column));
        text_add_char(out, '\n');
        return;
    }
    /* Numbers are written downwards: tens, then units. */
    for (int place = width < 10 ? 1 : 10; place; place /= 10) {
        text_add(out, "  ");
        for (int x = 1; x <= width; x++)
            text_printf(out, "%*s %c", extra_width(style), "",
                        x < place ? ' ' : '0' + x / place % 10);
        text_add_char(out, '\n');
    }
}

static char letter_of(Cell cell, bool is_move)
{
    if (!cell.has_stone)
        return (char)(cell.in_base ? ',' : is_move ? '*' : '.');
    bool captured = cell.in_base && cell.base != cell.stone;
    return (captured ? "xo" : "XO")[cell.stone];
}

static void draw_cell(const Game *game, Cell cell, bool is_move, bool is_last, int extra,
                      const char *label, Text *out)
{
    static const char *const discs[] = {"30", "97"}, *const dots[] = {"94", "91"};
    static const char *const bases[] = {"48;5;17", "48;5;52"};
    bool baize = game->rules->uses_discs;
    const char *ink = cell.has_stone ? (baize ? discs : dots)[cell.stone]
                      : is_move      ? "93"
                      : baize        ? "32"
                                     : "90";
    const char *paper = cell.in_base ? bases[cell.base] : baize ? "48;5;28" : "49";
    bool captured = cell.has_stone && cell.in_base && cell.base != cell.stone;
    const char *shape = captured ? "○" : is_last ? "◉" : cell.has_stone ? "●" : is_move ? "*" : "·";
    text_printf(out, "\033[%s;%sm%*s \033[0m", paper, label ? "1;93" : ink,
                extra + (label ? 1 : (int)strlen(shape)), label ? label : shape);
}

static void draw_standing(const Game *game, DiagramStyle style, Text *out)
{
    const Rules *rules = game->rules;
    text_printf(out, "Black%s %d, White%s %d. ", style.coloured ? "" : " (X)",
                rules->tally(game->position, BLACK), style.coloured ? "" : " (O)",
                rules->tally(game->position, WHITE));
    if (game_is_over(game)) {
        text_add(out, "Game over: ");
        game_add_result(game, out);
    } else {
        text_printf(out, "%s to move", colour_name(game_next_mover(game)));
    }
    text_add_char(out, '.');
}

void draw_diagram(const Game *game, DiagramStyle style, Text *out)
{
    const Rules *rules = game->rules;
    int moves[MAX_POINTS];
    int move_count = style.marks_moves && rules->marks_moves
                         ? game_legal(game, game_next_mover(game), moves)
                         : 0;
    int last = game->turn_count ? game->turns[game->turn_count - 1].move : MOVE_NONE;
    draw_column_names(game, style, out);
    for (int row = 0; row < game->setup.height; row++) {
        text_printf(out, style.coloured ? "%2d " : "%2d",
                    rules->row_one_on_top ? row + 1 : game->setup.height - row);
        for (int column = 0; column < game->setup.width; column++) {
            int point = rules->point_at(game->position, column, row);
            Cell cell = rules->cell(game->position, point);
            bool is_move = false;
            for (int i = 0; i < move_count; i++)
                is_move |= moves[i] == point;
            const char *label = NULL, letter[2] = {letter_of(cell, is_move)};
            for (int i = 0; i < style.label_count; i++)
                label = style.labels[i].point == point ? style.labels[i].text : label;
            if (style.coloured)
                draw_cell(game, cell, is_move, point == last, extra_width(style), label, out);
            else
                text_printf(out, " %*s", 1 + extra_width(style), label ? label : letter);
        }
        text_add_char(out, '\n');
    }
    draw_standing(game, style, out);
}
