/* Playing, and bringing a game in or out. */
#include "engine/console/console.h"
#include "protocol/settings/settings.h"
#include "support/parse.h"

/* The person goes on with the side that is to move. */
static bool take_over(Console *console, Error *error)
{
    console->redo_node = 0;
    console->person = game_next_mover(&console->session->game);
    return advance(console, error);
}

static bool start_again(Console *console, const char *rest, Error *error)
{
    Session *session = console->session;
    Game game = {0}, *old = &session->game;
    console->redo_node = 0;
    if (*rest)
        return (same_word(rest, "random") || FAIL(error, "type new or new random")) &&
               session_open_randomly(session, error) && advance(console, error);
    bool is_started = game_replay(&game, old, &old->setup, old->setup_count, error);
    if (is_started)
        session_adopt(session, &game);
    game_free(&game);
    return is_started && advance(console, error);
}

static bool load(Console *console, const char *line, Error *error)
{
    Text path = {0}, warning = {0};
    int number = 1;
    const char *rest = split_file_name(line, &path);
    bool loaded = (*line || FAIL(error, "load needs a file name")) &&
                  (!*rest || parse_int(rest, "the game's number", 1, INT32_MAX, &number, error)) &&
                  session_load(console->session, text_string(&path), number, &warning, error);
    if (warning.length)
        printf("The game is %s.\n", warning.data);
    text_free(&warning);
    text_free(&path);
    return loaded && take_over(console, error);
}

static bool save(Console *console, const char *path, Error *error)
{
    return (*path || FAIL(error, "save needs a file name")) &&
           session_save(console->session, path, error) && puts("Saved.");
}

static bool set_mode(Console *console, const char *mode, Error *error)
{
    if (!same_word(mode, "manual") && !same_word(mode, "engine"))
        return FAIL(error, "mode must be manual or engine, not '%.40s'", mode);
    console->person = console_mover(console);
    console->is_manual = same_word(mode, "manual");
    printf(console->is_manual ? "You move for both sides.\n" : "You are %s.\n",
           colour_name(console->person));
    return true;
}

static bool set_level(Console *console, const char *level, Error *error)
{
    return find_setting("level", error)->set(console->session, level, error) &&
           printf("Level %d.\n", console->session->player.level);
}

static bool swap(Console *console, const char *rest, Error *error)
{
    (void)rest;
    console->person = opponent(console->person);
    return advance(console, error);
}

static bool board(Console *console, const char *rest, Error *error)
{
    (void)rest, (void)error;
    show_board(console, NULL);
    return true;
}

static bool read_text(const Console *console, const char *text, Record *record, Error *error)
{
    RecordReader reader;
    if (!records_open_bytes(&reader, "the pasted text", text, strlen(text),
                            (Reading){.encoding = "UTF-8"}, error))
        return false;
    bool is_read = records_next(&reader, record, error) == RECORD_READ &&
                   session_take_record(console->session, record, error);
    records_close(&reader);
    return is_read;
}

static bool load_text(Console *console, const char *text, Error *error)
{
    Record record = {0};
    bool is_read = read_text(console, text, &record, error);
    record_free(&record);
    return is_read && take_over(console, error);
}

bool take_pasted_line(Console *console, const char *line)
{
    Text *pasted = &console->pasted;
    Error error;
    bool is_owned = false;
    for (int i = 0; format_at(i); i++)
        is_owned |= format_at(i)->owns_line && format_at(i)->owns_line(line);
    if (is_owned)
        text_printf(pasted, "%s\n", line);
    if (!pasted->length)
        return false;
    /* One line alone is a caption, or the letters under a diagram that has been set up. */
    bool has_rows = strchr(pasted->data, '\n')[1],
         is_loaded = has_rows && load_text(console, pasted->data, &error);
    if (has_rows && !is_loaded && !is_owned)
        printf("%s.\n", error.text);
    if (is_loaded || !is_owned)
        text_clear(pasted);
    return is_owned;
}

static bool play_one_move(Console *console, Game *after, Error *error)
{
    if (is_lost_on_time(console))
        return FAIL(error, "the game has been lost on time");
    if (!charge_person(console))
        return true;
    game_replace(&console->session->game, after);
    return advance(console, error);
}

static bool looks_like_record(const char *line)
{
    enum { SHORTEST_BOARD = 64 };
    size_t squares = 0;
    for (const char *at = line; *at && strchr("XxOo*BbWw-. ", *at); at++)
        squares += *at != ' ';
    return *line == '(' || *line == '[' || 2 * squares >= SHORTEST_BOARD;
}

/* Several moves go on from the position if they can, and otherwise are a line from the start. */
bool make_moves(Console *console, const char *line, Error *error)
{
    if (looks_like_record(line))
        return load_text(console, line, error);
    Game *game = &console->session->game, trial = {0};
    Error from_start;
    int made = game->turn_count - game->setup_count;
    bool done = game_copy(&trial, game, error) && game_play_transcript(&trial, line, error);
    if (done && trial.turn_count <= game->turn_count + 1) {
        done = play_one_move(console, &trial, error);
    } else {
        done = done || (game_replay(&trial, game, &game->setup, game->setup_count, &from_start) &&
                        game_play_transcript(&trial, line, &from_start) &&
                        trial.turn_count > game->setup_count + 1 &&
                        (!made || session_undo(console->session, made, error)));
        if (done)
            game_replace(game, &trial);
        done = done && take_over(console, error);
    }
    game_free(&trial);
    return done;
}

const ConsoleCommand game_console_commands[] = {
    {"new", start_again, false}, {"load", load, false},
    {"save", save, true},        {"mode", set_mode, false},
    {"level", set_level, true},  {"swap", swap, false},
    {"board", board, true},      {0}};
