/* Times the Dots field and the cycle analysis. `scripts/benchmark.py dots` runs it beside a peer.
 */
#include <stdio.h>
#include <stdlib.h>

#include "games/dots/analysis/enclosures.h"
#include "games/dots/dots.h"
#include "search/player.h"
#include "support/system.h"
#include "tests/points_list.h"

enum { GAMES = 10000, REPEATS = 20, POSITIONS = 2 };

/* Whole random games on 39x32, and their undoing. Shuffling is not timed. */
static double moves_a_second(Field *field)
{
    int points[MAX_POINTS];
    Random random = {1};
    double seconds = 0, moves = 0;
    field_start(field, 39, 32, false);
    int count = points_list(&field->area, points);
    for (int game = 0; game < GAMES; game++) {
        for (int i = 1; i < count; i++) {
            int other = random_below(&random, i + 1), kept = points[other];
            points[other] = points[i];
            points[i] = kept;
        }
        seconds -= system_seconds();
        for (int i = 0; i < count; i++)
            if (field_is_free(field, points[i]))
                field_play(field, (Colour)(field->step_count % 2), points[i]);
        moves += field->step_count;
        while (field->step_count)
            field_undo(field);
        seconds += system_seconds();
    }
    return moves / seconds;
}

static double milliseconds_for_both_colours(const Field *field)
{
    double started = system_seconds();
    for (int i = 0; i < 2 * REPEATS; i++) {
        Enclosures list = {0};
        find_enclosures(field, (Colour)(i % 2), (Method){.forced = true}, &list, NULL);
        free_enclosures(&list);
    }
    return 1000 * (system_seconds() - started) / REPEATS;
}

/* Middle games of cordon's own play, with a third of the field covered. */
static double middle_game_milliseconds(Player *player, int width, int height)
{
    double total = 0;
    for (int number = 0; number < POSITIONS; number++) {
        Game game = {0};
        Pv line;
        bool going =
            game_start(
                &game, &dots_rules,
                &(Setup){.width = width, .height = height, .options[OPTION_FAMILY] = FAMILY_POLISH},
                NULL) &&
            dots_open_randomly(&game, (uint64_t)number, NULL);
        while (going && game.turn_count < width * height / 3)
            going = player_choose(player, &game, game_to_move(&game), NULL, (Listener){0}, &line,
                                  NULL) &&
                    game_play_move(&game, game_to_move(&game), line.moves[0], NULL);
        if (!going)
            exit(EXIT_FAILURE);
        total += milliseconds_for_both_colours(field_of(&game));
        game_free(&game);
    }
    return total / POSITIONS;
}

/* With any argument, it times only the field. */
int main(int argc, char **argv)
{
    (void)argv;
    Field *field = malloc(sizeof *field);
    Player player;
    if (!field || !player_start(&player, 1, NULL))
        exit(EXIT_FAILURE);
    printf("%.0f moves/s\n", moves_a_second(field));
    if (argc == 1) {
        field_start(field, 39, 32, false);
        for (int step = 0; step < 40; step++)
            field_play(field, WHITE, point_of(ORIGIN + 5 + (step + 1) / 2, ORIGIN + 5 + step / 2));
        printf("staircase of 40: %.3f ms\n", milliseconds_for_both_colours(field));
        static const int sizes[][2] = {{20, 16}, {39, 32}, {52, 52}};
        player.limits.seconds = 1e-9; /* The policy alone chooses. */
        for (int i = 0; i < COUNT_OF(sizes); i++)
            printf("middle game on %dx%d: %.3f ms\n", sizes[i][0], sizes[i][1],
                   middle_game_milliseconds(&player, sizes[i][0], sizes[i][1]));
    }
    player_free(&player);
    free(field);
    return EXIT_SUCCESS;
}
