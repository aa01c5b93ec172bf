/* PointsXT's saved games: Russian rules on 39x32, one game a file. */

#include <stdio.h>
#include <string.h>

#include "games/dots/dots.h"
#include "games/records/dots/formats.h"
#include "games/records/reader.h"

enum { HEADER_BYTES = 58, MOVE_BYTES = 13, NAMES = 11, NAME_BYTES = 9, PLAYER = 3 };
enum { SIGNATURE = 0x79 };

static int claim(const char *start, size_t length)
{
    return length >= NAMES && start[0] == SIGNATURE && memchr(start, 0, NAMES) ? CLAIM_BINARY : 0;
}

static const Format *cut(RecordReader *reader)
{
    size_t length;
    const char *bytes = stream_ahead(&reader->stream, MAX_RECORD_BYTES + 1, &length);
    records_keep(reader, bytes, length);
    return reader->number ? NULL : reader->container;
}

static bool annotate(RecordReader *reader, Record *record, Error *error)
{
    const char *named = reader->how.encoding, *encoding = named && *named ? named : "CP1251";
    bool decoded = true;
    for (int colour = BLACK; decoded && colour <= WHITE; colour++) {
        const char *bytes = reader->bytes.data + NAMES + (ptrdiff_t)colour * NAME_BYTES;
        size_t length = strnlen(bytes, NAME_BYTES);
        while (length && bytes[length - 1] == ' ')
            length--;
        Text name = {0};
        decoded = decode_text(encoding, bytes, length, &name, error);
        tree_set(&record->tree, 0, colour == BLACK ? "PB" : "PW", text_string(&name));
        text_free(&name);
    }
    return decoded;
}

static bool pointsxt_read(const Text *bytes, Record *record, Error *error)
{
    if (bytes->length < HEADER_BYTES)
        return FAIL(error, "truncated: the header is %d bytes", HEADER_BYTES);
    if (!game_start(&record->game, &dots_rules, &dots_rules.usual, error))
        return false;
    for (size_t at = HEADER_BYTES; at < bytes->length; at += MOVE_BYTES) {
        const unsigned char *move = (const unsigned char *)bytes->data + at;
        int number = record->game.turn_count + 1;
        if (bytes->length - at < MOVE_BYTES)
            return FAIL(error, "move %d: truncated", number);
        if (move[PLAYER] != 0 && move[PLAYER] != 0xFF)
            return FAIL(error, "move %d: the player's byte is %d, not 0 or 255", number,
                        move[PLAYER]);
        char point[24];
        snprintf(point, sizeof point, "%d-%d", move[0] + 1,
                 max_int(dots_rules.usual.height - move[1], 0));
        if (!play_numbered(&record->game, move[PLAYER] ? BLACK : WHITE, point, error))
            return false;
    }
    return true;
}

/* Names keep their ASCII letters only. */
static void write_name(const char *name, unsigned char *bytes)
{
    memset(bytes, ' ', NAME_BYTES);
    size_t length = 0;
    for (const char *letter = name; *letter && length < NAME_BYTES; letter++)
        if ((*letter & 0xC0) != 0x80)
            bytes[length++] = (unsigned char)(*letter & 0x80 ? '?' : *letter);
}

static bool pointsxt_write(Record *record, Text *out, Error *error)
{
    const Game *game = &record->game;
    const Setup *setup = &game->setup;
    if (setup->width != dots_rules.usual.width || setup->height != dots_rules.usual.height ||
        family_of(setup) != FAMILY_RUSSIAN || setup->options[OPTION_EMPTY_BASES] ||
        setup->komi != 0)
        return FAIL(error, "a .sav file holds only plain Russian rules on 39x32: use SGF");
    int dots = field_of(game)->dot_count;
    unsigned char header[HEADER_BYTES] = {SIGNATURE, (unsigned char)(dots - 1),
                                          (unsigned char)((dots - 1) >> 8), [9] = 0xFF, 0xFF};
    write_name(record_name(record, BLACK), header + NAMES);
    write_name(record_name(record, WHITE), header + NAMES + NAME_BYTES);
    text_append(out, header, sizeof header);
    for (int turn = 0; turn < game->turn_count; turn++) {
        int point = game->turns[turn].move;
        unsigned char player = game->turns[turn].colour == BLACK ? 0xFF : 0;
        unsigned char move[MOVE_BYTES] = {(unsigned char)(point_x(point) - ORIGIN),
                                          (unsigned char)(point_y(point) - ORIGIN), 0, player,
                                          player};
        if (point >= 0)
            text_append(out, move, sizeof move);
    }
    return !out->failed || FAIL_MEMORY(error);
}

static const Format pointsxt_format = {"sav",
                                       &dots_rules,
                                       .holds = HOLDS_MOVES | HOLDS_NAMES,
                                       .holds_one = true,
                                       .is_binary = true,
                                       .annotate = annotate,
                                       .claim = claim,
                                       .cut = cut,
                                       .read = pointsxt_read,
                                       .write = pointsxt_write};

const Format *const dots_formats[] = {&pointsxt_format, NULL};
