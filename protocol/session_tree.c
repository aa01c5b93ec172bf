#include "protocol/session_tree.h"

#include "games/records/sgf/sgf.h"

static bool start_record(Record *record, const Game *game, Error *error)
{
    if (game_replay(&record->game, game, &game->setup, game->setup_count, error) &&
        record_complete(record, error))
        return true;
    record_free(record);
    return false;
}

/* A host may change the komi or the rules in the middle of a game. */
static void follow_rules(Record *record, const Game *game)
{
    Setup *setup = &record->game.setup;
    if (!game->rules->sgf->write_rules ||
        (setup->komi == game->setup.komi &&
         memcmp(setup->options, game->setup.options, sizeof setup->options) == 0))
        return;
    setup->komi = game->setup.komi;
    memcpy(setup->options, game->setup.options, sizeof setup->options);
    game->rules->sgf->write_rules(setup, &record->tree);
}

GameTree *session_tree(Session *session, int *node, Error *error)
{
    SessionTree *held = &session->tree;
    const Game *game = &session->game;
    if (!held->record.game.rules && !start_record(&held->record, game, error))
        return NULL;
    follow_rules(&held->record, game);
    if (!extend_line(&held->record.tree, game, &held->path, !held->is_loaded, error))
        return NULL;
    *node = path_end(&held->path);
    return &held->record.tree;
}

GameTree *session_edit_tree(Session *session, int *node, Error *error)
{
    GameTree *tree = session_tree(session, node, error);
    /* From now on, a move leaves the main line as the user has arranged it. */
    session->tree.is_wanted |= tree != NULL;
    session->tree.is_loaded |= tree != NULL;
    return tree;
}

bool session_undo(Session *session, int count, Error *error)
{
    int node;
    if (!session_tree(session, &node, error) || !game_undo(&session->game, count, error))
        return false;
    session->tree.path.count = session->game.turn_count + 1;
    return true;
}

static GameTree *tree_with(Session *session, int node, int *here, Error *error)
{
    GameTree *tree = session_tree(session, here, error);
    return tree && (tree_holds(tree, node) || FAIL(error, "there is no node %d", node)) ? tree
                                                                                        : NULL;
}

bool session_go_to(Session *session, int node, Error *error)
{
    int here;
    const GameTree *tree = tree_with(session, node, &here, error);
    const Game *start = &session->tree.record.game;
    return tree && replay_line(tree, start->rules, &start->setup, node, &session->game,
                               &session->tree.path, error);
}

bool session_promote(Session *session, int node, Error *error)
{
    int here;
    GameTree *tree = tree_with(session, node, &here, error);
    const Game *start = &session->tree.record.game;
    Game trial = {0};
    /* A variation may have an illegal move, but a main line may not. */
    bool is_sound = tree && replay_line(tree, start->rules, &start->setup,
                                        tree_line_end(tree, node), &trial, NULL, error);
    game_free(&trial);
    for (; is_sound && node; node = tree->nodes[node].parent)
        tree_make_first(tree, node);
    return is_sound && session_edit_tree(session, &here, error);
}

bool session_delete(Session *session, int node, Error *error)
{
    int here;
    GameTree *tree = tree_with(session, node, &here, error);
    if (!tree || !(node || FAIL(error, "the start of the game cannot be deleted")))
        return false;
    while (here && here != node)
        here = tree->nodes[here].parent;
    if (here && !session_go_to(session, tree->nodes[node].parent, error))
        return false;
    /* The result was that of the main line. */
    if (tree_is_main_line(tree, node))
        tree_set(tree, 0, "RE", "");
    tree_cut(tree, node);
    return session_edit_tree(session, &here, error);
}

bool session_set_aside(Session *session, SetAside *aside, Error *error)
{
    if (!game_copy(&aside->game, &session->game, error))
        return false;
    aside->tree = session->tree;
    session->tree = (SessionTree){0};
    memcpy(aside->clocks, session->clocks, sizeof aside->clocks);
    return true;
}

void session_bring_back(Session *session, SetAside *aside)
{
    session_adopt(session, &aside->game);
    session->tree = aside->tree;
    memcpy(session->clocks, aside->clocks, sizeof aside->clocks);
    *aside = (SetAside){0};
}

bool session_take_record(Session *session, Record *record, Error *error)
{
    Game game = {0};
    Path path = {0};
    bool is_ready =
        record_complete(record, error) && game_copy(&game, &record->game, error) &&
        (array_reserve(&path.nodes, &path.capacity, (size_t)record->path.count, sizeof(int)) ||
         FAIL_MEMORY(error));
    if (is_ready) {
        path.count = record->path.count;
        memcpy(path.nodes, record->path.nodes, (size_t)path.count * sizeof(int));
        session_adopt(session, &game);
        session->tree = (SessionTree){*record, path, .is_loaded = true, .is_wanted = true};
        *record = (Record){0};
    }
    game_free(&game);
    return is_ready;
}

bool session_load(Session *session, const char *path, int number, Text *warning, Error *error)
{
    RecordReader reader;
    Record record = {0};
    if (!check_record_path(path, error) ||
        !records_open(&reader, path, session_reading(session), error))
        return false;
    RecordStatus status;
    while ((status = records_next(&reader, &record, error)) != RECORD_END && reader.number < number)
        continue;
    if (status == RECORD_END)
        error_set(error, "%.300s has no game %d, only %d", path, number, reader.number);
    text_add(warning, text_string(&record.warning));
    bool loaded = status == RECORD_READ && session_take_record(session, &record, error);
    if (loaded)
        source_set(&session->tree.source, &reader);
    record_free(&record);
    records_close(&reader);
    return loaded;
}

Record *session_record(Session *session, Record *line, Error *error)
{
    int node;
    Record *record = &session->tree.record;
    if (!session->tree.is_wanted)
        return game_copy(&line->game, &session->game, error) ? line : NULL;
    return session_tree(session, &node, error) && record_refresh(record, error) ? record : NULL;
}

bool session_write(Session *session, Text *sgf, Error *error)
{
    Record line = {0}, *record = session_record(session, &line, error);
    bool written = record && sgf_write(record, sgf, error);
    record_free(&line);
    return written;
}

bool session_save(Session *session, const char *path, Error *error)
{
    Record line = {0},
           *record = check_record_path(path, error) ? session_record(session, &line, error) : NULL;
    bool saved = record && save_record(record, path, &session->tree.source, session->force, error);
    record_free(&line);
    return saved;
}

bool session_add_result(Session *session, Text *out)
{
    int node;
    const GameTree *tree = session->tree.is_wanted ? session_tree(session, &node, NULL) : NULL;
    const char *stated = tree && node == tree_line_end(tree, 0) ? tree_get(tree, 0, "RE") : "";
    Result result = read_result(stated);
    /* Moves that were made after a loaded game's end take it past its result. */
    bool is_told = result.reason && strchr("RTF", result.reason) &&
                   session->game.turn_count == session->tree.record.game.turn_count;
    if (is_told)
        text_printf(out, "%c+%c", result.sign > 0 ? 'B' : 'W', result.reason);
    else
        game_add_result(&session->game, out);
    return is_told || game_is_over(&session->game);
}

void session_add_node_move(const Session *session, int node, Text *out)
{
    const GameTree *tree = &session->tree.record.tree;
    const Game *game = &session->game;
    const Property *move = find_move(tree, node), *next = move ? next_property(tree, move) : NULL;
    if (!move)
        return;
    const char *value = property_value(tree, move);
    /* See the dialect of playdots.ru. */
    bool is_others = next && next->continues;
    text_printf(out, "%c ", "bw"[colour_of_move(tree, move) ^ is_others]);
    if (is_others || sgf_is_pass(value, &game->setup))
        text_add(out,
                 special_move_name(game->rules->ending_move ? game->rules->ending_move(&game->setup)
                                                            : MOVE_PASS));
    else if (sgf_is_ending(value) || !sgf_spell_point(game, value, out, NULL))
        text_printf(out, "%.20s", value);
}
