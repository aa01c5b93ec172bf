#include "engine/match/report.h"

#include <math.h>

enum { WIDEST_NAME = 40 };

static const char *const VERDICTS[] = {"undecided", "H0", "H1"};

static const char *const FAULTS[FAULT_KINDS] = {"time",    "crash",   "silence",
                                                "illegal", "refusal", "nonsense"};

static double score_of(const Standing *standing)
{
    return (standing->wins + standing->draws / 2.0) / max_int(games_in(standing), 1);
}

static double mean_margin(const Standing *standing)
{
    return standing->lead / max_int(games_in(standing), 1) + 0.0;
}

static double seconds_a_move(const Standing *standing)
{
    return standing->moves ? standing->seconds / (double)standing->moves : 0;
}

/* The engines' numbers, best first. */
static void rank_engines(const Tournament *tournament, int order[MAX_ENGINES])
{
    double scores[MAX_ENGINES];
    for (int engine = 0; engine < tournament->engine_count; engine++) {
        Standing standing = standing_of(tournament, engine, -1);
        int place = engine;
        scores[engine] = score_of(&standing);
        for (; place && scores[order[place - 1]] < scores[engine]; place--)
            order[place] = order[place - 1];
        order[place] = engine;
    }
}

static int count_games(const Tournament *tournament)
{
    return tournament->verdict ? tournament->tested_games : tournament->played;
}

/* A few repeats do no harm. */
static bool repeats_itself(const Tournament *tournament, int different)
{
    return different < 0.9 * count_games(tournament);
}

static void print_warning(FILE *stream, const Tournament *tournament, int different)
{
    fprintf(stream,
            "Warning: only %d of the %d games are different, so the intervals are too narrow. Use "
            "more openings.\n",
            different, count_games(tournament));
}

static void print_forfeits(const Tournament *tournament, const int *order)
{
    for (int place = 0; place < tournament->engine_count; place++) {
        Standing standing = standing_of(tournament, order[place], -1);
        if (standing.faults)
            printf("Forfeits of engine %d:", order[place] + 1);
        for (int fault = 0, listed = 0; fault < FAULT_KINDS; fault++)
            if (standing.faults_by_cause[fault])
                printf("%s %d %s", listed++ ? "," : "", standing.faults_by_cause[fault],
                       FAULTS[fault]);
        fputs(standing.faults ? "\n" : "", stdout);
    }
}

/* A busy machine makes any engine late now and then. */
static bool keeps_its_time(const Standing *standing)
{
    return 20 * standing->overruns <= standing->moves;
}

static long count_pairs(const Standing *standing)
{
    long count = 0;
    for (int i = 0; i < COUNT_OF(standing->pairs.pairs); i++)
        count += standing->pairs.pairs[i];
    return count;
}

/* The Elo and its interval come from pairs of games, and one pair has no spread. */
static bool has_elo(const Standing *standing)
{
    return count_pairs(standing) > 1;
}

static void print_caveats(FILE *stream, const Tournament *tournament)
{
    bool has_unpaired = false, lacks_elo = false;
    for (int engine = 0; engine < tournament->engine_count; engine++) {
        Standing standing = standing_of(tournament, engine, -1);
        has_unpaired |= games_in(&standing) > 2 * count_pairs(&standing);
        lacks_elo |= !has_elo(&standing);
        if (standing.overruns)
            fprintf(stream, "Engine %d overran its move-time on %ld of %ld moves%s.\n", engine + 1,
                    standing.overruns, standing.moves,
                    keeps_its_time(&standing) ? "" : ", so the match was not at equal time");
    }
    if (has_unpaired)
        fputs("With an odd number of games, one had no return game. It counts in the score, but "
              "not in the Elo.\n",
              stream);
    if (lacks_elo)
        fputs("There are too few games for an Elo, which needs two pairs.\n", stream);
}

static void print_standings(const Tournament *tournament, const int *order, int width)
{
    printf("%2s  %-*s %6s %6s %6s %6s %7s  %-22s %7s %8s %6s\n", "", width, "Engine", "Games",
           "Won", "Drawn", "Lost", "Score", "Elo (95% interval)", "Margin", "s/move", "Faults");
    for (int place = 0; place < tournament->engine_count; place++) {
        int engine = order[place];
        Standing standing = standing_of(tournament, engine, -1);
        Rating rating = rate_pairs(&standing.pairs);
        char elo[64];
        snprintf(elo, sizeof elo, has_elo(&standing) ? "%+.0f (%+.0f, %+.0f)" : "-", rating.elo,
                 rating.elo_low, rating.elo_high);
        printf("%2d  %-*.*s %6d %6d %6d %6d %6.1f%%  %-22s %+7.1f %8.4f %6d\n", engine + 1, width,
               width, tournament->names[engine], games_in(&standing), standing.wins, standing.draws,
               standing.losses, 100 * score_of(&standing), elo, mean_margin(&standing),
               seconds_a_move(&standing), standing.faults);
    }
}

static void print_cross_table(const Tournament *tournament, const int *order, int width)
{
    printf("\n%2s  %-*s", "", width, "Points against");
    for (int rival = 0; rival < tournament->engine_count; rival++)
        printf(" %8d", order[rival] + 1);
    for (int place = 0; place < tournament->engine_count; place++) {
        int engine = order[place];
        printf("\n%2d  %-*.*s", engine + 1, width, width, tournament->names[engine]);
        for (int rival = 0; rival < tournament->engine_count; rival++) {
            Standing standing = standing_of(tournament, engine, order[rival]);
            if (games_in(&standing))
                printf(" %8.1f", standing.wins + standing.draws / 2.0);
            else
                printf(" %8s", "-");
        }
    }
    putchar('\n');
}

void print_table(const Tournament *tournament)
{
    int width = (int)strlen("Points against");
    for (int engine = 0; engine < tournament->engine_count; engine++)
        width = clamp_int((int)strlen(tournament->names[engine]), width, WIDEST_NAME);
    int order[MAX_ENGINES] = {0}, different = count_different_games(tournament);
    rank_engines(tournament, order);
    print_standings(tournament, order, width);
    print_cross_table(tournament, order, width);
    printf("\n%d games, %d different.\n", count_games(tournament), different);
    print_forfeits(tournament, order);
    print_caveats(stdout, tournament);
    if (repeats_itself(tournament, different))
        print_warning(stdout, tournament, different);
    const Sprt *sprt = &tournament->sprt;
    if (sprt->wanted)
        printf("\nSPRT of Elo %g against %g: log-likelihood ratio %.2f in (%.2f, %.2f), %s%s\n",
               sprt->elo0, sprt->elo1, sprt_log_ratio(sprt, &tournament->tested),
               sprt_lower_bound(sprt), sprt_upper_bound(sprt), VERDICTS[tournament->verdict],
               tournament->verdict ? " accepted" : "");
}

static void add_number(Text *json, const char *name, double value)
{
    text_printf(json, isfinite(value) ? ", \"%s\": %.6g" : ", \"%s\": null", name, value);
}

static void add_standing(Text *json, const Standing *standing)
{
    Rating rating = rate_pairs(&standing->pairs);
    const long *pairs = standing->pairs.pairs;
    text_printf(
        json, ", \"games\": %d, \"wins\": %d, \"draws\": %d, \"losses\": %d, \"faults\": %d",
        games_in(standing), standing->wins, standing->draws, standing->losses, standing->faults);
    for (int fault = 0; fault < FAULT_KINDS; fault++)
        text_printf(json, "%s\"%s\": %d", fault ? ", " : ", \"forfeits\": {", FAULTS[fault],
                    standing->faults_by_cause[fault]);
    text_printf(json, "}, \"pairs\": [%ld, %ld, %ld, %ld, %ld]", pairs[0], pairs[1], pairs[2],
                pairs[3], pairs[4]);
    add_number(json, "score", score_of(standing));
    add_number(json, "score_error", rating.score_error);
    add_number(json, "elo", count_pairs(standing) ? rating.elo : NAN);
    add_number(json, "elo_low", rating.elo_low);
    add_number(json, "elo_high", rating.elo_high);
    add_number(json, "margin", mean_margin(standing));
    add_number(json, "seconds", standing->seconds);
    add_number(json, "seconds_a_move", seconds_a_move(standing));
    text_printf(json, ", \"overruns\": %ld, \"kept_time\": %s", standing->overruns,
                keeps_its_time(standing) ? "true" : "false");
    text_add_char(json, '}');
}

void print_json(const Tournament *tournament)
{
    Text json = {0};
    text_add(&json, "{\"engines\": [");
    for (int engine = 0; engine < tournament->engine_count; engine++) {
        Standing standing = standing_of(tournament, engine, -1);
        text_add(&json, engine ? ",\n  {\"name\": " : "\n  {\"name\": ");
        text_add_json(&json, tournament->names[engine]);
        add_standing(&json, &standing);
    }
    text_add(&json, "],\n \"pairings\": [");
    for (int pairing = 0; pairing < pairing_count(tournament); pairing++) {
        Fixture fixture = fixture_of(tournament, 2 * pairing);
        Standing standing = standing_of(tournament, fixture.engines[0], fixture.engines[1]);
        text_printf(&json, "%s\n  {\"first\": %d, \"second\": %d", pairing ? "," : "",
                    fixture.engines[0] + 1, fixture.engines[1] + 1);
        add_standing(&json, &standing);
    }
    int different = count_different_games(tournament);
    text_printf(&json, "],\n \"games\": %d, \"different_games\": %d", count_games(tournament),
                different);
    if (repeats_itself(tournament, different))
        print_warning(stderr, tournament, different);
    const Sprt *sprt = &tournament->sprt;
    if (sprt->wanted) {
        text_printf(&json, ",\n \"sprt\": {\"verdict\": \"%s\"", VERDICTS[tournament->verdict]);
        add_number(&json, "llr", sprt_log_ratio(sprt, &tournament->tested));
        add_number(&json, "lower", sprt_lower_bound(sprt));
        add_number(&json, "upper", sprt_upper_bound(sprt));
        text_add_char(&json, '}');
    }
    printf("%s}\n", text_string(&json));
    text_free(&json);
}
