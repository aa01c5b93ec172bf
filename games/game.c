#include "games/game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/parse.h"

/* Only passes can repeat without end; no real game comes near this. */
enum { MAX_TURNS = 4 * MAX_POINTS };

static const char *const SPECIAL_MOVES[] = {"pass", "ground", "resign"};

bool game_start(Game *game, const Rules *rules, const Setup *setup, Error *error)
{
    Game fresh = {.rules = rules, .setup = *setup, .position = malloc(rules->position_size)};
    if (!fresh.position)
        return FAIL_MEMORY(error);
    if (!rules->start(fresh.position, setup, error)) {
        game_free(&fresh);
        return false;
    }
    game_replace(game, &fresh);
    return true;
}

bool game_play(Game *game, Colour colour, const char *word, Error *error)
{
    Text *spellings = &game->spellings;
    Turn turn = {.colour = colour, .spelling = spellings->length};
    if (game->turn_count == MAX_TURNS)
        return FAIL(error, "a game has at most %d turns", MAX_TURNS);
    /* Reserved first, so that nothing can fail once the position has changed. */
    size_t room = spellings->length + 3 * strlen(word) + 16;
    if (!array_reserve(&game->turns, &game->turn_capacity, (size_t)game->turn_count + 1,
                       sizeof(Turn)) ||
        !array_reserve(&spellings->data, &spellings->capacity, room, 1))
        return FAIL_MEMORY(error);
    if (!game->rules->play(game->position, colour, word, &turn.move, spellings, error))
        return false;
    text_add_char(spellings, '\0');
    game->turns[game->turn_count++] = turn;
    return true;
}

bool game_play_move(Game *game, Colour colour, int move, Error *error)
{
    Text word = {0};
    game_spell(game, colour, move, SPELL_NATIVE, &word);
    bool played = word.failed ? FAIL_MEMORY(error) : game_play(game, colour, word.data, error);
    text_free(&word);
    return played;
}

/* The moves of the opening with the longest name that `*text` starts with, which is moved past that
 * name; NULL if there is none. */
static const char *read_opening_name(const Rules *rules, const char **text)
{
    const char *found = NULL, *start = skip_blanks(*text), *moves, *name;
    for (int i = 0; rules->named_opening && (name = rules->named_opening(i, &moves)); i++) {
        const char *rest =
            lower_case(*start) == lower_case(*name) ? after_prefix(start, name) : NULL;
        if (rest && (!*rest || is_blank(*rest)) && (!found || rest > *text)) {
            found = moves;
            *text = rest;
        }
    }
    return found;
}

bool game_play_transcript(Game *game, const char *moves, Error *error)
{
    const char *opening = game->turn_count ? NULL : read_opening_name(game->rules, &moves);
    if (opening && !game_play_transcript(game, opening, error))
        return false;
    /* Squares such as f5 may be run together. Elsewhere a comma belongs to a chain. */
    bool has_squares = game->rules->row_one_on_top, going = true;
    const char *separators = has_squares ? " \t,;.-" : " \t;";
    Text word = {0};
    for (const char *at = moves; going && *(at += strspn(at, separators)); at += word.length) {
        size_t digits = strspn(at, "0123456789");
        text_clear(&word);
        text_append(&word, at,
                    has_squares && digits ? digits
                    : has_squares && is_digit(at[1]) &&
                            !(is_digit(at[2]) && !is_digit(at[3]) && at[3] != '.')
                        ? 2
                        : strcspn(at, separators));
        bool is_number = digits && (at[digits] == '.' || (has_squares && at[digits]));
        bool passes = special_move(text_string(&word)) == MOVE_PASS;
        going =
            word.failed
                ? FAIL_MEMORY(error)
                : is_number || game_play(game, passes ? game_to_move(game) : game_next_mover(game),
                                         word.data, error);
    }
    text_free(&word);
    return going;
}

bool game_replay(Game *game, const Game *source, const Setup *setup, int turn_count, Error *error)
{
    Game fresh = {0};
    if (!game_start(&fresh, source->rules, setup, error))
        return false;
    for (int turn = 0; turn < turn_count; turn++) {
        if (!game_play(&fresh, source->turns[turn].colour, game_turn_text(source, turn), error)) {
            game_free(&fresh);
            return FAIL_WITHIN(error, "move %d", turn + 1);
        }
    }
    fresh.setup_count = source->setup_count < turn_count ? source->setup_count : turn_count;
    if (source->names_mover && source->named_turn <= turn_count)
        game_name_mover(&fresh, source->named_turn, source->named_mover);
    game_replace(game, &fresh);
    return true;
}

bool game_copy(Game *game, const Game *source, Error *error)
{
    return game_replay(game, source, &source->setup, source->turn_count, error);
}

bool game_undo(Game *game, int count, Error *error)
{
    int played = game->turn_count - game->setup_count;
    if (!played)
        return FAIL(error, "cannot undo: no move has been made");
    if (count > played)
        return FAIL(error, "cannot undo %d moves: only %d made", count, played);
    return game_replay(game, game, &game->setup, game->turn_count - count, error);
}

void game_replace(Game *game, Game *source)
{
    game_free(game);
    *game = *source;
    *source = (Game){0};
}

void game_free(Game *game)
{
    free(game->position);
    free(game->turns);
    text_free(&game->spellings);
    *game = (Game){0};
}

bool games_share_rules(const Game *game, const Game *other)
{
    const Setup *a = &game->setup, *b = &other->setup;
    return game->rules == other->rules && a->width == b->width && a->height == b->height &&
           a->komi == b->komi && memcmp(a->options, b->options, sizeof a->options) == 0;
}

const char *game_turn_text(const Game *game, int turn)
{
    return game->spellings.data + game->turns[turn].spelling;
}

void game_name_mover(Game *game, int turn, Colour mover)
{
    game->names_mover = true;
    game->named_turn = turn;
    game->named_mover = mover;
}

Cell game_cell(const Game *game, int number)
{
    int width = game->setup.width;
    return game->rules->cell(game->position,
                             game->rules->point_at(game->position, number % width, number / width));
}

Colour game_to_move(const Game *game)
{
    if (game->names_mover && game->named_turn == game->turn_count)
        return game->named_mover;
    /* Black starts after stones were placed, in whatever order that was. */
    if (!game->rules->alternates && game->setup_count && game->setup_count == game->turn_count)
        return BLACK;
    return game->rules->to_move(game->position);
}

bool game_must_pass(const Game *game, Colour colour)
{
    int points[MAX_POINTS];
    return game_is_over(game) || (game->rules->alternates && !game_legal(game, colour, points));
}

Colour game_next_mover(const Game *game)
{
    Colour colour = game_to_move(game);
    return !game_is_over(game) && game_must_pass(game, colour) ? opponent(colour) : colour;
}

bool game_is_over(const Game *game)
{
    return game->rules->is_over(game->position);
}

double game_margin(const Game *game)
{
    return game->rules->margin(game->position);
}

bool game_resigned(const Game *game, Colour *loser)
{
    int turn = game->turn_count - 1;
    while (turn >= 0 && game->turns[turn].move == MOVE_PASS)
        turn--;
    if (turn < 0 || game->turns[turn].move != MOVE_RESIGN)
        return false;
    *loser = game->turns[turn].colour;
    return true;
}

int game_legal(const Game *game, Colour colour, int points[MAX_POINTS])
{
    return game->rules->legal(game->position, colour, points);
}

void game_spell_point(const Game *game, int move, Spelling spelling, Text *out)
{
    if (move < 0)
        text_add(out, special_move_name(move));
    else
        game->rules->spell_point(game->position, point_of_move(move), spelling, out);
}

void game_spell(const Game *game, Colour colour, int move, Spelling spelling, Text *out)
{
    game_spell_point(game, move, spelling, out);
    if (move >= 0 && game->rules->spell_rest)
        game->rules->spell_rest(game->position, colour, move, spelling, out);
}

const char *game_opening_name(const Game *game)
{
    enum { LONGEST_OPENING = 20 };
    const char *name = NULL;
    Game start = {0};
    bool going = game->rules->opening_name && game_start(&start, game->rules, &game->setup, NULL);
    for (int turn = 0; going && turn <= LONGEST_OPENING; turn++) {
        const char *here = game->rules->opening_name(start.position);
        name = here ? here : name;
        going = turn < game->turn_count &&
                game_play(&start, game->turns[turn].colour, game_turn_text(game, turn), NULL);
    }
    game_free(&start);
    return name;
}

void game_add_result(const Game *game, Text *out)
{
    Colour loser;
    double margin = game_margin(game);
    if (game_resigned(game, &loser))
        text_add(out, loser == BLACK ? "W+R" : "B+R");
    else if (margin == 0)
        text_add(out, "0");
    else
        text_printf(out, "%c+%g", margin > 0 ? 'B' : 'W', fabs(margin));
}

bool parse_colour(const char *word, Colour *colour, Error *error)
{
    static const char *const names[] = {"b", "w", "black", "white", "p1", "p2"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (same_word(word, names[i])) {
            *colour = i % 2 ? WHITE : BLACK;
            return true;
        }
    }
    return FAIL(error, "invalid color '%.40s': use black or white", word);
}

const char *colour_name(Colour colour)
{
    return colour == BLACK ? "Black" : "White";
}

int special_move(const char *word)
{
    for (int i = 0; i < COUNT_OF(SPECIAL_MOVES); i++)
        if (same_word(word, SPECIAL_MOVES[i]))
            return -1 - i;
    return MOVE_NONE;
}

const char *special_move_name(int move)
{
    return move < 0 && move > MOVE_NONE ? SPECIAL_MOVES[-1 - move] : NULL;
}
