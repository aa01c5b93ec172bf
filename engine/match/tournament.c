#include "engine/match/tournament.h"
#include "games/records/sgf/sgf_syntax.h"
#include "support/parse.h"
#include "support/random.h"

#include <stdlib.h>

int pairing_count(const Tournament *tournament)
{
    int engines = tournament->engine_count;
    return tournament->gauntlet ? engines - 1 : engines * (engines - 1) / 2;
}

int game_numbers(const Tournament *tournament)
{
    return 2 * ((tournament->games + 1) / 2) * pairing_count(tournament);
}

bool tournament_allocate(Tournament *tournament, Error *error)
{
    if ((long long)tournament->games * pairing_count(tournament) > MAX_GAMES)
        return FAIL(error, "a tournament has at most %d games", MAX_GAMES);
    tournament->outcomes = calloc((size_t)game_numbers(tournament), sizeof(Outcome));
    return tournament->outcomes || FAIL_MEMORY(error);
}

void tournament_free(Tournament *tournament)
{
    for (int number = 0; tournament->outcomes && number < game_numbers(tournament); number++)
        free(tournament->outcomes[number].sgf);
    free(tournament->outcomes);
    tournament->outcomes = NULL;
}

Fixture fixture_of(const Tournament *tournament, int number)
{
    int pairing = number / 2 % pairing_count(tournament),
        round = number / 2 / pairing_count(tournament), first = 0;
    for (; pairing >= tournament->engine_count - 1 - first; first++)
        pairing -= tournament->engine_count - 1 - first;
    Fixture fixture = {.exists = 2 * round + number % 2 < tournament->games, .opening = round};
    fixture.engines[number % 2] = first;
    fixture.engines[1 - number % 2] = first + 1 + pairing;
    return fixture;
}

/* For the engine that had Black in the first game. */
static int pair_half_points(const Outcome *pair)
{
    return pair[0].black_half_points + 2 - pair[1].black_half_points;
}

void add_outcome(Tournament *tournament, int number, Outcome outcome)
{
    if (tournament->outcomes[number].played)
        return;
    outcome.played = true;
    tournament->outcomes[number] = outcome;
    tournament->played++;
    while (tournament->sprt.wanted && !tournament->verdict &&
           tournament->tested_games < game_numbers(tournament)) {
        const Outcome *pair = &tournament->outcomes[tournament->tested_games];
        if (!pair[0].played || !pair[1].played)
            break;
        tournament->tested.pairs[pair_half_points(pair)]++;
        tournament->tested_games += 2;
        tournament->verdict = sprt_verdict(&tournament->sprt, &tournament->tested);
    }
}

bool outcome_counts(const Tournament *tournament, int number)
{
    return tournament->outcomes[number].played &&
           (!tournament->verdict || number < tournament->tested_games);
}

Standing standing_of(const Tournament *tournament, int engine, int rival)
{
    Standing standing = {0};
    for (int number = 0; number < game_numbers(tournament); number++) {
        if (!outcome_counts(tournament, number))
            continue;
        Fixture fixture = fixture_of(tournament, number);
        Colour colour = fixture.engines[BLACK] == engine ? BLACK : WHITE;
        if (fixture.engines[colour] != engine ||
            (rival >= 0 && fixture.engines[opponent(colour)] != rival))
            continue;
        const Outcome *outcome = &tournament->outcomes[number];
        int half_points =
            colour == BLACK ? outcome->black_half_points : 2 - outcome->black_half_points;
        standing.wins += half_points == 2;
        standing.draws += half_points == 1;
        standing.losses += half_points == 0;
        standing.faults += half_points == 0 && outcome->by_fault;
        standing.faults_by_cause[outcome->fault] += half_points == 0 && outcome->by_fault;
        standing.lead += colour == BLACK ? outcome->black_lead : -outcome->black_lead;
        standing.seconds += outcome->seconds[colour];
        standing.moves += outcome->moves[colour];
        standing.overruns += outcome->overruns[colour];
        if (number % 2 && outcome[-1].played)
            standing.pairs.pairs[colour == WHITE ? pair_half_points(outcome - 1)
                                                 : 4 - pair_half_points(outcome - 1)]++;
    }
    return standing;
}

/* By the words that the referee and the client use. */
static Fault fault_of(const char *comment)
{
    static const char *const words[FAULT_KINDS] = {"ran out of time", "crashed", "did not answer",
                                                   "played '",        "refused", ""};
    const char *cause = comment + strcspn(comment, " ");
    Fault fault = FAULT_TIME;
    while (strncmp(cause + (*cause != 0), words[fault], strlen(words[fault])) != 0)
        fault++;
    return fault;
}

void describe_outcome(Outcome *outcome, const char *sgf)
{
    GameTree tree = {0};
    parse_tree(&(Text){.data = (char *)sgf, .length = strlen(sgf)}, false, &tree, NULL);
    int node = 0;
    do {
        for (const Property *each = first_property(&tree, node); each;
             each = next_property(&tree, each)) {
            const char *value = property_value(&tree, each);
            if (property_is_among(&tree, each, " B W AB AW AE "))
                outcome->moves_key = scramble(outcome->moves_key + checksum(value, strlen(value)));
        }
    } while ((node = tree_node(&tree, node)->first_child));
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        parse_int(tree_get(&tree, 0, OVERRUN_PROPERTIES[colour]), "", 0, INT16_MAX,
                  &outcome->overruns[colour], NULL);
    if (find_property(&tree, 0, "C"))
        outcome->fault = (uint8_t)fault_of(tree_get(&tree, 0, "C"));
    game_tree_free(&tree);
}

static int by_key(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

int count_different_games(const Tournament *tournament)
{
    uint64_t *keys = malloc(((size_t)tournament->played + 1) * sizeof *keys);
    int count = 0, different = 0;
    if (!keys)
        return tournament->played;
    for (int number = 0; number < game_numbers(tournament); number++) {
        Fixture fixture = fixture_of(tournament, number);
        if (outcome_counts(tournament, number))
            keys[count++] =
                tournament->outcomes[number].moves_key +
                (uint64_t)(fixture.engines[BLACK] * MAX_ENGINES + fixture.engines[WHITE]);
    }
    qsort(keys, (size_t)count, sizeof *keys, by_key);
    for (int i = 0; i < count; i++)
        different += !i || keys[i] != keys[i - 1];
    free(keys);
    return different;
}
