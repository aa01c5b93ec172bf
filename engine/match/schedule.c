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

bool check_engines(const Match *match, Error *error)
{
    for (int engine = 0; engine < match->tournament.engine_count; engine++) {
        Child child = {0};
        if (!child_start(&child, match->engines[engine].command, match->engines[engine].folder,
                         error))
            return FAIL_WITHIN(error, "engine %d", engine + 1);
        child_stop(&child, 0.5);
    }
    return true;
}

static bool is_due(const Match *match, int number)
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
        fprintf(stderr, "cordon: game %d (%s - %s): %s\n", number + 1,
                text_string(&record->names[BLACK]), text_string(&record->names[WHITE]),
                text_string(&record->comment));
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

static bool store_game(Schedule *schedule, int number, const Outcome *outcome, const Record *record,
                       Error *error)
{
    Match *match = schedule->match;
    pthread_mutex_lock(&schedule->lock);
    bool stored =
        !match->journal.file || journal_append(&match->journal, number, outcome, record, error);
    if (stored) {
        add_outcome(&match->tournament, number, *outcome);
        show_progress(schedule, number, outcome, record);
        stored = add_to_record_files(match, record, error);
    }
    pthread_mutex_unlock(&schedule->lock);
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
    text_add(&record->date, date);
    text_printf(&record->event, "cordon match, game %d", number + 1);
    for (int colour = BLACK; colour <= WHITE; colour++)
        text_add(&record->names[colour],
                 tournament->names[fixture_of(tournament, number).engines[colour]]);
}

/* A game that was cut short by a cancellation is not stored: it is played again on resuming. */
static bool play_game(Schedule *schedule, int number, Client *clients, Player *judge, Error *error)
{
    const Match *match = schedule->match;
    Fixture fixture = fixture_of(&match->tournament, number);
    Record record = {0};
    bool going = start_opening(match, fixture.opening, &judge->searcher, &record.game, error);
    if (going) {
        Client *players[2] = {&clients[fixture.engines[BLACK]], &clients[fixture.engines[WHITE]]};
        label_record(schedule, number, &record);
        Outcome outcome = referee_game(&match->conditions, players, judge, &record);
        going = (cancelled && outcome.by_fault) ||
                store_game(schedule, number, &outcome, &record, error);
    }
    record_free(&record);
    return going;
}

static void play_games(void *context, int thread)
{
    (void)thread;
    Schedule *schedule = context;
    int engines = schedule->match->tournament.engine_count;
    Client *clients = calloc((size_t)engines, sizeof *clients);
    Player judge;
    Error error;
    bool going = player_start(&judge, JUDGE_MEBIBYTES, &error) && (clients || FAIL_MEMORY(&error));
    for (int engine = 0; clients && engine < engines; engine++)
        clients[engine] =
            (Client){.spec = &schedule->match->engines[engine], .child.cancelled = &cancelled};
    for (int number; going && (number = claim_game(schedule)) >= 0;)
        going = play_game(schedule, number, clients, &judge, &error);
    if (!going && !atomic_exchange(&cancelled, true)) {
        schedule->failed = true;
        schedule->error = error;
    }
    for (int engine = 0; clients && engine < engines; engine++)
        client_stop(&clients[engine], !cancelled);
    player_free(&judge);
    free(clients);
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
    if (schedule.failed)
        *error = schedule.error;
    else if (cancelled)
        error_set(error, "interrupted%s",
                  match->journal.file ? ": run the same command with --resume to go on" : "");
    return !cancelled;
}
