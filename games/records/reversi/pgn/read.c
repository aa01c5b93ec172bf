/* Reads PGN's moves, with their comments and variations. */
#include <stdlib.h>
#include <string.h>

#include "games/records/reversi/pgn/pgn.h"
#include "games/records/sgf/sgf_syntax.h"
#include "games/reversi/reversi.h"
#include "support/parse.h"

typedef struct {
    ReversiPosition position;
    int written, made; /* The moves so far, without and with the passes that were left out. */
} Standing;

typedef struct {
    int node;
    Standing now, before; /* After that node, and at its parent. */
    bool is_fresh;        /* A variation that has no node of its own yet. */
    bool has_pass; /* One that follows the node. It gets a node only if something is said of it. */
} Line;

typedef struct {
    Record *record;
    GameTree *tree;
    Line line, *outer;
    size_t depth, capacity;
    Text early_comment; /* What came before a variation's first move. */
    Text spelt;
    bool has_ended;
    bool
        lacks_move; /* The last word was a number with no full stop, which may be a garbled move. */
    const char *seen; /* The name of the property that a command has last set in this comment. */
} Movetext;

static int start_node(Movetext *text)
{
    Line *line = &text->line;
    bool starts_row = line->now.made % 10 == 0;
    line->node = tree_add_child(text->tree, line->node);
    if (line->node)
        text->tree->nodes[line->node].starts_row = starts_row;
    line->is_fresh = line->has_pass = false;
    return line->node;
}

static void add_move(Movetext *text, Colour colour, const char *value)
{
    int node = start_node(text);
    tree_add(text->tree, node, colour == BLACK ? "B" : "W", value);
    if (text->early_comment.length)
        tree_add_line(text->tree, node, "C", text->early_comment.data);
    text_clear(&text->early_comment);
}

/* The node that a comment or a mark is about. */
static int node_in_hand(Movetext *text)
{
    if (text->line.has_pass)
        add_move(text, opponent(text->line.now.position.to_move), "");
    return text->line.node;
}

static bool play(Movetext *text, const char *word, Error *error)
{
    Line *line = &text->line;
    ReversiPosition *position = &line->now.position;
    bool passes = special_move(word) == MOVE_PASS;
    if (passes && reversi_rules.is_over(position))
        return true;
    Colour colour = passes ? position->to_move : reversi_next_mover(position);
    bool skips_pass = colour != position->to_move;
    int move;
    if (!line->has_pass)
        line->before = line->now;
    text_clear(&text->spelt);
    if (!reversi_rules.play(position, colour, word, &move, &text->spelt, error))
        return FAIL_WITHIN(error, "%smove %d (%s %.20s)", text->depth ? "in a variation: " : "",
                           line->now.written + 1, colour_name(colour), word);
    line->now.written++;
    if (!passes)
        add_move(text, colour,
                 move < 0 ? "resign" : (char[]){(char)('a' + move % 8), (char)('a' + move / 8), 0});
    line->now.made += 1 + skips_pass;
    line->has_pass = passes;
    return true;
}

static bool add_glyph(Movetext *text, const char *mark, Error *error)
{
    long number = *mark == '$' ? strtol(mark + 1, NULL, 10) : 0;
    for (int i = 0; i < COUNT_OF(PGN_GLYPHS); i++) {
        if (number == i + 1 || strcmp(mark, PGN_GLYPHS[i].mark) == 0) {
            tree_add(text->tree, node_in_hand(text), PGN_GLYPHS[i].property, PGN_GLYPHS[i].value);
            return true;
        }
    }
    if (mark[strspn(mark, strchr(mark, '$') ? "!?$0123456789" : "!?")] ||
        (*mark == '$' && !is_digit(mark[1])))
        return FAIL(error, "after move %d: '%.20s' is no move", text->line.now.written, mark);
    tree_add(text->tree, node_in_hand(text), "XN", mark + (*mark == '$'));
    return true;
}

/* Programs count moves or pairs, with or without the passes that they leave out. Any other number
 * shows that a move before it is missing. */
static bool check_number(const Movetext *text, long number, Error *error)
{
    const Standing *now = &text->line.now;
    bool must_pass = reversi_next_mover(&now->position) != now->position.to_move;
    bool fits = text->depth || text->record->game.setup.start[0] ||
                number == (now->made + must_pass) / 2 + 1;
    for (int count = now->written; count <= now->made + must_pass; count++)
        fits |= number == count / 2 + 1 || number == count + 1;
    return fits ||
           FAIL(error, "after move %d: the number %ld does not follow from the moves before it",
                now->written, number);
}

static bool read_end_mark(Movetext *text, const Text *result, Error *error)
{
    Result stated = read_result(record_get(text->record, "RE")),
           ending = read_result(text_string(result));
    if (stated.is_known && ending.is_known &&
        (stated.sign != ending.sign ||
         (stated.has_margin && ending.has_margin && stated.black_lead != ending.black_lead)))
        return FAIL(error,
                    "the result after the moves is not that of the Result tag: it may be cut off");
    if (!stated.is_known ? !*record_get(text->record, "RE")
                         : !stated.has_margin && !stated.reason && ending.has_margin)
        tree_set(text->tree, 0, "RE", text_string(result));
    return text->has_ended = true;
}

static bool read_word(Movetext *text, char *word, Error *error)
{
    size_t digits = strspn(word, "0123456789");
    if ((text->lacks_move && (digits || *word == '*')) || !word[strspn(word, "?")])
        return FAIL(error, "after move %d: a move is missing or garbled at '%.20s'",
                    text->line.now.written, word);
    text->lacks_move = !word[digits];
    if ((digits ? word[digits] != '.' : *word == '*' || *word & 0x80) &&
        pgn_read_result(word, &text->spelt))
        return text->depth || read_end_mark(text, &text->spelt, error);
    if (text->has_ended)
        return FAIL(error, "'%.20s' follows the result: each game needs tags of its own", word);
    if (digits && !check_number(text, strtol(word, NULL, 10), error))
        return false;
    char *move = word + digits + strspn(word + digits, "."), *mark = move + strcspn(move, "!?$"),
         first = *mark;
    *mark = '\0';
    bool is_named = mark - move > 2 && special_move(move) != MOVE_NONE;
    if (is_named && !play(text, move, error))
        return false;
    for (; !is_named && *move; move += strnlen(move, 2)) {
        char pair[3] = {move[0], move[1]};
        bool passes = !is_digit(pair[1]) &&
                      (same_word(pair, "pa") || same_word(pair, "ps") || !pair[strspn(pair, "-")]);
        if (!play(text, passes ? "pass" : pair, error))
            return false;
    }
    *mark = first;
    return !first || add_glyph(text, mark, error);
}

static void add_unescaped(const char *text, size_t length, Text *out)
{
    for (size_t at = 0; at < length; at++) {
        char digits[3] = {(char)(text[at] == '%' && at + 2 < length ? text[at + 1] : 0),
                          (char)(at + 2 < length ? text[at + 2] : 0)};
        long byte = strspn(digits, "0123456789ABCDEF") == 2 ? strtol(digits, NULL, 16) : 0;
        bool is_escape = byte > 0 && byte < 0x80;
        text_add_char(out, (char)(is_escape ? byte : text[at]));
        at += is_escape ? 2 : 0;
    }
}

/* The rest of "[%sgf NAME value]". At the root it overrules the tag that could not hold it. */
static void read_property(Movetext *text, const char *rest, size_t length)
{
    size_t letters = strspn(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    int node = node_in_hand(text);
    Text name = {0}, value = {0};
    text_append(&name, rest, letters);
    if (letters < length)
        add_unescaped(rest + letters + 1, length - letters - 1, &value);
    bool is_again = text->seen && strncmp(text->seen, rest, letters + 1) == 0;
    for (int i = 0; !node && !is_again && i < COUNT_OF(PGN_TAGS); i++)
        if (strcmp(text_string(&name), PGN_TAGS[i].property) == 0)
            tree_set(text->tree, 0, PGN_TAGS[i].property, "");
    bool is_header =
        !node && (strcmp(text_string(&name), "GM") == 0 || strcmp(text_string(&name), "SZ") == 0);
    if (letters && !is_header)
        tree_add(text->tree, node, text_string(&name), text_string(&value));
    text->seen = rest;
    text_free(&name);
    text_free(&value);
}

static void read_comment(Movetext *text, const char *at, const char *end)
{
    Text words = {0};
    text->seen = NULL;
    while (at < end) {
        const char *close = *at == '[' && at[1] == '%' ? memchr(at, ']', (size_t)(end - at)) : NULL,
                   *rest;
        if (close && (rest = after_prefix(at, "[%sgf "))) {
            read_property(text, rest, (size_t)(close - rest));
        } else if (close && after_prefix(at, "[%node]")) {
            text->line.before = text->line.now;
            start_node(text);
        } else if (close && after_prefix(at, "[%x ") && close - at == 6) {
            add_unescaped((char[]){'%', at[4], at[5]}, 3, &words);
        } else {
            text_add_char(&words, *(close = at));
        }
        at = close + 1;
    }
    if (text->line.is_fresh && !text->line.has_pass) {
        text_separate(&text->early_comment, '\n');
        text_add(&text->early_comment, text_string(&words));
    } else {
        tree_add_line(text->tree, node_in_hand(text), "C", text_string(&words));
    }
    text->tree->failed |= words.failed;
    text_free(&words);
}

/* A variation stands for the last node. */
static bool open_variation(Movetext *text, Error *error)
{
    int node = node_in_hand(text);
    if (!node || text->line.is_fresh)
        return FAIL(error, "a variation comes before any move");
    if (text->depth == MAX_NESTING)
        return FAIL(error, "variations are nested more than %d deep", MAX_NESTING);
    if (!array_reserve(&text->outer, &text->capacity, text->depth + 1, sizeof(Line)))
        return FAIL_MEMORY(error);
    text->outer[text->depth++] = text->line;
    text->line = (Line){text->tree->nodes[node].parent, text->line.before, .is_fresh = true};
    return true;
}

static bool close_variation(Movetext *text, Error *error)
{
    if (!text->depth)
        return FAIL(error, "unexpected ')' after move %d", text->line.now.written);
    text->line = text->outer[--text->depth];
    /* Brackets with no move in them are a remark. */
    if (text->early_comment.length)
        tree_add_line(text->tree, text->line.node, "C", text->early_comment.data);
    text_clear(&text->early_comment);
    return true;
}

/* Moves past a comment, a variation's bracket, or a word. */
static bool read_token(const char **cursor, Movetext *text, Error *error)
{
    const char *at = *cursor;
    if (*at == '{' || *at == ';') {
        const char *end = at + strcspn(at, *at == '{' ? "}" : "\n");
        if (*at == '{' && !*end)
            return FAIL(error, "truncated: a comment has no closing '}'");
        read_comment(text, *at == '{' ? at + 1 : at + 1 + strspn(at + 1, " "), end);
        *cursor = end + (*end != '\0');
        return true;
    }
    if (*at == '(' || *at == ')') {
        ++*cursor;
        return *at == '(' ? open_variation(text, error) : close_variation(text, error);
    }
    char word[192]; /* A whole game may be run together. */
    size_t length = strcspn(at, " \t\r\n\v\f{(;)");
    if (length >= sizeof word)
        return FAIL(error, "after move %d: '%.20s...' is no move", text->line.now.written, at);
    *cursor += length;
    memcpy(word, at, length);
    word[length] = '\0';
    return read_word(text, word, error);
}

static void settle_result(Record *record, bool has_ended)
{
    Result stated = read_result(record_get(record, "RE"));
    bool is_over = game_is_over(&record->game);
    /* "1-0" says less than a finished game does. */
    if (is_over && !stated.has_margin && !stated.reason &&
        stated.sign * game_margin(&record->game) > 0)
        tree_set(&record->tree, 0, "RE", "");
    if (has_ended || is_over || !stated.is_known)
        return;
    text_printf(&record->warning,
                "cut off: it states a result, but its moves stop with no end mark");
}

bool pgn_read(const Text *bytes, Record *record, Error *error)
{
    const char *at = skip_blanks(text_string(bytes));
    bool read = game_start(&record->game, &reversi_rules, &reversi_rules.usual, error);
    while (read && pgn_tag_at(at))
        read = pgn_read_tag(&at, record, error);
    if (read && *at == '[')
        return FAIL(error, "truncated or garbled: '%.*s' is no tag",
                    min_int((int)strcspn(at, "\n"), 30), at);
    Movetext text = {.record = record, .tree = &record->tree};
    if (read)
        text.line.now.position = *(const ReversiPosition *)record->game.position;
    for (; read && *at; at = skip_blanks(at))
        read = read_token(&at, &text, error) && (!record->tree.failed || FAIL_MEMORY(error));
    read = read && (!text.depth || FAIL(error, "truncated: a variation has no closing ')'")) &&
           record_refresh(record, error);
    if (read)
        settle_result(record, text.has_ended);
    free(text.outer);
    text_free(&text.early_comment);
    text_free(&text.spelt);
    return read;
}
