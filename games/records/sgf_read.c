#include <stdio.h>
#include <string.h>

#include "games/dots/dots.h"
#include "games/records/charset.h"
#include "games/records/sgf.h"
#include "games/records/sgf_syntax.h"
#include "games/reversi/reversi.h"
#include "support/parse.h"

/* What must be known before the first stone. It can stand anywhere in the root node. */
typedef struct {
    int number;
    Setup setup;
    char charset[32], discs[66];
    bool names_rules, names_chains, places_discs, names_mover;
} Header;

static int coordinate(char letter)
{
    return letter >= 'a' && letter <= 'z'   ? letter - 'a'
           : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 26
                                            : -1;
}

/* A capital is a far coordinate only on a board that has one; otherwise the file is in capitals. */
static bool read_letters(const char *letters, const Setup *setup, int *column, int *row,
                         Error *error)
{
    bool small = setup->width <= 26 && setup->height <= 26;
    *column = coordinate((char)(small ? lower_case(letters[0]) : letters[0]));
    *row = *column < 0 ? -1 : coordinate((char)(small ? lower_case(letters[1]) : letters[1]));
    if (*row < 0 || *column >= setup->width || *row >= setup->height)
        return FAIL(error, "'%.2s' is no point of a %dx%d board", letters, setup->width,
                    setup->height);
    return true;
}

typedef bool Placer(void *context, char property, int column, int row, Error *error);

/* A set-up value is a point, or a rectangle between two. */
static bool place_all(Property *property, const Setup *setup, Placer *place, void *context,
                      Error *error)
{
    const char *word = property_word(property);
    int left, top, right, bottom;
    if (!*word)
        return true;
    if (strlen(word) != 2 && (strlen(word) != 5 || word[2] != ':'))
        return FAIL(error, "%s[%.20s] is no point", property->name, word);
    if (!read_letters(word, setup, &left, &top, error) ||
        !read_letters(word[2] ? word + 3 : word, setup, &right, &bottom, error))
        return FAIL_WITHIN(error, "%s", property->name);
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            if (!place(context, property->name[1], column, row, error))
                return FAIL_WITHIN(error, "%s[%s]", property->name, word);
    return true;
}

static bool is_set_up(const Property *property)
{
    return property_is(property, "AB") || property_is(property, "AW") ||
           property_is(property, "AE");
}

static bool is_move(const Property *property)
{
    return property_is(property, "B") || property_is(property, "W");
}

static bool read_size(const char *word, Setup *setup, Error *error)
{
    Halves sides = split_word(word, ":");
    return parse_int(sides.first, "SZ", 1, MAX_SIDE, &setup->width, error) &&
           parse_int(sides.second ? sides.second : word, "SZ", 1, MAX_SIDE, &setup->height, error);
}

static bool mentions(const Property *property, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = text_string(&property->value); *at; at++) {
        size_t same = 0;
        while (same < length && lower_case(at[same]) == word[same])
            same++;
        if (same == length)
            return true;
    }
    return false;
}

static void read_rules(const Property *property, Header *header)
{
    bool polish = mentions(property, "polish") || mentions(property, "punish=0") ||
                  strcmp(text_string(&property->value), "2") == 0;
    header->names_rules = polish || mentions(property, "russian");
    header->setup.options[OPTION_FAMILY] = polish                ? FAMILY_POLISH
                                           : header->names_rules ? FAMILY_RUSSIAN
                                                                 : family_of(&header->setup);
    header->setup.options[OPTION_EMPTY_BASES] = mentions(property, "capture-empty-bases");
    header->setup.options[OPTION_NO_SUICIDE] = mentions(property, "no-suicide");
}

static bool read_header_property(Property *property, Header *header, Error *error)
{
    if (is_move(property))
        header->names_chains |= strchr(text_string(&property->value), '.') != NULL;
    if (property->node > 0 || property->index > 0)
        return true;
    if (property_is(property, "GM"))
        return parse_int(property_word(property), "GM", 1, 1000, &header->number, error);
    if (property_is(property, "SZ"))
        return read_size(property_word(property), &header->setup, error);
    if (property_is(property, "KM") && *property_word(property)) {
        char *comma = strchr(property->value.data, ',');
        if (comma)
            *comma = '.';
        return parse_real(property->value.data, "KM", -MAX_KOMI, MAX_KOMI, &header->setup.komi,
                          error);
    }
    if (property_is(property, "RU"))
        read_rules(property, header);
    if (property_is(property, "AP") && !header->names_rules &&
        (mentions(property, "szkrab") || mentions(property, "kropki") ||
         mentions(property, "zagram")))
        header->setup.options[OPTION_FAMILY] = FAMILY_POLISH;
    if (property_is(property, "CA"))
        snprintf(header->charset, sizeof header->charset, "%s", property_word(property));
    return true;
}

static bool place_disc(void *context, char property, int column, int row, Error *error)
{
    (void)error;
    Header *header = context;
    header->discs[8 * row + column] = (char)(property == 'B' ? 'X' : property == 'W' ? 'O' : '-');
    header->places_discs = true;
    return true;
}

/* Reversi's set-up, before the first move, replaces the usual four discs. */
static bool read_start_property(Property *property, Header *header, Error *error)
{
    bool names = property_is(property, "PL") && !header->names_mover;
    if (names || (is_move(property) && header->places_discs && !header->names_mover)) {
        const char *colour = names ? property_word(property) : property->name;
        header->discs[64] = (char)(lower_case(*colour) == 'w' ? 'O' : 'X');
    }
    header->names_mover |= names || is_move(property);
    return !is_set_up(property) ||
           place_all(property, &reversi_rules.usual, place_disc, header, error);
}

typedef bool Visit(Property *property, Header *header, Error *error);

static bool visit_properties(const Text *text, Visit *visit, Header *header, Error *error)
{
    PropertyReader reader = properties_open(text);
    PropertyStatus status;
    int moves = 0;
    while ((status = properties_next(&reader, error)) == PROPERTY_READ &&
           visit(&reader.property, header, error))
        moves += is_move(&reader.property) && !reader.property.index;
    properties_close(&reader);
    return status == PROPERTY_END ||
           (status == PROPERTY_BAD && FAIL_WITHIN(error, "after move %d", moves));
}

static bool start_game(const Text *text, Header *header, Game *game, Error *error)
{
    if (!visit_properties(text, read_header_property, header, error))
        return false;
    if (header->number != 2 && header->number != 40)
        return FAIL(error, "GM[%d] is neither Reversi (2) nor Dots (40)", header->number);
    const Rules *rules = header->number == 2 ? &reversi_rules : &dots_rules;
    Setup *setup = &header->setup;
    setup->width = setup->width ? setup->width : rules->usual.width;
    setup->height = setup->height ? setup->height : rules->usual.height;
    setup->options[OPTION_FAMILY] = header->names_chains ? FAMILY_POLISH : family_of(setup);
    if (rules == &reversi_rules && setup->width == 8 && setup->height == 8) {
        const char *rest;
        memset(header->discs, '-', 64);
        header->discs[64] = 'X';
        if (!visit_properties(text, read_start_property, header, error))
            return false;
        if (!header->places_discs)
            memcpy(header->discs, reversi_start_letters(setup), 64);
        if (!reversi_read_start(header->discs, setup, &rest, error))
            return false;
    }
    return game_start(game, rules, setup, error);
}

static bool place_dot(void *context, char property, int column, int row, Error *error)
{
    Game *game = context;
    char word[24];
    bool before_moves = game->setup_count == game->turn_count;
    if (property == 'E')
        return FAIL(error, "dots cannot be removed");
    snprintf(word, sizeof word, "%d-%d", column + 1, game->setup.height - row);
    if (!game_play(game, property == 'B' ? BLACK : WHITE, word, error))
        return false;
    game->setup_count += before_moves;
    return true;
}

/* "en.bmcn...bm" becomes the point and then its chains. */
static bool translate_move(const Game *game, const char *letters, Text *move, Error *error)
{
    const Rules *rules = game->rules;
    bool passes = !*letters || (same_word(letters, "tt") && game->setup.width < 20);
    if (passes || (rules->alternates && special_move(letters) != MOVE_NONE)) {
        bool grounds =
            !rules->alternates && family_of(&game->setup) == FAMILY_RUSSIAN && !game_is_over(game);
        text_add(move, grounds ? "ground" : passes ? "pass" : letters);
        return true;
    }
    if (rules->alternates && reversi_square(letters) != MOVE_NONE) {
        text_add(move, letters);
        return true;
    }
    for (const char *separator = ""; *letters; letters += 2, separator = ",") {
        int column, row;
        if (*letters == '.' && move->length) {
            letters++;
            separator = "/";
        }
        if (!read_letters(letters, &game->setup, &column, &row, error))
            return false;
        text_add(move, separator);
        rules->spell_point(game->position, rules->point_at(game->position, column, row),
                           SPELL_NATIVE, move);
    }
    return !move->failed || FAIL_MEMORY(error);
}

static bool read_move(Property *property, Record *record, Error *error)
{
    Game *game = &record->game;
    Colour colour = property_is(property, "B") ? BLACK : WHITE;
    /* playdots.ru: the values are the dots that close round what the other player gave up. */
    if (property->index == 1 && !game->rules->alternates &&
        family_of(&game->setup) == FAMILY_RUSSIAN)
        return game_undo(game, 1, error) && record_play(record, opponent(colour), "ground", error);
    if (property->index)
        return game_is_over(game) ||
               FAIL(error, "move %d has several values", game->turn_count - game->setup_count);
    Text move = {0};
    bool read = translate_move(game, property_word(property), &move, error)
                    ? record_play(record, colour, text_string(&move), error)
                    : FAIL_WITHIN(error, "move %d", game->turn_count - game->setup_count + 1);
    text_free(&move);
    return read;
}

static Text *text_for(const Property *property, Record *record)
{
    int last = record->game.turn_count - 1;
    if (property_is(property, "C") && last >= record->game.setup_count) {
        Note *note = record_note(record, last);
        return note ? &note->comment : NULL;
    }
    static const char *const names[] = {"PB", "PW", "DT", "EV", "RE", "C", "GC"};
    Text *texts[] = {&record->names[BLACK], &record->names[WHITE], &record->date,   &record->event,
                     &record->result,       &record->comment,      &record->comment};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (property_is(property, names[i]))
            return texts[i];
    return NULL;
}

static bool read_property(Property *property, const Header *header, Record *record, Error *error)
{
    Game *game = &record->game;
    if (is_move(property))
        return read_move(property, record, error);
    if (is_set_up(property) && !game->rules->alternates)
        return place_all(property, &game->setup, place_dot, game, error);
    if (is_set_up(property) && game->turn_count)
        return FAIL(error, "discs are set up after move %d", game->turn_count);
    Note *note = property_is(property, "MT") && game->turn_count
                     ? record_note(record, game->turn_count - 1)
                     : NULL;
    if (note)
        note->has_seconds = parse_real(property_word(property), "MT", 0, 1e9, &note->seconds, NULL);
    Text *text = text_for(property, record);
    if (text) {
        text_separate(text, '\n');
        add_decoded(text, &property->value, header->charset);
    }
    return true;
}

/* notAgo writes no move for grounding, only a result of B+G or W+G. */
static bool finish_by_grounding(Record *record, Error *error)
{
    Game *game = &record->game;
    const char *result = text_string(&record->result);
    if (game->rules != &dots_rules || family_of(&game->setup) != FAMILY_RUSSIAN ||
        game_is_over(game) || !(same_word(result, "B+G") || same_word(result, "W+G")))
        return true;
    Colour winner = lower_case(*result) == 'b' ? BLACK : WHITE;
    if (!record_play(record, winner, "ground", error))
        return false;
    bool bears_out = winner == BLACK ? game_margin(game) > 0 : game_margin(game) < 0;
    return bears_out || game_undo(game, 1, error);
}

bool sgf_read(const Text *text, Record *record, Error *error)
{
    Header header = {.number = 1};
    if (!start_game(text, &header, &record->game, error))
        return false;
    PropertyReader reader = properties_open(text);
    PropertyStatus status;
    while ((status = properties_next(&reader, error)) == PROPERTY_READ &&
           read_property(&reader.property, &header, record, error))
        ;
    properties_close(&reader);
    return status == PROPERTY_END && finish_by_grounding(record, error);
}
