/* Drilling a repertoire. Its progress is saved beside it after every answer. */
#include <stdlib.h>

#include "engine/console/console.h"
#include "support/io/files.h"
#include "support/parse.h"
#include "support/system.h"

enum { MOST_PROGRESS_BYTES = 64 << 20 };

typedef struct {
    Drill drill;
    Text progress_path;
} Drilling;

static void free_drilling(void *state)
{
    Drilling *drilling = state;
    drill_free(&drilling->drill);
    text_free(&drilling->progress_path);
    free(drilling);
}

static bool load_progress(Drilling *drilling, Error *error)
{
    const char *path = text_string(&drilling->progress_path);
    Stream stream;
    size_t length;
    if (system_path_kind(path) == PATH_MISSING)
        return true;
    if (!check_record_path(path, error) || !stream_open(&stream, path, error))
        return false;
    const char *text = stream_ahead(&stream, MOST_PROGRESS_BYTES, &length);
    bool is_read = (strlen(text) == length && length < MOST_PROGRESS_BYTES
                        ? read_drill_progress(&drilling->drill.progress, text, error)
                        : FAIL(error, "it is no progress file of cordon's")) ||
                   FAIL_WITHIN(error, "%.300s", path);
    stream_close(&stream);
    return is_read;
}

static bool save_progress(const Drilling *drilling, Error *error)
{
    Text text = {0};
    write_drill_progress(&drilling->drill.progress, &text);
    bool saved = file_write_text(text_string(&drilling->progress_path), &text, error);
    text_free(&text);
    return saved;
}

static void tell_moves(const Game *game, int first_turn)
{
    for (int turn = first_turn; turn < game->turn_count; turn++)
        printf("cordon plays %s.\n", game_turn_text(game, turn));
}

static bool next_line(Console *console, Error *error)
{
    Drill *drill = &((Drilling *)console->exercise.state)->drill;
    Game game = {0};
    if (!drill_next_line(drill, &game, error)) {
        game_free(&game);
        return false;
    }
    session_adopt(console->session, &game);
    console->person = drill->colour;
    int known, count = drill_count(drill, &known);
    printf("A new line, as %s. You know %d of %d positions.\n", colour_name(drill->colour), known,
           count);
    tell_moves(&console->session->game, console->session->game.setup_count);
    show_board(console, NULL);
    return true;
}

static bool reveal(Console *console, Error *error)
{
    (void)error;
    Text moves = {0};
    drill_add_moves(&((Drilling *)console->exercise.state)->drill, &console->session->game, " or ",
                    &moves);
    printf("The repertoire has %s. Play it to go on.\n", text_string(&moves));
    text_free(&moves);
    return true;
}

static bool give_up(Console *console, Error *error)
{
    Drilling *drilling = console->exercise.state;
    console->exercise.asked += !drilling->drill.has_erred;
    return drill_give_up(&drilling->drill, error) && reveal(console, error) &&
           save_progress(drilling, error);
}

static bool answer(Console *console, const char *move, Error *error)
{
    Drilling *drilling = console->exercise.state;
    Drill *drill = &drilling->drill;
    Game *game = &console->session->game;
    int turn = game->turn_count;
    bool is_first_try = !drill->has_erred, is_right;
    if (!drill_answer(drill, game, move, &is_right, error))
        return false;
    console->exercise.asked += is_first_try;
    console->exercise.solved += is_first_try && is_right;
    fputs(is_right ? "Right.\n" : "No. ", stdout);
    if (!is_right)
        return reveal(console, error) && save_progress(drilling, error);
    tell_moves(game, turn + 1);
    if (drill->position)
        show_board(console, NULL);
    else
        puts("That is the end of the line.");
    return (drill->position || next_line(console, error)) && save_progress(drilling, error);
}

static bool read_repertoire(Drilling *drilling, const Console *console, const char *path,
                            const char *colour_word, Error *error)
{
    RecordReader reader;
    Colour colour;
    if ((colour_word && !parse_colour(colour_word, &colour, error)) ||
        !check_record_path(path, error) ||
        !records_open(&reader, path, session_reading(console->session), error))
        return false;
    bool is_read =
        drill_read(&drilling->drill, &reader, colour_word ? &colour : NULL, BLACK, error);
    records_close(&reader);
    return is_read;
}

bool start_drill(Console *console, const char *source, Error *error)
{
    static const ExerciseKind kind = {next_line, answer, give_up, free_drilling};
    if (!*source)
        return FAIL(error, "drill needs the file of a repertoire");
    Drilling *drilling = calloc(1, sizeof *drilling);
    if (!drilling)
        return FAIL_MEMORY(error);
    Text path = {0};
    const char *rest = split_file_name(source, &path), *flagged = after_prefix(rest, "--colour");
    text_printf(&drilling->progress_path, "%s.progress", text_string(&path));
    drilling->drill.random = player_random(&console->session->player);
    bool is_ready = read_repertoire(drilling, console, text_string(&path),
                                    flagged ? skip_blanks(flagged)
                                    : *rest ? rest
                                            : console->asked_colour,
                                    error) &&
                    load_progress(drilling, error);
    text_free(&path);
    if (is_ready)
        return begin_exercise(console, &kind, drilling, error);
    free_drilling(drilling);
    return false;
}
