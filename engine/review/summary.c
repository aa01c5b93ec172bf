/* One report on many games: each player's mean loss by phase, and their worst moves. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "engine/review/writers.h"
#include "protocol/json.h"

enum { PHASES = 3, WORST_MOVES = 3 };
static const char *const PHASE_NAMES[PHASES] = {"opening", "middle", "ending"};

typedef struct {
    int game, number;
    char played[8], best[8];
    double loss, chance_lost, gravity;
} Blunder;

struct PlayerSummary {
    Text name;
    int games, moves[PHASES], blunder_count;
    double losses[PHASES];
    Blunder blunders[WORST_MOVES];
};

/* Players are kept in order of their names. */
static PlayerSummary *find_player(Summary *summary, const char *name)
{
    size_t low = 0, high = summary->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(text_string(&summary->players[middle].name), name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < summary->count && strcmp(text_string(&summary->players[low].name), name) == 0)
        return &summary->players[low];
    if (!array_reserve(&summary->players, &summary->capacity, summary->count + 1,
                       sizeof(PlayerSummary)))
        return NULL;
    PlayerSummary *player = &summary->players[low];
    memmove(player + 1, player, (summary->count++ - low) * sizeof *player);
    *player = (PlayerSummary){0};
    text_add(&player->name, name);
    return player;
}

static void add_blunder(PlayerSummary *player, const Review *review, int turn)
{
    const Game *game = &review->record->game;
    const Verdict *verdict = &review->verdicts[turn];
    Blunder blunder = {review->number,
                       turn - game->setup_count + 1,
                       "",
                       "",
                       loss_of(verdict),
                       verdict->best_chance - verdict->chance,
                       gravity_of(verdict)};
    if (player->blunder_count == WORST_MOVES &&
        blunder.gravity <= player->blunders[WORST_MOVES - 1].gravity)
        return;
    Text names[2] = {0};
    game_spell_point(game, game->turns[turn].move, SPELL_NATIVE, &names[0]);
    game_spell_point(game, verdict->best.moves[0], SPELL_NATIVE, &names[1]);
    snprintf(blunder.played, sizeof blunder.played, "%s", text_string(&names[0]));
    snprintf(blunder.best, sizeof blunder.best, "%s", text_string(&names[1]));
    text_free(&names[0]);
    text_free(&names[1]);
    int place = player->blunder_count < WORST_MOVES ? player->blunder_count++ : WORST_MOVES - 1;
    for (; place && player->blunders[place - 1].gravity < blunder.gravity; place--)
        player->blunders[place] = player->blunders[place - 1];
    player->blunders[place] = blunder;
}

/* A game that fills its board has phases of fixed length. Otherwise they are thirds of the game. */
static int phase_of(const Game *game, int turn)
{
    int area = game->setup.width * game->setup.height;
    int length = game->rules->ending_move ? game->turn_count - game->setup_count : area - 4;
    return min_int(PHASES * (turn - game->setup_count) / length, PHASES - 1);
}

bool summary_add(Summary *summary, const Review *review, Error *error)
{
    const Game *game = &review->record->game;
    summary->games++;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        if (review->only == (colour == BLACK ? ONLY_WHITE : ONLY_BLACK))
            continue;
        PlayerSummary *player = find_player(summary, player_name(review->record, colour));
        if (!player)
            return FAIL_MEMORY(error);
        player->games++;
        for (int turn = game->setup_count; turn < game->turn_count; turn++) {
            if (game->turns[turn].colour != colour || game->turns[turn].move == MOVE_PASS ||
                game->turns[turn].move == MOVE_RESIGN)
                continue;
            player->moves[phase_of(game, turn)]++;
            player->losses[phase_of(game, turn)] += loss_of(&review->verdicts[turn]);
            if (is_mistake(&review->verdicts[turn]))
                add_blunder(player, review, turn);
        }
    }
    return true;
}

static void write_player(const PlayerSummary *player, Text *out)
{
    add_printable(text_string(&player->name), out);
    text_printf(out, ", %d game%s. Mean loss a move:", player->games,
                player->games == 1 ? "" : "s");
    for (int phase = 0; phase < PHASES; phase++) {
        text_printf(out, player->moves[phase] ? " %s %.2f" : " %s none", PHASE_NAMES[phase],
                    player->losses[phase] / max_int(player->moves[phase], 1));
        text_add(out, phase + 1 < PHASES ? "," : ".\n");
    }
    for (const Blunder *blunder = player->blunders;
         blunder < player->blunders + player->blunder_count; blunder++)
        text_printf(
            out, "  Game %d, move %d: %s instead of %s lost %.1f, and %.0f%% of winning chance.\n",
            blunder->game, blunder->number, blunder->played, blunder->best, blunder->loss,
            100 * blunder->chance_lost);
}

static void write_player_json(const PlayerSummary *player, Text *out)
{
    text_printf(out, "{\"games\": %d", player->games);
    json_add_field(out, "name", text_string(&player->name));
    for (int phase = 0; phase < PHASES; phase++)
        text_printf(out, ", \"%s\": {\"moves\": %d, \"mean_loss\": %.3f}", PHASE_NAMES[phase],
                    player->moves[phase], player->losses[phase] / max_int(player->moves[phase], 1));
    text_add(out, ", \"worst\": [");
    for (const Blunder *blunder = player->blunders;
         blunder < player->blunders + player->blunder_count; blunder++)
        text_printf(out,
                    "%s{\"game\": %d, \"number\": %d, \"move\": \"%s\", \"best\": \"%s\", "
                    "\"loss\": %.2f, \"chance_lost\": %.4f}",
                    blunder > player->blunders ? ", " : "", blunder->game, blunder->number,
                    blunder->played, blunder->best, blunder->loss, blunder->chance_lost);
    text_add(out, "]}");
}

void write_summary(Summary *summary, bool as_json, Text *out)
{
    text_printf(out, as_json ? "{\"games\": %d, \"players\": [" : "Report on %d games\n",
                summary->games);
    for (size_t i = 0; i < summary->count; i++) {
        text_add(out, as_json && i ? ", " : "");
        (as_json ? write_player_json : write_player)(&summary->players[i], out);
    }
    text_add(out, as_json ? "]}\n" : "");
}

void summary_free(Summary *summary)
{
    for (size_t i = 0; i < summary->count; i++)
        text_free(&summary->players[i].name);
    free(summary->players);
}
