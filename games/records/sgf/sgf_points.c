/* SGF's spelling of points and moves. */
#include <string.h>

#include "games/records/sgf/sgf.h"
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

static char letter_of(int coordinate)
{
    return (char)(coordinate < 26 ? 'a' + coordinate : 'A' + coordinate - 26);
}

void sgf_write_point(const Game *game, int point, Text *out)
{
    int cell = game->rules->cell_number(game->position, point);
    text_append(
        out, (char[]){letter_of(cell % game->setup.width), letter_of(cell / game->setup.width)}, 2);
}

bool sgf_is_pass(const char *value, const Setup *setup)
{
    return !*value || (setup->width < 20 && same_word(value, "tt")) ||
           (setup->width < 16 && same_word(value, "pa")) || same_word(value, "pass");
}

bool sgf_is_ending(const char *value)
{
    return value[0] && value[1] && value[2] &&
           (same_word(value, "resign") || same_word(value, "time") || same_word(value, "draw"));
}

bool sgf_place_all(const char *name, const char *value, const Setup *setup, SgfPlacer *place,
                   void *context, Error *error)
{
    char word[24] = {0};
    size_t length = 0;
    for (; *value && length + 1 < sizeof word; value++)
        if (!is_blank(*value))
            word[length++] = *value;
    int left, top, right, bottom;
    if (!length)
        return true;
    if (length != 2 && (length != 5 || word[2] != ':'))
        return FAIL(error, "%s[%s] is no point", name, word);
    if (!sgf_read_point(word, setup, &left, &top, error) ||
        !sgf_read_point(word[2] ? word + 3 : word, setup, &right, &bottom, error))
        return FAIL_WITHIN(error, "%s", name);
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++)
            if (!place(context, name[1], column, row, error))
                return FAIL_WITHIN(error, "%s[%s]", name, word);
    return true;
}

const Property *find_move(const GameTree *tree, int node)
{
    for (const Property *each = first_property(tree, node); each;
         each = next_property(tree, each)) {
        const char *name = property_name(tree, each);
        if ((*name == 'B' || *name == 'W') && !name[1])
            return each;
    }
    return NULL;
}
