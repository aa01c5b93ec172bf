/* From a line of a tree to its game. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/records/sgf/sgf.h"
#include "support/parse.h"

void path_free(Path *path)
{
    free(path->nodes);
    *path = (Path){0};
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

static bool play_plainly(Game *game, Colour colour, const char *value, bool has_more_values,
                         Error *error)
{
    int number = game->turn_count - game->setup_count + 1;
    if (has_more_values)
        return FAIL(error, "move %d has several values", number);
    if (sgf_is_pass(value, &game->setup))
        return play_numbered(game, colour, "pass", error);
    /* No name outgrows this, so the text never allocates. */
    char name[32];
    Text move = {.data = name, .capacity = sizeof name};
    bool is_spelt = strlen(value) == 2 ? sgf_spell_point(game, value, &move, error)
                                       : FAIL(error, "'%.20s' is no point", value);
    return is_spelt ? play_numbered(game, colour, name, error)
                    : FAIL_WITHIN(error, "move %d", number);
}

static bool play_move(const GameTree *tree, const Property *move, Game *game, Error *error)
{
    Colour colour = colour_of_move(tree, move);
    const char *value = property_value(tree, move);
    const Property *next = next_property(tree, move);
    if (sgf_is_ending(value))
        return same_word(value, "draw") || game_is_over(game) ||
               play_numbered(game, colour, "resign", error);
    const SgfDialect *dialect = game->rules->sgf;
    return (dialect->play ? dialect->play : play_plainly)(game, colour, value,
                                                          next && next->continues, error);
}

static bool name_mover(const char *value, Game *game, Error *error)
{
    Colour mover;
    char word[8] = {0};
    sscanf(value, " %7s", word);
    if (!*word)
        return true;
    if (!parse_colour(strcmp(word, "1") == 0   ? "b"
                      : strcmp(word, "2") == 0 ? "w"
                                               : word,
                      &mover, error))
        return FAIL_WITHIN(error, "PL");
    game_name_mover(game, game->turn_count, mover);
    return true;
}

static bool play_node(const GameTree *tree, int node, Game *game, Error *error)
{
    bool has_stones = game->rules->sgf->read_stones != NULL;
    const char *named = "";
    for (const Property *each = first_property(tree, node); each;
         each = next_property(tree, each)) {
        const char *name = property_name(tree, each), *value = property_value(tree, each);
        if ((*name == 'B' || *name == 'W') && !name[1]) {
            if (!each->continues && !play_move(tree, each, game, error))
                return false;
        } else if (*name == 'A' && property_is_among(tree, each, SET_UP_PROPERTIES)) {
            if (has_stones && game->turn_count)
                return FAIL(error, "%ss are set up after move %d", game->rules->piece,
                            game->turn_count);
            if (!has_stones && !sgf_place_all(name, value, &game->setup, place_stone, game, error))
                return false;
        } else if (strcmp(name, "PL") == 0) {
            named = value;
        }
    }
    /* After a handicap, White moves first. */
    double handicap;
    if (!*named && !node && game->turn_count && tree_get_number(tree, node, "HA", &handicap) &&
        handicap > 1)
        named = "w";
    return has_stones || !*named || name_mover(named, game, error);
}

/* The turns that the node has added lie at it. */
static bool cover_turns(Path *path, const Game *game, int node, Error *error)
{
    if (!array_reserve(&path->nodes, &path->capacity, (size_t)game->turn_count + 1, sizeof(int)))
        return FAIL_MEMORY(error);
    while (path->count <= game->turn_count)
        path->nodes[path->count++] = node;
    path->nodes[game->turn_count] = node;
    return true;
}

/* The nodes from the root, through this one, to the end of its line. NULL if memory ran out. */
static int *list_line(const GameTree *tree, int node, int *count)
{
    int end = tree_line_end(tree, node);
    *count = 1;
    for (int each = end; each; each = tree->nodes[each].parent)
        ++*count;
    int *nodes = malloc((size_t)*count * sizeof *nodes);
    for (int i = *count - 1; nodes && i >= 0; i--, end = tree_node(tree, end)->parent)
        nodes[i] = end;
    return nodes;
}

bool replay_line(const GameTree *tree, const Rules *rules, const Setup *setup, int node, Game *game,
                 Path *path, Error *error)
{
    const SgfDialect *dialect = rules->sgf;
    Game fresh = {0};
    Path covered = {0};
    Setup start = *setup;
    int count, *nodes = list_line(tree, node, &count);
    /* Until a tree has its header, the Setup is all that tells of the first stones. */
    bool going = (nodes || FAIL_MEMORY(error)) &&
                 (!dialect->read_stones || !find_property(tree, 0, "GM") ||
                  dialect->read_stones(tree, nodes, count, &start, error)) &&
                 game_start(&fresh, rules, &start, error) &&
                 cover_turns(&covered, &fresh, 0, error);
    for (int i = 0; going && i < count && (!i || nodes[i - 1] != node); i++)
        going = play_node(tree, nodes[i], &fresh, error) &&
                cover_turns(&covered, &fresh, nodes[i], error);
    if (going && dialect->finish && node == tree_line_end(tree, 0))
        going = dialect->finish(&fresh, read_result(tree_get(tree, 0, "RE")), error) &&
                cover_turns(&covered, &fresh, node, error);
    if (going)
        game_replace(game, &fresh);
    if (going && path) {
        path_free(path);
        *path = covered;
    } else {
        path_free(&covered);
    }
    game_free(&fresh);
    free(nodes);
    return going;
}
