#include "tests/fuzz/targets.h"

#include <stdlib.h>

#include "engine/match/journal.h"
#include "eval/dots/connection/network.h"
#include "games/records/reader.h"
#include "protocol/client/client.h"
#include "protocol/gtp/gtp.h"
#include "protocol/hosts/nboard.h"
#include "protocol/hosts/ugi.h"
#include "search/book/book_growth.h"
#include "search/book/book_import.h"
#include "support/parse.h"

static void require(bool condition)
{
    if (!condition)
        abort();
}

static void save(const char *bytes, size_t length, const char *path)
{
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
}

static bool always(void *context)
{
    (void)context;
    return true;
}

/* Commands that name files or take much memory are left to the other tests. */
static bool is_harmless(const Text *line)
{
    static const char *const words[] = {"sgf", "log", "book", "eval", "network", "hash", "threads"};
    Text letters = {0};
    for (size_t at = 0; at < line->length; at++)
        if (lower_case(text_string(line)[at]) >= 'a' && lower_case(text_string(line)[at]) <= 'z')
            text_add_char(&letters, lower_case(text_string(line)[at]));
    bool harmless = true;
    for (int i = 0; i < COUNT_OF(words); i++)
        harmless &= !strstr(text_string(&letters), words[i]);
    text_free(&letters);
    return harmless;
}

static void gather(void *reply, const char *text)
{
    text_add(reply, text);
}

/* By length, since a fuzzed line may hold NUL bytes. */
static bool take_line(const char **bytes, const char *end, Text *line)
{
    if (*bytes == end)
        return false;
    const char *newline = memchr(*bytes, '\n', (size_t)(end - *bytes));
    text_clear(line);
    text_append(line, *bytes, (size_t)((newline ? newline : end) - *bytes));
    *bytes = newline ? newline + 1 : end;
    return true;
}

/* A line that is refused must leave the game as it was. */
static bool ugi(const char *bytes, size_t length, const char *path)
{
    (void)path;
    Session session;
    Text line = {0}, reply = {0};
    bool accepted = true;
    require(session_start(&session, NULL) && searcher_set_table(&session.player.searcher, 1, NULL));
    session.host = (Host){.interrupts = always, .write = gather, .context = &reply};
    Ugi dialogue = {.session = &session};
    for (const char *end = bytes + length; take_line(&bytes, end, &line);) {
        text_clear(&reply);
        uint64_t before = book_key(&session.game, game_to_move(&session.game));
        const char *value = strstr(text_string(&line), " value ");
        if (is_harmless(&(Text){.data = line.data,
                                .length = value ? (size_t)(value - line.data) : line.length}))
            ugi_execute(&dialogue, &line, false);
        bool is_refused = after_prefix(text_string(&reply), "info string error");
        require(!is_refused || before == book_key(&session.game, game_to_move(&session.game)));
        accepted &= !is_refused;
    }
    ugi_free(&dialogue);
    text_free(&line);
    text_free(&reply);
    session_free(&session);
    return accepted;
}

static bool converse(const char *bytes, size_t length, FILE *nboard_replies)
{
    Session session;
    Text line = {0}, reply = {0};
    bool accepted = true;
    require(session_start(&session, NULL) && searcher_set_table(&session.player.searcher, 1, NULL));
    session.host = (Host){.interrupts = always, .write = gather, .context = &reply};
    session.player.book.rules = session.game.rules; /* An empty book is quick to learn into. */
    session.player.limits.seconds = 0.001;
    NBoard nboard = {.session = &session, .replies = nboard_replies};
    for (const char *end = bytes + length; take_line(&bytes, end, &line);) {
        text_clear(&reply);
        if (nboard_replies)
            nboard_execute(&nboard, &line);
        else if (is_harmless(&line))
            gtp_execute(&session, &line, false);
        require(!reply.length || strstr(reply.data, "\n\n") == reply.data + reply.length - 2);
        accepted &= *text_string(&reply) != '?';
    }
    accepted &= session.game.turn_count > 0;
    text_free(&line);
    text_free(&reply);
    session_free(&session);
    return accepted;
}

static bool gtp(const char *bytes, size_t length, const char *path)
{
    (void)path;
    return converse(bytes, length, NULL);
}

static bool nboard(const char *bytes, size_t length, const char *path)
{
    FILE *replies = fopen(path, "wb");
    require(replies);
    bool accepted = converse(bytes, length, replies);
    fclose(replies);
    return accepted;
}

/* Whatever is read can be written, and its SGF reads back as the same game. */
static void rewrite(Record *record)
{
    for (int i = 0; format_at(i); i++) {
        const Format *format = format_at(i);
        Text text = {0};
        Record copy = {0};
        if (format_write(format, record, &text, NULL) &&
            (format == &sgf_format || format == format_named("pgn", NULL)))
            require(format->read(&text, &copy, NULL) &&
                    (record->game.rules->tally(record->game.position, BLACK) ==
                     copy.game.rules->tally(copy.game.position, BLACK)));
        record_free(&copy);
        text_free(&text);
    }
}

static bool records(const char *bytes, size_t length, const char *path)
{
    RecordReader reader;
    Record record = {0};
    Error error;
    bool accepted = true;
    save(bytes, length, path);
    require(records_open(&reader, path, (Reading){0}, NULL));
    for (RecordStatus status; (status = records_next(&reader, &record, &error)) != RECORD_END;) {
        accepted &= status == RECORD_READ;
        if (status == RECORD_READ)
            rewrite(&record);
    }
    record_free(&record);
    records_close(&reader);
    return accepted;
}

/* The checksum is made right, or no change would ever get past it. */
static void save_stored(const char *bytes, size_t length, const char *path)
{
    Text copy = {0};
    text_append(&copy, bytes, length);
    if (length >= STORED_HEADER_SIZE) {
        uint64_t sum = checksum(bytes + STORED_HEADER_SIZE, length - STORED_HEADER_SIZE);
        memcpy(copy.data + STORED_HEADER_SIZE - sizeof sum, &sum, sizeof sum);
    }
    save(copy.data, length, path);
    text_free(&copy);
}

static bool visit_all(void *context, const Game *game, const BookEntry *entry,
                      const BookEntry *parent)
{
    (void)parent;
    (void)game, (void)entry;
    return always(context);
}

static bool book(const char *bytes, size_t length, const char *path)
{
    Book loaded = {0};
    Game game = {0};
    save_stored(bytes, length, path);
    bool accepted = book_load(&loaded, module_for(rules_at(0)), path, NULL);
    require(!accepted || (game_start(&game, loaded.rules, &loaded.rules->usual, NULL) &&
                          book_negamax(&loaded, &game, NULL) &&
                          book_walk(&loaded, &game, 1, visit_all, NULL, NULL)));
    game_free(&game);
    book_free(&loaded);
    return accepted;
}

static bool import(const char *bytes, size_t length, const char *path)
{
    Game root = {0};
    Book imported = {.rules = rules_at(0)};
    save(bytes, length, path);
    require(game_start(&root, imported.rules, &imported.rules->usual, NULL));
    bool accepted = book_import(&imported, path, &(BookImport){.root = &root}, NULL);
    require(accepted ? book_walk(&imported, &root, 1, visit_all, NULL, NULL) : !imported.count);
    game_free(&root);
    book_free(&imported);
    return accepted;
}

static bool weights(const char *bytes, size_t length, const char *path)
{
    Player player;
    Game game = {0};
    Analysis analysis;
    save_stored(bytes, length, path);
    require(player_start(&player, 1, NULL) &&
            game_start(&game, rules_at(0), &rules_at(0)->usual, NULL));
    bool accepted = evaluation_load(&player.evaluation, rules_at(0), path, NULL);
    require(!accepted || player_search(&player, &game, BLACK, (Limits){.depth = 5}, (Listener){0},
                                       &analysis, NULL));
    game_free(&game);
    player_free(&player);
    return accepted;
}

static bool search_with(const SearchModule *module, const char *kind, const char *path)
{
    Player player;
    Game game = {0};
    Analysis analysis;
    const Rules *rules = module->rules;
    require(player_start(&player, 1, NULL) &&
            game_start(&game, rules, &(Setup){.width = 8, .height = 8}, NULL) &&
            (!rules->open_randomly || rules->open_randomly(&game, 1, NULL)));
    bool accepted = strcmp(kind, CONNECTION_KIND.name) == 0
                        ? load_connection_weights(
                              &player.searcher.options[rules_index(rules)].helper, path, NULL)
                        : evaluation_load(&player.evaluation, rules, path, NULL);
    for (int depth = 0; accepted && depth < 3; depth += 2)
        require(player_search(&player, &game, BLACK, (Limits){.depth = depth, .nodes = 10},
                              (Listener){0}, &analysis, NULL));
    game_free(&game);
    player_free(&player);
    return accepted;
}

/* Weights that are too large to mutate whole. The first byte picks a kind, and the rest is repeated
 * to fill it. */
static bool tables(const char *bytes, size_t length, const char *path)
{
    if (length < 2)
        return false;
    int choice = (unsigned char)bytes[0] % 5;
    const SearchModule *module = module_for(rules_at(choice > 0 && choice < 4));
    while (choice % 3 == 1 && module->next)
        module = module->next;
    const Evaluator *evaluator = module->evaluator;
    const StoredKind *kind = choice == 2 ? &CONNECTION_KIND : &evaluator->kind;
    const Architecture *architecture =
        choice != 2 && evaluator->scaling ? &evaluator->scaling->first : NULL;
    size_t size = choice == 2          ? sizeof(ConnectionWeights)
                  : evaluator->packing ? evaluator->packing->size
                                       : size_of_weights(evaluator, architecture);
    Text payload = {0};
    if (architecture)
        text_append(&payload, architecture, sizeof *architecture);
    while (payload.length < size && !payload.failed)
        text_append(&payload, bytes + 1, length - 1);
    require(!payload.failed && stored_write(path, kind, payload.data, size, NULL));
    text_free(&payload);
    return search_with(module, kind->name, path);
}

/* Each line's checksum is made right. */
static void save_state(const char *bytes, size_t length, const char *path)
{
    enum { SEAL = 17 };
    Text text = {0};
    for (size_t start = 0, at = 0; at < length; at++) {
        if (bytes[at] != '\n')
            continue;
        size_t kept = start && at - start > SEAL ? at - start - SEAL : at - start;
        text_append(&text, bytes + start, kept);
        text_printf(&text, kept < at - start ? "\t%016llx\n" : "\n",
                    (unsigned long long)checksum(bytes + start, kept));
        start = at + 1;
    }
    save(text_string(&text), text.length, path);
    text_free(&text);
}

static bool state(const char *bytes, size_t length, const char *path)
{
    Journal journal;
    Tournament tournament = {0};
    Record record = {0};
    save_state(bytes, length, path);
    bool accepted = journal_open(&journal, path, false, 0, &tournament, NULL);
    for (int number = 0; accepted && number < min_int(game_numbers(&tournament), 100); number++)
        if (tournament.outcomes[number].played)
            accepted = journal_read_record(&journal, &tournament.outcomes[number], &record, NULL);
    record_free(&record);
    journal_close(&journal);
    tournament_free(&tournament);
    return accepted;
}

/* The bytes stand in for another engine's output. */
static bool replies(const char *bytes, size_t length, const char *path)
{
    (void)path;
    bool accepted = false;
    for (int kind = 0; kind < 4; kind++) {
        EngineSpec spec = {.protocol = (Protocol)(kind % 3), .timeout = 1};
        Client client = {.spec = &spec, .gives_verdicts = kind == 3};
        client.child.buffered = length < PROCESS_BUFFER ? length : PROCESS_BUFFER;
        memcpy(client.child.buffer, bytes, client.child.buffered);
        Game game = {0};
        require(game_start(&game, rules_at(0), &rules_at(0)->usual, NULL));
        while (client_ask(&client, &game, game_to_move(&game), &(Clock){0}, 1, NULL))
            accepted |= game_play(&game, game_to_move(&game), text_string(&client.reply), NULL);
        client_stop(&client, false);
        game_free(&game);
    }
    return accepted;
}

FuzzTarget *find_fuzz_target(const char *name)
{
    static const struct {
        const char *name;
        FuzzTarget *run;
    } targets[] = {
        {"gtp", gtp},       {"nboard", nboard}, {"sgf", records},     {"ggf", records},
        {"wthor", records}, {"obf", records},   {"sav", records},     {"pgn", records},
        {"moves", records}, {"book", book},     {"import", import},   {"weights", weights},
        {"tables", tables}, {"state", state},   {"replies", replies}, {"ugi", ugi}};
    for (int i = 0; i < COUNT_OF(targets); i++)
        if (strcmp(name, targets[i].name) == 0)
            return targets[i].run;
    return NULL;
}
