#include <stdio.h>
#include <string.h>

#include "games/records/sgf.h"
#include "support/parse.h"

static int coordinate(char letter)
{
    return letter >= 'a' && letter <= 'z'   ? letter - 'a'
           : letter >= 'A' && letter <= 'Z' ? letter - 'A' + 26
                                            : -1;
}

/* A capital is a far coordinate only on a board that has one; otherwise the file is in capitals. */
bool sgf_read_point(const char *letters, const Setup *setup, int *column, int *row, Error *error)
{
    bool small = setup->width <= 26 && setup->height <= 26;
    *column = coordinate((char)(small ? lower_case(letters[0]) : letters[0]));
    *row = *column < 0 ? -1 : coordinate((char)(small ? lower_case(letters[1]) : letters[1]));
    if (*row < 0 || *column >= setup->width || *row >= setup->height)
        return FAIL(error, "'%.2s' is no point of a %dx%d board", letters, setup->width,
                    setup->height);
    return true;
}

bool sgf_spell_point(const Game *game, const char *letters, Text *out, Error *error)
{
    int column, row;
    if (!sgf_read_point(letters, &game->setup, &column, &row, error))
        return false;
    game->rules->spell_point(game->position, game->rules->point_at(game->position, column, row),
                             SPELL_NATIVE, out);
    return !out->failed || FAIL_MEMORY(error);
}

bool sgf_is_pass(const char *word, const Setup *setup)
{
    return !*word || (same_word(word, "tt") && setup->width < 20);
}

bool sgf_place_all(Property *property, const SgfDialect *dialect, const Setup *setup,
                   SgfPlacer *place, void *context, Error *error)
{
    const char *word = property_word(property);
    int left, top, right, bottom;
    if (!*word)
        return true;
    if (dialect->respell)
        dialect->respell(property->value.data);
    if (strlen(word) != 2 && (strlen(word) != 5 || word[2] != ':'))
        return FAIL(error, "%s[%.20s] is no point", property->name, word);
    if (!sgf_read_point(word, setup, &left, &top, error) ||
        !sgf_read_point(word[2] ? word + 3 : word, setup, &right, &bottom, error))
        return FAIL_WITHIN(error, "%s", property->name);
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            if (!place(context, property->name[1], column, row, error))
                return FAIL_WITHIN(error, "%s[%s]", property->name, word);
    return true;
}

bool property_is_set_up(const Property *property)
{
    return property_is(property, "AB") || property_is(property, "AW") ||
           property_is(property, "AE");
}

bool property_is_move(const Property *property)
{
    return property_is(property, "B") || property_is(property, "W");
}

bool sgf_visit(const Text *sgf, SgfVisitor *visit, void *context, Error *error)
{
    PropertyReader reader = properties_open(sgf);
    PropertyStatus status;
    int moves = 0;
    while ((status = properties_next(&reader, error)) == PROPERTY_READ &&
           visit(context, &reader.property, error))
        moves += property_is_move(&reader.property) && !reader.property.index;
    properties_close(&reader);
    return status == PROPERTY_END ||
           (status == PROPERTY_BAD && FAIL_WITHIN(error, "after move %d", moves));
}

/* What must be known before the first stone can stand anywhere in the root node. */
typedef struct {
    int number;
    Setup setup;
} Header;

static bool read_size(const char *word, Setup *setup, Error *error)
{
    Halves sides = split_word(word, ":");
    return parse_int(sides.first, "SZ", 1, MAX_SIDE, &setup->width, error) &&
           parse_int(sides.second ? sides.second : word, "SZ", 1, MAX_SIDE, &setup->height, error);
}

static bool read_header_property(void *context, Property *property, Error *error)
{
    Header *header = context;
    if (property->node > 0 || property->index > 0)
        return true;
    if (property_is(property, "GM"))
        return parse_int(property_word(property), "GM", 1, 1000, &header->number, error);
    if (property_is(property, "SZ"))
        return read_size(property_word(property), &header->setup, error);
    if (!property_is(property, "KM") || !*property_word(property))
        return true;
    char *comma = strchr(property->value.data, ',');
    if (comma)
        *comma = '.';
    return parse_real(property->value.data, "KM", -MAX_KOMI, MAX_KOMI, &header->setup.komi, error);
}

static const Rules *rules_numbered(int number, Error *error)
{
    for (int i = 0; rules_at(i); i++)
        if (rules_at(i)->sgf->number == number)
            return rules_at(i);
    Text known = {0};
    for (int i = 0; rules_at(i); i++)
        text_printf(&known, "%s%c%s (%d)", i ? " nor " : "", upper_case(*rules_at(i)->name),
                    rules_at(i)->name + 1, rules_at(i)->sgf->number);
    error_set(error, "GM[%d] is neither %s", number, text_string(&known));
    text_free(&known);
    return NULL;
}

static bool start_game(const Text *text, Game *game, Error *error)
{
    Header header = {.number = 1};
    const Rules *rules = sgf_visit(text, read_header_property, &header, error)
                             ? rules_numbered(header.number, error)
                             : NULL;
    if (!rules)
        return false;
    Setup *setup = &header.setup;
    setup->width = setup->width ? setup->width : rules->usual.width;
    setup->height = setup->height ? setup->height : rules->usual.height;
    return (!rules->sgf->read_setup || rules->sgf->read_setup(text, setup, error)) &&
           game_start(game, rules, setup, error);
}

static bool place_stone(void *context, char property, int column, int row, Error *error)
{
    Game *game = context;
    bool before_moves = game->setup_count == game->turn_count;
    if (property == 'E')
        return FAIL(error, "%ss cannot be removed", game->rules->piece);
    Text word = {0};
    game->rules->spell_point(game->position, game->rules->point_at(game->position, column, row),
                             SPELL_NATIVE, &word);
    bool placed = game_play(game, property == 'B' ? BLACK : WHITE, text_string(&word), error);
    game->setup_count += placed && before_moves;
    text_free(&word);
    return placed;
}

static bool read_plain_move(Record *record, Colour colour, Property *property, Error *error)
{
    Game *game = &record->game;
    const char *word = property_word(property);
    int number = game->turn_count - game->setup_count + 1;
    if (property->index)
        return game_is_over(game) || FAIL(error, "move %d has several values", number - 1);
    if (sgf_is_pass(word, &game->setup) || same_word(word, "pass") || same_word(word, "pa"))
        return record_play(record, colour, "pass", error);
    if (game->rules->sgf->respell)
        game->rules->sgf->respell(property->value.data);
    Text move = {0};
    bool spelt = strlen(word) == 2 ? sgf_spell_point(game, word, &move, error)
                                   : FAIL(error, "'%.20s' is no point", word);
    bool read = spelt ? record_play(record, colour, move.data, error)
                      : FAIL_WITHIN(error, "move %d", number);
    text_free(&move);
    return read;
}

typedef struct {
    Record *record;
    char ending[4]; /* The result that a last move implies. */
} Reading;

static bool read_move(Reading *reading, Property *property, Error *error)
{
    Record *record = reading->record;
    Game *game = &record->game;
    Colour colour = property_is(property, "B") ? BLACK : WHITE;
    const char *word = property_word(property);
    bool gives_up = same_word(word, "resign") || same_word(word, "time");
    int before = game->turn_count;
    if (same_word(word, "draw"))
        snprintf(reading->ending, sizeof reading->ending, "0");
    else if (gives_up)
        snprintf(reading->ending, sizeof reading->ending, "%c+%c", "WB"[colour], upper_case(*word));
    else if (!(game->rules->sgf->read_move ? game->rules->sgf->read_move
                                           : read_plain_move)(record, colour, property, error))
        return false;
    if (gives_up && !game_is_over(game) && !record_play(record, colour, "resign", error))
        return false;
    Note *note = game->turn_count > before ? record_note(record, game->turn_count - 1) : NULL;
    if (note)
        note->node = property->node + 1;
    return true;
}

static Text *text_for(const Property *property, Record *record, Note *note)
{
    static const char *const names[] = {"PB", "PW", "DT", "EV", "RE", "C", "GC"};
    Text *texts[] = {&record->names[BLACK], &record->names[WHITE],
                     &record->date,         &record->event,
                     &record->result,       note ? &note->comment : &record->comment,
                     &record->comment};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (property_is(property, names[i]))
            return texts[i];
    return NULL;
}

static void read_numbers(Property *property, Record *record, Note *note)
{
    for (Colour colour = BLACK; !note && colour <= WHITE; colour++)
        if (property_is(property, colour == BLACK ? "BL" : "WL") ||
            (property_is(property, "TM") && record->seconds[colour] == 0))
            parse_real(property_word(property), "", 0, 1e7, &record->seconds[colour], NULL);
    if (note && property_is(property, "MT"))
        note->has_seconds = parse_real(property_word(property), "", 0, 1e9, &note->seconds, NULL);
    if (note && property_is(property, "PD"))
        parse_int(property_word(property), "", 0, INT16_MAX, &note->depth, NULL);
    if (note && property_is(property, "V")) {
        note->has_score = parse_real(property_word(property), "", -1e6, 1e6, &note->score, NULL);
        note->score = record->game.turns[note - record->notes].colour == BLACK ? note->score
                                                                               : 0 - note->score;
    }
}

static bool read_property(void *context, Property *property, Error *error)
{
    Reading *reading = context;
    Record *record = reading->record;
    Game *game = &record->game;
    const SgfDialect *dialect = game->rules->sgf;
    if (property_is_move(property))
        return read_move(reading, property, error);
    if (property_is_set_up(property) && !dialect->setup_has_stones)
        return sgf_place_all(property, dialect, &game->setup, place_stone, game, error);
    if (property_is_set_up(property) && game->turn_count)
        return FAIL(error, "%ss are set up after move %d", game->rules->piece, game->turn_count);

    Note *note =
        game->turn_count > game->setup_count ? record_note(record, game->turn_count - 1) : NULL;
    Text *text = text_for(property, record, note);
    if (text) {
        text_separate(text, '\n');
        text_add_utf8(text, text_string(&property->value), property->value.length);
    }
    read_numbers(property, record, note);
    return true;
}

/* PL counts if no move follows it, or if it comes before the first. */
typedef struct {
    Game *game;
    bool has_moved;
    int first, last; /* A Colour, or -1. */
} NamedMovers;

static bool find_named_movers(void *context, Property *property, Error *error)
{
    NamedMovers *movers = context;
    Colour colour;
    movers->has_moved |= property_is_move(property);
    movers->last = property_is_move(property) ? -1 : movers->last;
    if (!property_is(property, "PL") || !*property_word(property))
        return true;
    const char *word = text_string(&property->value);
    if (!parse_colour(strcmp(word, "1") == 0   ? "b"
                      : strcmp(word, "2") == 0 ? "w"
                                               : word,
                      &colour, error))
        return FAIL_WITHIN(error, "PL");
    *(movers->has_moved ? &movers->last : &movers->first) = (int)colour;
    return true;
}

static bool name_mover(const Text *text, Game *game, Error *error)
{
    NamedMovers movers = {game, false, -1, -1};
    if (!sgf_visit(text, find_named_movers, &movers, error))
        return false;
    if (movers.last >= 0)
        game_name_mover(game, game->turn_count, (Colour)movers.last);
    else if (movers.first >= 0)
        game_name_mover(game, game->setup_count, (Colour)movers.first);
    return true;
}

bool sgf_read(const Text *text, Record *record, Error *error)
{
    Reading reading = {record, ""};
    Game *game = &record->game;
    if (!start_game(text, game, error) || !sgf_visit(text, read_property, &reading, error))
        return false;
    if (!record->result.length && *reading.ending)
        text_add(&record->result, reading.ending);
    const SgfDialect *dialect = game->rules->sgf;
    return (dialect->setup_has_stones || name_mover(text, game, error)) &&
           (!dialect->finish || dialect->finish(record, error));
}
