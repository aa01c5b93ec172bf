/* cordon match: the command line, and the order of the steps. */
#include "engine/match/match.h"

#include <stdlib.h>

#include "engine/match/report.h"
#include "support/parse.h"
#include "support/system.h"

typedef struct {
    WordList commands, assignments;
    const char *limits[4]; /* By LIMIT_NAMES. */
    const char *openings, *sprt, *state, *log_folder;
    double timeout;
    bool shuffle, resume, merge, json, force;
} Request;

static const char *const LIMIT_NAMES[] = {"depth", "nodes", "move-time", "clock"};

static bool parse_sprt(const char *value, Tournament *tournament, Error *error)
{
    Sprt *sprt = &tournament->sprt;
    Halves elos = split_word(value, ",:");
    if (!elos.second || !parse_real(elos.first, "", -1000, 1000, &sprt->elo0, NULL) ||
        !parse_real(elos.second, "", -1000, 1000, &sprt->elo1, NULL) || sprt->elo0 >= sprt->elo1)
        return FAIL(error, "--sprt takes two Elo differences, the lower first, such as 0,10");
    sprt->wanted = true;
    return tournament->engine_count == 2 || FAIL(error, "--sprt needs exactly two engines");
}

static bool configure(Match *match, const Request *request, Error *error)
{
    Tournament *tournament = &match->tournament;
    tournament->engine_count = request->commands.count;
    if (tournament->engine_count < 2)
        return FAIL(error, "a match needs --engine at least twice");
    for (int engine = 0; engine < tournament->engine_count; engine++) {
        match->engines[engine] =
            (EngineSpec){.command = request->commands.items[engine], .timeout = request->timeout};
        set_engine_option(match, engine, "name", request->commands.items[engine], error);
        for (int i = 0; i < COUNT_OF(LIMIT_NAMES); i++)
            if (request->limits[i] &&
                !set_engine_option(match, engine, LIMIT_NAMES[i], request->limits[i], error))
                return false;
    }
    for (int i = 0; i < request->assignments.count; i++)
        if (!configure_engines(match, request->assignments.items[i], error))
            return false;
    if (match->records[1].path && match->rules != match->records[1].format->only_game)
        return FAIL(error, "GGF holds only Reversi: use --sgf");
    return (!request->sprt || parse_sprt(request->sprt, tournament, error)) &&
           tournament_allocate(tournament, error);
}

/* Leaves out what may differ between the parts of one match: shard, concurrency and outputs. */
static uint64_t fingerprint_of(const Match *match, bool shuffle)
{
    const Tournament *tournament = &match->tournament;
    const Setup *setup = &match->setup;
    const Sprt *sprt = &tournament->sprt;
    Text text = {0};
    text_printf(&text, "%s %d %d %g %d %d %d|%d %d %d %d|%g %g %g %g|%g %d|%llx",
                match->rules->name, setup->width, setup->height, setup->komi, setup->options[0],
                setup->options[1], setup->options[2], tournament->games, tournament->gauntlet,
                match->seed, shuffle, sprt->elo0, sprt->elo1, sprt->alpha, sprt->beta,
                match->conditions.adjudicate, match->conditions.fill_on_pass,
                (unsigned long long)checksum(match->openings.data, match->openings.length));
    for (const EngineSpec *spec = match->engines; spec < match->engines + tournament->engine_count;
         spec++) {
        text_printf(&text, "|%s|%s|%d %d %llu %g %g %g", spec->command,
                    spec->folder ? spec->folder : "", spec->protocol, spec->limits.depth,
                    (unsigned long long)spec->limits.nodes, spec->limits.seconds,
                    spec->time_control.main, spec->time_control.period);
        for (int i = 0; i < spec->prelude_count; i++)
            text_printf(&text, "|%s=%s", spec->prelude[i].option, spec->prelude[i].text);
    }
    text_add(&text, match->conditions.auto_ground ? "|auto-ground" : "");
    uint64_t fingerprint = checksum(text.data, text.length);
    text_free(&text);
    return fingerprint;
}

/* With no --state, the file has a name of its own, and is only a safety net. */
static bool open_state(Match *match, const Request *request, const char *path, Error *error)
{
    bool exists = system_path_kind(path) != PATH_MISSING;
    if (exists && !request->resume)
        return FAIL(error, "%.300s holds an earlier run: add --resume, or remove it", path);
    if (exists)
        return journal_open(&match->journal, path, true, 0, &match->tournament, error);
    if (request->resume)
        fprintf(stderr, "cordon: there is no %s, so the match starts afresh\n", path);
    return journal_create(&match->journal, path, &match->tournament, error) ||
           !(request->state || match->shard.count);
}

static void print_results(const Match *match, const Request *request)
{
    (request->json ? print_json : print_table)(&match->tournament);
}

static bool hold_match(Match *match, const Request *request, Error *error)
{
    match->sources = &match->journal;
    match->tournament.fingerprint = fingerprint_of(match, request->shuffle);
    char own_name[64];
    snprintf(own_name, sizeof own_name,
             match->shard.count ? "cordon-match-%08x.%d.state" : "cordon-match-%08x.state",
             (unsigned)match->tournament.fingerprint, match->shard.index + 1);
    const char *path = request->state ? request->state : own_name;
    if (!open_state(match, request, path, error))
        return false;
    bool opened = open_record_files(match, false, error),
         played = opened && play_match(match, error);
    if (opened)
        print_results(match, request);
    bool has_file = match->journal.file;
    journal_close(&match->journal);
    if (has_file &&
        (played ? !request->state && !match->shard.count : !opened && !match->tournament.played))
        remove(path);
    return played;
}

static bool merge_states(Match *match, const Request *request, const Operands *paths, Error *error)
{
    Journal *sources = calloc((size_t)paths->count, sizeof *sources);
    const Tournament *tournament = &match->tournament;
    bool going = sources || FAIL_MEMORY(error);
    match->sources = sources;
    for (int i = 0; going && i < paths->count; i++)
        going = journal_open(&sources[i], paths->words[i], false, i, &match->tournament, error);
    going = going && open_record_files(match, true, error);
    if (going)
        print_results(match, request);
    for (int i = 0; sources && i < paths->count; i++)
        journal_close(&sources[i]);
    free(sources);
    int missing = going && !tournament->verdict
                      ? tournament->games * pairing_count(tournament) - tournament->played
                      : 0;
    return going && (!missing || FAIL(error, "%d games are in none of these files", missing));
}

static bool check_outputs(const Match *match, const Request *request, const Operands *operands,
                          Error *error)
{
    if (request->merge != (operands->count > 0))
        return request->merge
                   ? FAIL(error, "--merge needs the shards' state files")
                   : FAIL(error, "unexpected argument '%.60s': quote an engine's command",
                          operands->words[0]);
    for (int i = 0; i < RECORD_FILES; i++) {
        const char *path = match->records[i].path, *others[] = {request->state, request->openings,
                                                                i ? match->records[0].path : NULL};
        for (int j = 0; path && j < COUNT_OF(others) + operands->count; j++) {
            const char *other =
                j < COUNT_OF(others) ? others[j] : operands->words[j - COUNT_OF(others)];
            if (other && !request->force &&
                (strcmp(path, other) == 0 || system_same_file(path, other)))
                return FAIL(error, "%.300s is named twice, and would be overwritten", path);
        }
    }
    return true;
}

static void close_match(Match *match)
{
    journal_close(&match->journal);
    for (int i = 0; i < RECORD_FILES; i++)
        if (match->records[i].file && match->records[i].file != stdout)
            fclose(match->records[i].file);
    for (int engine = 0; engine < MAX_ENGINES; engine++)
        if (match->logs[engine])
            fclose(match->logs[engine]);
    tournament_free(&match->tournament);
    text_free(&match->openings);
    free(match->opening_starts);
}

static ExitCode prepare_and_hold(Match *match, const Request *request)
{
    Error error;
    match->started = system_seconds();
    if ((request->openings && !load_openings(match, request->openings, request->shuffle, &error)) ||
        (request->log_folder && !open_logs(match, request->log_folder, request->force, &error)))
        return job_failed(&error);
    ExitCode code = check_engines(match);
    return code != EXIT_CONTINUE                ? code
           : hold_match(match, request, &error) ? EXIT_DONE
                                                : job_failed(&error);
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Match match = {.tournament = {.games = 100, .sprt = {.alpha = 0.05, .beta = 0.05}},
                   .conditions.time_margin = 0.05,
                   .seed = 1,
                   .concurrency = 1,
                   .records = {{.format = &sgf_format}, {.format = format_named("ggf", NULL)}}};
    Request request = {.timeout = 60};
    const Option options[] = {
        {"engine", "COMMAND", "An engine; give two or more", .list = &request.commands},
        {"with", "N:KEY=VALUE",
         "For the Nth engine: name, protocol (gtp, nboard or ugi), folder, a limit, option.NAME or "
         "send",
         .list = &request.assignments},
        {"games", "N", "Games for each two engines that meet (100)",
         .integer = &match.tournament.games, .low = 1, .high = MAX_GAMES},
        {"gauntlet", NULL, "Only the first engine meets the others",
         .flag = &match.tournament.gauntlet},
        {"depth", "PLIES", "A limit for every engine", .text = &request.limits[0]},
        {"nodes", "COUNT", "A limit for every engine", .text = &request.limits[1]},
        {"move-time", "SECONDS", "A limit for every engine", .text = &request.limits[2]},
        {"clock", "MAIN[+INCREMENT]", "A real clock for every engine, in seconds",
         .text = &request.limits[3]},
        {"time-margin", "SECONDS", "How far a clock may be overdrawn (0.05)",
         .real = &match.conditions.time_margin, .high = 1e6},
        {"timeout", "SECONDS", "An engine that is silent for this long has hung (60)",
         .real = &request.timeout, .low = 0.001, .high = 1e7},
        {"fill-on-pass", NULL, "Polish rules: a pass fills a neutral point, or ends the game",
         .flag = &match.conditions.fill_on_pass},
        {"auto-ground", NULL, "Russian rules: ground for a side that would win by it",
         .flag = &match.conditions.auto_ground},
        {"openings", "FILE|xot", "Openings in any record format, or cordon's balanced ones",
         .text = &request.openings},
        {"shuffle", NULL, "Take the file's openings in a seeded random order",
         .flag = &request.shuffle},
        {"seed", "N", "Seeds the openings (1)", .integer = &match.seed, .high = INT32_MAX},
        {"adjudicate", "SCORE", "End a game when cordon sees this lead for four moves",
         .real = &match.conditions.adjudicate, .high = MAX_POINTS},
        {"concurrency", "N", "Games played at once (1)", .integer = &match.concurrency, .low = 1,
         .high = MAX_THREADS},
        {"sprt", "ELO0,ELO1", "Stop as soon as the first engine is shown to be one or the other",
         .text = &request.sprt},
        {"alpha", "X", "SPRT: the chance of accepting ELO1 wrongly (0.05)",
         .real = &match.tournament.sprt.alpha, .low = 1e-6, .high = 0.49},
        {"beta", "X", "SPRT: the chance of accepting ELO0 wrongly (0.05)",
         .real = &match.tournament.sprt.beta, .low = 1e-6, .high = 0.49},
        {"sgf", "FILE", "Write the games as SGF", .text = &match.records[0].path},
        {"ggf", "FILE", "Write the games as GGF", .text = &match.records[1].path},
        {"log-folder", "PATH", "Keep each engine's dialogue and stderr here",
         .text = &request.log_folder},
        {"json", NULL, "Print the results as JSON", .flag = &request.json},
        {"state", "FILE", "Keep the match's state here", .text = &request.state},
        {"resume", NULL, "Go on with an interrupted match", .flag = &request.resume},
        {"shard", "I/N", "Play only this part, for --merge", .shard = &match.shard},
        {"merge", NULL, "Play nothing: combine the state files named", .flag = &request.merge},
    };
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    match.rules = session->game.rules;
    match.setup = session->game.setup;
    request.force = match.force = session->force;
    match.reading = session_reading(session);
    match.has_size = operands.has_size;
    if (!refuse_options(options, COUNT_OF(options), &operands,
                        match.rules->ending_move ? "" : " fill-on-pass auto-ground ",
                        match.rules->name, &error) ||
        !check_outputs(&match, &request, &operands, &error) ||
        (!request.merge && !configure(&match, &request, &error)))
        code = job_misused(job, &error);
    else if (request.merge)
        code = merge_states(&match, &request, &operands, &error) ? EXIT_DONE : job_failed(&error);
    else
        code = prepare_and_hold(&match, &request);
    close_match(&match);
    return code;
}

const Job match_job = {
    "match",   "[STATE...]", "Play a match or a tournament between any engines.",
    0,         UINT16_MAX,   " game size komi rules capture-empty-bases suicide encoding ",
    .run = run};
