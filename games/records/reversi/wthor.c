#include "games/records/reversi/wthor.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "games/reversi/reversi.h"

enum { TOURNAMENT = 0, PLAYERS = 2, BLACK_DISCS = 6, THEORETICAL_DISCS = 7, MOVES = 8 };

bool wthor_is_header(const unsigned char *bytes, size_t length)
{
    return length >= WTHOR_HEADER_BYTES && (bytes[0] == 19 || bytes[0] == 20) && bytes[1] < 100 &&
           bytes[2] <= 12 && bytes[3] <= 31 && (bytes[12] == 0 || bytes[12] == 8);
}

uint32_t wthor_game_count(const unsigned char header[WTHOR_HEADER_BYTES])
{
    uint32_t count;
    memcpy(&count, header + 4, sizeof count);
    return count;
}

void wthor_make_header(uint32_t game_count, unsigned char header[WTHOR_HEADER_BYTES])
{
    time_t now = time(NULL);
    const struct tm *today = gmtime(&now);
    uint16_t year = (uint16_t)(1900 + today->tm_year);
    const unsigned char fields[WTHOR_HEADER_BYTES] = {
        (unsigned char)(year / 100), (unsigned char)(year % 100),
        (unsigned char)(today->tm_mon + 1), (unsigned char)today->tm_mday, [12] = 8};
    memcpy(header, fields, sizeof fields);
    memcpy(header + 4, &game_count, sizeof game_count);
    memcpy(header + 10, &year, sizeof year);
}

static void read_number(const unsigned char *bytes, const char *kind, Text *name)
{
    text_printf(name, "%s %d", kind, bytes[0] | bytes[1] << 8);
}

static void write_number(const Text *name, const char *kind, unsigned char *bytes)
{
    size_t length = strlen(kind);
    unsigned long number =
        strncmp(text_string(name), kind, length) ? 0 : strtoul(name->data + length, NULL, 10);
    bytes[0] = (unsigned char)number;
    bytes[1] = (unsigned char)(number >> 8);
}

bool wthor_read(const Text *bytes, Record *record, Error *error)
{
    if (bytes->length < WTHOR_GAME_BYTES)
        return FAIL(error, "truncated: a game is %d bytes, not %zu", WTHOR_GAME_BYTES,
                    bytes->length);
    const unsigned char *game = (const unsigned char *)bytes->data;
    if (!game_start(&record->game, &reversi_rules, &reversi_rules.usual, error))
        return false;
    read_number(game + TOURNAMENT, "Tournament", &record->event);
    read_number(game + PLAYERS, "Player", &record->names[BLACK]);
    read_number(game + PLAYERS + 2, "Player", &record->names[WHITE]);
    record_set_margin(record, 2 * game[BLACK_DISCS] - 64);
    for (int at = MOVES; at < WTHOR_GAME_BYTES && game[at]; at++) {
        char square[3] = {(char)('a' - 1 + game[at] % 10), (char)('0' + game[at] / 10)};
        if (!record_play(record, game_next_mover(&record->game), square, error))
            return false;
    }
    return true;
}

bool wthor_write(const Record *record, Text *out, Error *error)
{
    const Game *game = &record->game;
    if (game->setup.start[0])
        return FAIL(error, "WTHOR cannot hold a set-up position: use SGF or GGF");
    unsigned char bytes[WTHOR_GAME_BYTES] = {0}, *move = bytes + MOVES;
    write_number(&record->event, "Tournament", bytes + TOURNAMENT);
    write_number(&record->names[BLACK], "Player", bytes + PLAYERS);
    write_number(&record->names[WHITE], "Player", bytes + PLAYERS + 2);
    bytes[BLACK_DISCS] = bytes[THEORETICAL_DISCS] = (unsigned char)((game_margin(game) + 64) / 2);
    for (int turn = 0; turn < game->turn_count; turn++)
        if (game->turns[turn].move >= 0)
            *move++ =
                (unsigned char)(11 + game->turns[turn].move / 8 * 10 + game->turns[turn].move % 8);
    text_append(out, bytes, sizeof bytes);
    return !out->failed || FAIL_MEMORY(error);
}
