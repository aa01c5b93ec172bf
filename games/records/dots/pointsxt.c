#include "games/records/dots/pointsxt.h"

#include <stdio.h>
#include <string.h>

#include "games/dots/dots.h"
#include "games/records/charset.h"

enum { HEADER_BYTES = 58, MOVE_BYTES = 13, NAMES = 11, NAME_BYTES = 9, PLAYER = 3 };
enum { SIGNATURE = 0x79 };

bool pointsxt_is_header(const unsigned char *bytes, size_t length)
{
    return length >= NAMES && bytes[0] == SIGNATURE && memchr(bytes, 0, NAMES);
}

static void read_name(const char *bytes, Text *name)
{
    Text raw = {0};
    size_t length = strnlen(bytes, NAME_BYTES);
    while (length && bytes[length - 1] == ' ')
        length--;
    text_append(&raw, bytes, length);
    add_decoded(name, &raw, "cp1251");
    text_free(&raw);
}

bool pointsxt_read(const Text *bytes, Record *record, Error *error)
{
    if (bytes->length < HEADER_BYTES)
        return FAIL(error, "truncated: the header is %d bytes", HEADER_BYTES);
    if (!game_start(&record->game, &dots_rules, &dots_rules.usual, error))
        return false;
    read_name(bytes->data + NAMES, &record->names[BLACK]);
    read_name(bytes->data + NAMES + NAME_BYTES, &record->names[WHITE]);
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
        if (!record_play(record, move[PLAYER] ? BLACK : WHITE, point, error))
            return false;
    }
    return true;
}

/* Names keep their ASCII letters only. */
static void write_name(const Text *name, unsigned char *bytes)
{
    memset(bytes, ' ', NAME_BYTES);
    size_t length = 0;
    for (const char *letter = text_string(name); *letter && length < NAME_BYTES; letter++)
        if ((*letter & 0xC0) != 0x80)
            bytes[length++] = (unsigned char)(*letter & 0x80 ? '?' : *letter);
}

bool pointsxt_write(const Record *record, Text *out, Error *error)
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
    write_name(&record->names[BLACK], header + NAMES);
    write_name(&record->names[WHITE], header + NAMES + NAME_BYTES);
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
