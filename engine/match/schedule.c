/* Plays a match's games, several at a time. */
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>

#include "engine/match/match.h"
#include "engine/progress.h"

enum { JUDGE_MEBIBYTES = 1 };

/* A signal handler can reach nothing else. */
static atomic_bool cancelled;

typedef struct {
    Match *match;
    pthread_mutex_t lock;
    int next, to_play, played;
    int first_engine[3]; /* Its losses, draws and wins in this run. */
    Progress progress;
    bool failed;
    Error error;
} Schedule;

static void cancel(int signal_number)
{
    (void)signal_number;
    cancelled = true;
}

bool is_due(const Match *match, int number)
{
    return fixture_of(&match->tournament, number).exists && shard_owns(match->shard, number / 2) &&
           !match->tournament.outcomes[number].played;
}

/* -1 when nothing is left. */
static int claim_game(Schedule *schedule)
{
    const Tournament *tournament = &schedule->match->tournament;
    pthread_mutex_lock(&schedule->lock);
    while (schedule->next < game_numbers(tournament) && !is_due(schedule->match, schedule->next))
        schedule->next++;
    bool is_over = cancelled || tournament->verdict || schedule->next == game_numbers(tournament);
    int number = is_over ? -1 : schedule->next++;
    pthread_mutex_unlock(&schedule->lock);
    return number;
}

static void show_progress(Schedule *schedule, int number, const Outcome *outcome,
                          const Record *record)
{
    Fixture fixture = fixture_of(&schedule->match->tournament, number);
    if (outcome->by_fault) {
        progress_erase();
        fprintf(stderr, "cordon: game %d (%s - %s): %s\n", number + 1, record_name(record, BLACK),
                record_name(record, WHITE), record_get(record, "C"));
    }
    if (fixture.engines[BLACK] == 0 || fixture.engines[WHITE] == 0)
        schedule->first_engine[fixture.engines[BLACK] == 0 ? outcome->black_half_points
                                                           : 2 - outcome->black_half_points]++;
    char detail[96];
    snprintf(detail, sizeof detail, "%d/%d games, engine 1 +%d =%d -%d", ++schedule->played,
             schedule->to_play, schedule->first_engine[2], schedule->first_engine[1],
             schedule->first_engine[0]);
    progress_show(&schedule->progress, (double)schedule->played / schedule->to_play, detail);
}

static bool store_game(Schedule *schedule, int number, Outcome outcome, Record *record,
                       Error *error)
{
    Match *match = schedule->match;
    Text sgf = {0};
    bool stored = format_write(&sgf_format, record, &sgf, error);
    describe_outcome(&outcome, text_string(&sgf));
    pthread_mutex_lock(&schedule->lock);
    stored = stored && (!match->journal.file ||
                        journal_append(&match->journal, number, &outcome, sgf.data, error));
    if (stored) {
        if (has_record_files(match)) {
            outcome.sgf = sgf.data;
            sgf = (Text){0};
        }
        add_outcome(&match->tournament, number, outcome);
        show_progress(schedule, number, &outcome, record);
        stored = write_finished_games(match, false, error);
    }
    pthread_mutex_unlock(&schedule->lock);
    text_free(&sgf);
    return stored;
}

static void label_record(Schedule *schedule, int number, Record *record)
{
    const Tournament *tournament = &schedule->match->tournament;
    char date[16];
    time_t now = time(NULL);
    pthread_mutex_lock(&schedule->lock);
    strftime(date, sizeof date, "%Y-%m-%d", gmtime(&now));
    pthread_mutex_unlock(&schedule->lock);
    tree_set(&record->tree, 0, "DT", date);
    tree_printf(&record->tree, 0, "EV", MATCH_EVENT "%d", number + 1);
    for (int colour = BLACK; colour <= WHITE; colour++)
        tree_set(&record->tree, 0, colour == BLACK ? "PB" : "PW",
                 tournament->names[fixture_of(tournament, number).engines[colour]]);
}

/* A game that was cut short by a cancellation is not stored: it is played again on resuming. */
static bool play_game(Schedule *schedule, int number, Seat *seats, Player *judge, Error *error)
{
    const Match *match = schedule->match;
    Fixture fixture = fixture_of(&match->tournament, number);
    Record record = {0};
    bool going = start_opening(match, fixture.opening, &judge->searcher, &record.game, error);
    if (going) {
        Seat *seated[2] = {&seats[fixture.engines[BLACK]], &seats[fixture.engines[WHITE]]};
        Client *players[2] = {&seated[BLACK]->client, &seated[WHITE]->client};
        seated[BLACK]->game = seated[WHITE]->game = number + 1;
        label_record(schedule, number, &record);
        Outcome outcome = referee_game(&match->conditions, players, judge, &record);
        for (int colour = BLACK; outcome.by_fault && colour <= WHITE; colour++)
            seat_note(seated[colour], record_get(&record, "C"));
        going = (cancelled && outcome.by_fault) ||
                store_game(schedule, number, outcome, &record, error);
    }
    record_free(&record);
    return going;
}

static void play_games(void *context, int thread)
{
    (void)thread;
    Schedule *schedule = context;
    int engines = schedule->match->tournament.engine_count;
    Seat *seats = calloc((size_t)engines, sizeof *seats);
    Player judge;
    Error error;
    bool going = player_start(&judge, JUDGE_MEBIBYTES, &error) && (seats || FAIL_MEMORY(&error));
    for (int engine = 0; seats && engine < engines; engine++) {
        seat_engine(&seats[engine], schedule->match, engine);
        seats[engine].client.child.cancelled = &cancelled;
    }
    for (int number; going && (number = claim_game(schedule)) >= 0;)
        going = play_game(schedule, number, seats, &judge, &error);
    if (!going && !atomic_exchange(&cancelled, true)) {
        schedule->failed = true;
        schedule->error = error;
    }
    for (int engine = 0; seats && engine < engines; engine++)
        client_stop(&seats[engine].client, !cancelled);
    player_free(&judge);
    free(seats);
}

bool play_match(Match *match, Error *error)
{
    Schedule schedule = {match, PTHREAD_MUTEX_INITIALIZER, .progress = progress_start("match")};
    for (int number = 0; number < game_numbers(&match->tournament); number++)
        schedule.to_play += is_due(match, number);
    signal(SIGINT, cancel);
    signal(SIGTERM, cancel);
    ThreadPool *pool = pool_new(match->concurrency);
    pool_run(pool, play_games, &schedule);
    pool_free(pool);
    progress_erase();
    if (!schedule.failed && !write_finished_games(match, true, error))
        return false;
    if (schedule.failed)
        *error = schedule.error;
    else if (cancelled)
        error_set(error, "interrupted%s",
                  match->journal.file ? ": run the same command with --resume to go on" : "");
    return !cancelled;
}
