/* From a game to a line of a tree. */
#include <string.h>

#include "games/records/sgf/sgf.h"
#include "support/parse.h"

enum { MOVES_A_ROW = 10 };

/* AB and AW lose the order of the stones, which matters only if they captured something. */
static int count_placed_stones(const Game *game)
{
    Game placed = {0};
    bool plain =
        game->setup_count && game_replay(&placed, game, &game->setup, game->setup_count, NULL);
    for (int cell = 0; plain && cell < game->setup.width * game->setup.height; cell++)
        plain = !game_cell(&placed, cell).in_base;
    for (int turn = 0; turn < game->setup_count; turn++)
        plain &= game->turns[turn].move >= 0;
    game_free(&placed);
    return plain ? game->setup_count : 0;
}

static void add_placed_stones(const Game *game, GameTree *tree)
{
    Text point = {0};
    for (int colour = BLACK, count = count_placed_stones(game); colour <= WHITE; colour++) {
        for (int turn = 0; turn < count; turn++) {
            text_clear(&point);
            sgf_write_point(game, game->turns[turn].move, &point);
            if (game->turns[turn].colour == (Colour)colour)
                tree_add(tree, 0, colour == BLACK ? "AB" : "AW", text_string(&point));
        }
    }
    tree->failed |= point.failed;
    text_free(&point);
}

/* The stones that were placed, if there are several and all are Black's; or 0. */
static int handicap_of(const Game *game)
{
    for (int turn = 0; turn < game->setup_count; turn++)
        if (game->turns[turn].colour != BLACK)
            return 0;
    return game->rules->lay_handicap && game->setup_count > 1 ? game->setup_count : 0;
}

void write_root_header(GameTree *tree, const Game *game)
{
    static const char *const details[] = {"PB", "PW", "EV", "DT", "RE", "C"};
    const SgfDialect *dialect = game->rules->sgf;
    const Setup *setup = &game->setup;
    int old_count = 0;
    for (const Property *each = first_property(tree, 0); each; each = next_property(tree, each))
        old_count++;
    tree_add(tree, 0, "FF", "4");
    tree_printf(tree, 0, "GM", "%d", dialect->number);
    tree_add(tree, 0, "CA", "UTF-8");
    tree_add(tree, 0, "AP", "cordon");
    tree_printf(tree, 0, "SZ", setup->width == setup->height ? "%d" : "%d:%d", setup->width,
                setup->height);
    if (dialect->write_rules)
        dialect->write_rules(setup, tree);
    if (handicap_of(game))
        tree_printf(tree, 0, "HA", "%d", handicap_of(game));
    /* What the root had goes after that, the usual details first. */
    for (int i = 0; i < COUNT_OF(details); i++)
        tree_move_last(tree, 0, details[i]);
    for (; !tree->failed && old_count &&
           strcmp(property_name(tree, first_property(tree, 0)), "FF") != 0;
         old_count--)
        tree_move_last(tree, 0, property_name(tree, first_property(tree, 0)));
    if (dialect->write_stones)
        dialect->write_stones(setup, tree);
    add_placed_stones(game, tree);
}

static bool is_same_move(const Game *game, const char *value, const char *other)
{
    const SgfDialect *dialect = game->rules->sgf;
    if (sgf_is_pass(value, &game->setup) || sgf_is_pass(other, &game->setup))
        return sgf_is_pass(value, &game->setup) == sgf_is_pass(other, &game->setup);
    if (sgf_is_ending(value) || sgf_is_ending(other) ||
        (dialect->heeds_rest && dialect->heeds_rest(&game->setup)))
        return strcmp(value, other) == 0;
    int points[2][2];
    return sgf_read_point(value, &game->setup, &points[0][0], &points[0][1], NULL) &&
           sgf_read_point(other, &game->setup, &points[1][0], &points[1][1], NULL) &&
           memcmp(points[0], points[1], sizeof *points) == 0;
}

static bool changes_nothing(const GameTree *tree, int node, const Game *game)
{
    const Property *move = find_move(tree, node);
    if (move)
        return game->rules->alternates && sgf_is_pass(property_value(tree, move), &game->setup);
    /* First stones that belong to the Setup are on the board from the root on. */
    return game->rules->sgf->read_stones ||
           (!find_property(tree, node, "AB") && !find_property(tree, node, "AW"));
}

int find_child(const GameTree *tree, int node, const Game *game, Colour colour, const char *value)
{
    for (int each = tree_node(tree, node)->first_child; each;) {
        const Property *move = find_move(tree, each);
        if (move && colour_of_move(tree, move) == colour &&
            is_same_move(game, property_value(tree, move), value))
            return each;
        if (tree->nodes[each].first_child && changes_nothing(tree, each, game)) {
            each = tree->nodes[each].first_child;
            continue;
        }
        while (each != node && !tree->nodes[each].next_sibling)
            each = tree->nodes[each].parent;
        each = each == node ? 0 : tree->nodes[each].next_sibling;
    }
    return 0;
}

static void spell_turn(const Game *game, int turn, Text *value)
{
    int move = game->turns[turn].move;
    text_clear(value);
    text_add(value, move == MOVE_RESIGN ? "resign" : "");
    if (move >= 0)
        sgf_write_point(game, move, value);
    if (game->rules->sgf->write_rest)
        game->rules->sgf->write_rest(game, turn, value);
}

static bool ends_row(const GameTree *tree, int node)
{
    int moves = 1;
    for (; node && !tree->nodes[node].starts_row && moves < MOVES_A_ROW;
         node = tree->nodes[node].parent)
        moves++;
    return moves == MOVES_A_ROW || (!node && moves == 1);
}

static int follow_turn(GameTree *tree, int node, const Game *game, int turn, const char *value)
{
    Colour colour = game->turns[turn].colour;
    int child = find_child(tree, node, game, colour, value);
    /* Quarry, for one, leaves forced passes out. */
    if (child || (game->turns[turn].move == MOVE_PASS && game->rules->alternates))
        return child ? child : node;
    child = tree_add_child(tree, node);
    if (tree_add(tree, child, colour == BLACK ? "B" : "W", value))
        tree->nodes[child].starts_row = ends_row(tree, node);
    return child;
}

/* SGF keeps set-up properties apart from moves. */
static int add_named_mover(GameTree *tree, int node, const Game *game)
{
    const char *letter = game->named_mover == BLACK ? "B" : "W";
    if (upper_case(*tree_get(tree, node, "PL")) == *letter)
        return node;
    node = find_move(tree, node) ? tree_add_child(tree, node) : node;
    tree_set(tree, node, "PL", letter);
    return node;
}

bool extend_line(GameTree *tree, const Game *game, Path *path, bool as_main_line, Error *error)
{
    if (!array_reserve(&path->nodes, &path->capacity, (size_t)game->turn_count + 1, sizeof(int)))
        return FAIL_MEMORY(error);
    for (int placed = path->count ? -1 : count_placed_stones(game); path->count <= placed;)
        path->nodes[path->count++] = 0;
    Text value = {0};
    for (int turn = path->count - 1; !tree->failed; turn++) {
        if (game->names_mover && game->named_turn == turn)
            path->nodes[turn] = add_named_mover(tree, path->nodes[turn], game);
        if (turn == game->turn_count)
            break;
        spell_turn(game, turn, &value);
        tree->failed |= value.failed;
        path->nodes[path->count++] =
            follow_turn(tree, path->nodes[turn], game, turn, text_string(&value));
        if (as_main_line && !tree->failed)
            tree_make_first(tree, path_end(path));
    }
    text_free(&value);
    return !tree->failed || FAIL_MEMORY(error);
}
