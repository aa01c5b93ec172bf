/* The learning curve as SVG: held-out error by phase, and each generation's match. */
#include <math.h>

#include "engine/train/training.h"
#include "support/io/files.h"

enum { LEFT = 50, WIDTH = 520, TOP = 40, HEIGHT = 240, MATCH_TOP = 330, MATCH_HEIGHT = 80 };

static double x_of(const History *history, int generation)
{
    return LEFT + WIDTH * (generation + 0.5) / history->count;
}

static void draw_rule(Text *svg, double y, double value, const char *unit)
{
    text_printf(svg, "<path d='M%d %.1fh%d' stroke='#ddd'/>", LEFT, y, WIDTH);
    text_printf(svg, "<text x='%d' y='%.1f' text-anchor='end'>%g%s</text>\n", LEFT - 6, y + 4,
                value, unit);
}

static void draw_errors(const History *history, Text *svg)
{
    static const char *const colours[GAME_PHASES] = {"#0072b2", "#56b4e9", "#009e73",
                                                     "#e69f00", "#d55e00", "#cc79a7"};
    float worst = 1; /* A double here crashes gcc 12 for aarch64. */
    for (int generation = 0; generation < history->count; generation++)
        for (int phase = 0; phase < GAME_PHASES; phase++)
            worst = fmaxf(worst, history->generations[generation].held_out_error[phase]);
    double top = 4 * ceilf(worst / 4);
    for (int step = 0; step <= 4; step++)
        draw_rule(svg, TOP + HEIGHT * (1 - step / 4.0), top * step / 4, "");
    for (int phase = 0; phase < GAME_PHASES; phase++) {
        text_printf(svg, "<polyline fill='none' stroke='%s' stroke-width='2' points='",
                    colours[phase]);
        for (int generation = 0; generation < history->count; generation++)
            text_printf(
                svg, "%.1f,%.1f ", x_of(history, generation),
                TOP + HEIGHT * (1 - history->generations[generation].held_out_error[phase] / top));
        text_printf(svg, "'/><text x='%d' y='%d' fill='%s'>phase %d</text>\n", LEFT + WIDTH + 12,
                    TOP + 12 + 18 * phase, colours[phase], phase + 1);
    }
}

static void draw_matches(const History *history, Text *svg)
{
    for (int percent = 0; percent <= 100; percent += 50)
        draw_rule(svg, MATCH_TOP + MATCH_HEIGHT * (1 - percent / 100.0), percent, "%");
    for (int i = 0; i < history->count; i++) {
        const Generation *generation = &history->generations[i];
        text_printf(svg, "<circle cx='%.1f' cy='%.1f' r='4' stroke='#333' fill='%s'/>\n",
                    x_of(history, i), MATCH_TOP + MATCH_HEIGHT * (1.0 - generation->match_score),
                    generation->kept ? "#333" : "#fff");
        if (i % (history->count / 20 + 1) == 0)
            text_printf(svg, "<text x='%.1f' y='%d' text-anchor='middle'>%d</text>\n",
                        x_of(history, i), MATCH_TOP + MATCH_HEIGHT + 18, i + 1);
    }
}

bool write_curve(const Training *training, Error *error)
{
    Text svg = {0}, path = {0};
    text_add(&svg, "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 650 440' "
                   "font-family='sans-serif' font-size='12'>\n"
                   "<rect width='650' height='440' fill='#fff'/>\n");
    text_printf(&svg, "<text x='%d' y='24'>%s: held-out error in %ss, by generation</text>\n", LEFT,
                training->evaluator->kind.name, training->module->rules->piece);
    text_printf(&svg,
                "<text x='%d' y='%d'>Score against the best before it (filled: kept)</text>\n",
                LEFT, MATCH_TOP - 14);
    draw_errors(&training->history, &svg);
    draw_matches(&training->history, &svg);
    text_add(&svg, "</svg>\n");
    bool written = file_write_text(training_path(training, "curve.svg", &path), &svg, error);
    text_free(&svg);
    text_free(&path);
    return written;
}
