/* WTHOR, the French federation's database of Reversi games. Players and tournaments are numbers,
 * whose names stand in WTHOR.JOU and WTHOR.TRN. A record here is the file's header and then one
 * game.
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "games/records/reader.h"
#include "games/records/reversi/formats.h"
#include "games/reversi/reversi.h"
#include "support/system.h"

enum {
    HEADER_BYTES = 16,
    GAME_BYTES = 68,
    PLAYER_BYTES = 20,
    TOURNAMENT_BYTES = 26,
    MOST_NAMES = 1 << 16
};
enum { GAME_COUNT = 4, NAME_COUNT = 8, YEAR = 10, BOARD_SIZE = 12 }; /* In the header. */
enum {
    TOURNAMENT = 0,
    PLAYERS = 2,
    BLACK_DISCS = 6,
    THEORETICAL_DISCS = 7,
    MOVES = 8
};                                               /* In a game. */
enum { HEADER, PLAYER_NAMES, TOURNAMENT_NAMES }; /* The reader's buffers. */

static int number_at(const void *bytes)
{
    return ((const unsigned char *)bytes)[0] | ((const unsigned char *)bytes)[1] << 8;
}

static int claim(const char *start, size_t length)
{
    const unsigned char *bytes = (const unsigned char *)start;
    bool is_header = length >= HEADER_BYTES && (bytes[0] == 19 || bytes[0] == 20) &&
                     bytes[1] < 100 && bytes[2] <= 12 && bytes[3] <= 31 &&
                     (bytes[BOARD_SIZE] == 0 || bytes[BOARD_SIZE] == 8);
    return is_header ? CLAIM_BINARY : 0;
}

/* Leaves `names` empty if there is no such file beside the games. */
static void load_names(const char *games_path, const char *upper, const char *lower, Text *names)
{
    const char *const spellings[][2] = {{"WTHOR", upper}, {"WTH", upper},   {"wthor", lower},
                                        {"wth", lower},   {"WTHOR", lower}, {"WTH", lower}};
    int folder = (int)strlen(games_path);
    while (folder && !strchr("/\\", games_path[folder - 1]))
        folder--;
    for (int i = 0; i < COUNT_OF(spellings) && !names->length && strcmp(games_path, "-") != 0;
         i++) {
        Text path = {0};
        Stream stream;
        text_printf(&path, "%.*s%s.%s", folder, games_path, spellings[i][0], spellings[i][1]);
        if (system_path_kind(text_string(&path)) == PATH_FILE &&
            stream_open(&stream, path.data, NULL)) {
            size_t length;
            const char *bytes =
                stream_ahead(&stream, HEADER_BYTES + MOST_NAMES * TOURNAMENT_BYTES, &length);
            text_append(names, bytes, length);
            stream_close(&stream);
        }
        text_free(&path);
    }
}

static size_t take_bytes(Stream *stream, size_t wanted, Text *out)
{
    size_t length;
    const char *bytes = stream_ahead(stream, wanted, &length);
    length = length < wanted ? length : wanted;
    text_append(out, bytes, length);
    stream->consumed += length;
    return length;
}

static const Format *cut(RecordReader *reader)
{
    long *promised = &reader->counts[0];
    Text *header = &reader->buffers[HEADER];
    if (!reader->number && take_bytes(&reader->stream, HEADER_BYTES, header) && !header->failed) {
        *promised = number_at(header->data + GAME_COUNT) |
                    (long)(number_at(header->data + GAME_COUNT + 2) & 0x7FFF) << 16;
        /* The files of names have the same header, with a count of another kind. */
        reader->has_no_games = !*promised && number_at(header->data + NAME_COUNT);
        if (reader->has_no_games)
            return NULL;
        load_names(reader->path, "JOU", "jou", &reader->buffers[PLAYER_NAMES]);
        load_names(reader->path, "TRN", "trn", &reader->buffers[TOURNAMENT_NAMES]);
    }
    records_keep(reader, header->data, header->length);
    size_t length = take_bytes(&reader->stream, GAME_BYTES, &reader->bytes);
    /* A missing game is reported as a truncated one, once. */
    bool is_missing = reader->number < *promised;
    *promised = length < GAME_BYTES ? 0 : *promised;
    return length || is_missing ? &wthor_format : NULL;
}

/* WTHOR's names are in Latin-1. */
static bool look_up_name(const RecordReader *reader, int list, const char *number, Record *record,
                         const char *property, Error *error)
{
    const Text *names = &reader->buffers[list];
    const char *named = reader->how.encoding, *encoding = named && *named ? named : "ISO-8859-1";
    size_t size = list == PLAYER_NAMES ? PLAYER_BYTES : TOURNAMENT_BYTES,
           start = HEADER_BYTES + size * (size_t)number_at(number);
    if (start + size > names->length || !names->data[start]) {
        tree_printf(&record->tree, 0, property,
                    list == PLAYER_NAMES ? "Player %d" : "Tournament %d", number_at(number));
        return true;
    }
    char bytes[TOURNAMENT_BYTES + 1] = {0};
    bool is_ascii = true;
    for (size_t i = 0; i < size && names->data[start + i]; i++)
        is_ascii &= !((bytes[i] = names->data[start + i]) & 0x80);
    Text name = {0};
    bool decoded = is_ascii || decode_text(encoding, bytes, strlen(bytes), &name, error);
    tree_set(&record->tree, 0, property, is_ascii ? bytes : text_string(&name));
    text_free(&name);
    return decoded;
}

static bool annotate(RecordReader *reader, Record *record, Error *error)
{
    const char *game = reader->bytes.data + HEADER_BYTES;
    return look_up_name(reader, PLAYER_NAMES, game + PLAYERS, record, "PB", error) &&
           look_up_name(reader, PLAYER_NAMES, game + PLAYERS + 2, record, "PW", error) &&
           look_up_name(reader, TOURNAMENT_NAMES, game + TOURNAMENT, record, "EV", error);
}

static bool wthor_read(const Text *bytes, Record *record, Error *error)
{
    if (bytes->length < HEADER_BYTES + GAME_BYTES)
        return FAIL(error, "truncated: a game is %d bytes, not %d", GAME_BYTES,
                    max_int((int)bytes->length - HEADER_BYTES, 0));
    const unsigned char *game = (const unsigned char *)bytes->data + HEADER_BYTES;
    if (!game_start(&record->game, &reversi_rules, &reversi_rules.usual, error))
        return false;
    if (number_at(bytes->data + YEAR))
        tree_printf(&record->tree, 0, "DT", "%d", number_at(bytes->data + YEAR));
    record_set_margin(record, 2 * game[BLACK_DISCS] - 64);
    int end = record->most_turns ? min_int(MOVES + record->most_turns, GAME_BYTES) : GAME_BYTES;
    for (int at = MOVES; at < end && game[at]; at++) {
        char square[3] = {(char)('a' - 1 + game[at] % 10), (char)('0' + game[at] / 10)};
        if (!play_next(record, square, error))
            return false;
    }
    return true;
}

static void write_number(const char *name, const char *kind, unsigned char *bytes)
{
    size_t length = strlen(kind);
    unsigned long number = strncmp(name, kind, length) ? 0 : strtoul(name + length, NULL, 10);
    bytes[0] = (unsigned char)number;
    bytes[1] = (unsigned char)(number >> 8);
}

static bool wthor_write(Record *record, Text *out, Error *error)
{
    const Game *game = &record->game;
    if (game->setup.start[0])
        return FAIL(error, "WTHOR cannot hold a set-up position: use SGF or GGF");
    unsigned char bytes[GAME_BYTES] = {0}, *move = bytes + MOVES;
    write_number(record_get(record, "EV"), "Tournament", bytes + TOURNAMENT);
    write_number(record_name(record, BLACK), "Player", bytes + PLAYERS);
    write_number(record_name(record, WHITE), "Player", bytes + PLAYERS + 2);
    Result result = record_result(record);
    double lead = result.has_margin ? result.black_lead
                  : result.is_known ? 64 * result.sign
                                    : game_margin(game);
    bytes[BLACK_DISCS] = bytes[THEORETICAL_DISCS] =
        (unsigned char)((fmin(fmax(lead, -64), 64) + 64) / 2);
    for (int turn = 0; turn < game->turn_count; turn++)
        if (game->turns[turn].move >= 0)
            *move++ =
                (unsigned char)(11 + game->turns[turn].move / 8 * 10 + game->turns[turn].move % 8);
    text_append(out,
                has_origin_in(record, &wthor_format) ? (void *)(record->origin.data + HEADER_BYTES)
                                                     : bytes,
                GAME_BYTES);
    return !out->failed || FAIL_MEMORY(error);
}

static void write_file_header(const Record *first, uint32_t count, Text *out)
{
    time_t now = time(NULL);
    const struct tm *today = gmtime(&now);
    long played = record_year(first), year = 1900 + today->tm_year;
    uint16_t year_played = (uint16_t)(played >= 1900 && played <= 9999 ? played : year);
    unsigned char header[HEADER_BYTES] = {[BOARD_SIZE] = 8};
    memcpy(header + YEAR, &year_played, sizeof year_played);
    if (first->origin_format == &wthor_format)
        memcpy(header, first->origin.data, HEADER_BYTES);
    memcpy(header,
           (unsigned char[]){(unsigned char)(year / 100), (unsigned char)(year % 100),
                             (unsigned char)(today->tm_mon + 1), (unsigned char)today->tm_mday},
           4);
    if (count)
        memcpy(header + GAME_COUNT, &count, sizeof count);
    text_append(out, header, sizeof header);
}

const Format wthor_format = {"wtb",
                             &reversi_rules,
                             .holds = HOLDS_MOVES | HOLDS_RESULT,
                             .is_binary = true,
                             .claim = claim,
                             .cut = cut,
                             .annotate = annotate,
                             .read = wthor_read,
                             .write = wthor_write,
                             .write_header = write_file_header};
