#include "protocol/hosts/dialect.h"

#include <stdio.h>
#include <string.h>

#include "support/parse.h"

const Dialect plain_dialect = {.name = "auto", .gives_away = ""};

static const Dialect GO_HOST = {
    "go", " rectangular_boardsize lz-analyze kata-analyze lz-genmove_analyze kata-genmove_analyze ",
    .knows_only_go = true};
static const Dialect GOGUI = {"gogui", " gogui- ", .knows_only_go = true};
static const Dialect DOTS_GUI = {"dots-gui", "", .numbers_players = true,
                                 .engine_name = "KataGoDots"};
static const Dialect SABAKI = {"sabaki", "", .knows_only_go = true, .sends_go_komi = true};
/* It asks for KataGo's analysis, which has scores, only of an engine of that name. */
static const Dialect LIZZIE = {"lizzie", "", .knows_only_go = true, .sends_go_komi = true,
                               .engine_name = "KataGo (cordon)"};

static const Dialect *const DIALECTS[] = {&plain_dialect, &GO_HOST, &GOGUI,
                                          &DOTS_GUI,      &SABAKI,  &LIZZIE};

const Dialect *dialect_named(const char *name, Error *error)
{
    for (int i = 0; i < COUNT_OF(DIALECTS); i++)
        if (same_word(name, DIALECTS[i]->name))
            return DIALECTS[i];
    error_set(error, "host must be auto, go, gogui, dots-gui, sabaki or lizzie, not '%.40s'", name);
    return NULL;
}

const Dialect *dialect_after(const Dialect *known, const char *command, const char *argument)
{
    if (argument && (same_word(argument, "p1") || same_word(argument, "p2")) &&
        !after_prefix(command, "cordon-"))
        return &DOTS_GUI;
    char word[40];
    snprintf(word, sizeof word, " %s ", after_prefix(command, "gogui-") ? "gogui-" : command);
    for (int i = 0; (known == &plain_dialect || known == &GO_HOST) && i < COUNT_OF(DIALECTS); i++)
        if (strstr(DIALECTS[i]->gives_away, word))
            return DIALECTS[i];
    return known;
}

static bool ends_by_grounding(const Game *game)
{
    return game->rules->ending_move && game->rules->ending_move(&game->setup) == MOVE_GROUND;
}

const char *dialect_read_move(const Dialect *dialect, const Game *game, const char *word)
{
    int move = special_move(word);
    if (dialect->knows_only_go && move == MOVE_PASS && ends_by_grounding(game) &&
        !game_is_over(game))
        return "ground";
    return dialect->numbers_players && move == MOVE_GROUND && game_is_over(game) ? "pass" : word;
}

int dialect_shown_move(const Dialect *dialect, const Game *game, int move)
{
    if (dialect->knows_only_go && move == MOVE_GROUND)
        return MOVE_PASS;
    return dialect->numbers_players && move == MOVE_PASS && ends_by_grounding(game) ? MOVE_GROUND
                                                                                    : move;
}
