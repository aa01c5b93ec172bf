/* Each engine's options, and the openings. */
#include <stdlib.h>

#include "engine/match/match.h"
#include "games/records/reader.h"
#include "games/records/sgf/sgf.h"
#include "search/selfplay/openings.h"
#include "support/parse.h"
#include "support/system.h"

_Static_assert((int)MAX_PRELUDE >= MAX_LIST, "each --with may add to a prelude");

static void set_name(char name[MAX_NAME + 1], const char *value)
{
    Text text = {0};
    text_add_utf8(&text, value, strlen(value));
    size_t length = text.length < MAX_NAME ? text.length : MAX_NAME;
    while (length && (text.data[length] & 0xC0) == 0x80)
        length--;
    for (size_t i = 0; i < length; i++)
        name[i] = (char)((unsigned char)text.data[i] < ' ' ? ' ' : text.data[i]);
    name[length] = '\0';
    text_free(&text);
}

static bool set_protocol(const Match *match, EngineSpec *spec, const char *name, Error *error)
{
    static const char *const names[] = {
        [PROTOCOL_GTP] = "gtp", [PROTOCOL_NBOARD] = "nboard", [PROTOCOL_UGI] = "ugi"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (same_word(name, names[i])) {
            spec->protocol = (Protocol)i;
            return i != PROTOCOL_NBOARD || match->rules == find_rules(NBOARD_GAME, NULL) ||
                   FAIL(error, "NBoard engines play only Reversi");
        }
    }
    return FAIL(error, "protocol must be gtp, nboard or ugi, not '%.40s'", name);
}

static bool add_to_prelude(EngineSpec *spec, const char *option, const char *text, Error *error)
{
    if (strpbrk(option, "\r\n") || strpbrk(text, "\r\n") || !*skip_blanks(text))
        return FAIL(error, "what an engine is sent must be one line, and not empty");
    Prelude *added = &spec->prelude[spec->prelude_count++];
    snprintf(added->option, sizeof added->option, "%s", option);
    added->text = text;
    return true;
}

bool set_engine_option(Match *match, int engine, const char *key, const char *value, Error *error)
{
    EngineSpec *spec = &match->engines[engine];
    if (same_word(key, "depth"))
        return parse_int(value, "depth", 0, 1000, &spec->limits.depth, error);
    if (same_word(key, "nodes"))
        return parse_int64(value, "nodes", 0, INT64_MAX, (int64_t *)&spec->limits.nodes, error);
    if (same_word(key, "move-time"))
        return parse_real(value, "move-time", 0, 1e6, &spec->limits.seconds, error);
    if (same_word(key, "clock"))
        return parse_time_control(value, &spec->time_control, error);
    if (same_word(key, "protocol"))
        return set_protocol(match, spec, value, error);
    if (same_word(key, "send"))
        return add_to_prelude(spec, "", value, error);
    const char *option = after_prefix(key, "option.");
    if (option && *option)
        return add_to_prelude(spec, option, value, error);
    if (same_word(key, "name"))
        set_name(match->tournament.names[engine], value);
    else if (same_word(key, "folder"))
        spec->folder = value;
    else
        return FAIL(error,
                    "unknown engine option '%.40s': use name, protocol, folder, depth, nodes, "
                    "move-time, clock, option.NAME or send",
                    key);
    return true;
}

bool configure_engines(Match *match, const char *assignment, Error *error)
{
    char key[48];
    const char *equals = strchr(assignment, '=');
    if (!equals)
        return FAIL(error, "--with takes N:KEY=VALUE, not '%.40s'", assignment);
    snprintf(key, sizeof key, "%.*s", min_int((int)(equals - assignment), 47), assignment);
    char *colon = strchr(key, ':');
    int first = 1, last = match->tournament.engine_count;
    if (colon) {
        *colon = '\0';
        if (!parse_int(key, "the engine's number", 1, last, &first, error))
            return false;
        last = first;
    }
    for (int engine = first - 1; engine < last; engine++)
        if (!set_engine_option(match, engine, colon ? colon + 1 : key, equals + 1, error))
            return false;
    return true;
}

static bool add_opening(Match *match, const Game *game, Error *error)
{
    if (game->rules != match->rules)
        return FAIL(error, "it is a game of %s, and the match is of %s", game->rules->name,
                    match->rules->name);
    if (match->has_size &&
        (game->setup.width != match->setup.width || game->setup.height != match->setup.height))
        return FAIL(error, "its board is %dx%d, and --size says %dx%d", game->setup.width,
                    game->setup.height, match->setup.width, match->setup.height);
    if (game_is_over(game))
        return FAIL(error, "it is over, so it is no opening");
    if (!array_reserve(&match->opening_starts, &match->opening_capacity, match->opening_count + 1,
                       sizeof(size_t)))
        return FAIL_MEMORY(error);
    match->opening_starts[match->opening_count++] = match->openings.length;
    bool added = sgf_write_game(game, &match->openings, error);
    text_add_char(&match->openings, '\0');
    return added;
}

bool load_openings(Match *match, const char *path, bool shuffle, Error *error)
{
    RecordReader reader;
    Record record = {0};
    RecordStatus status;
    const char *shipped = (const char *)module_for(match->rules)->openings;
    bool is_shipped = same_word(path, "xot") && system_path_kind(path) == PATH_MISSING;
    if (is_shipped && !shipped)
        return FAIL(error, "%s has no xot openings", match->rules->name);
    if (is_shipped
            ? !records_open_bytes(&reader, path, shipped, strlen(shipped), (Reading){0}, error)
            : !records_open(&reader, path, match->reading, error))
        return false;
    while ((status = records_next(&reader, &record, error)) == RECORD_READ &&
           (add_opening(match, &record.game, error) ||
            FAIL_WITHIN(error, "%s, game %d", path, reader.number)))
        ;
    record_free(&record);
    records_close(&reader);
    Random random = random_stream((uint64_t)match->seed, 0);
    for (int i = 1; shuffle && i < (int)match->opening_count; i++) {
        size_t *other = &match->opening_starts[random_below(&random, i + 1)], kept = *other;
        *other = match->opening_starts[i];
        match->opening_starts[i] = kept;
    }
    return status == RECORD_END;
}

/* A file's opening brings its own size; the rules and the komi are the match's. */
bool start_opening(const Match *match, int number, Searcher *judge, Game *game, Error *error)
{
    if (!match->opening_count)
        return make_opening(game, match->rules, &match->setup,
                            random_stream((uint64_t)match->seed, (uint64_t)number).state, judge,
                            error);
    char *sgf = match->openings.data + match->opening_starts[(size_t)number % match->opening_count];
    Record record = {0};
    bool started = sgf_read(&(Text){.data = sgf, .length = strlen(sgf)}, &record, error);
    Setup setup = match->setup;
    setup.width = record.game.setup.width;
    setup.height = record.game.setup.height;
    memcpy(setup.start, record.game.setup.start, sizeof setup.start);
    started = started && game_replay(game, &record.game, &setup, record.game.turn_count, error);
    record_free(&record);
    return started || FAIL_WITHIN(error, "opening %d", number + 1);
}
