/* Writes PGN. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "games/records/reversi/pgn/pgn.h"
#include "games/reversi/reversi.h"
#include "support/parse.h"

enum { MOVES_A_LINE = 12 };

typedef struct {
    const GameTree *tree;
    Text *out;
    Text spelt;
    unsigned whole_tags; /* By PGN_TAGS: those that hold all that their property does. */
} Writer;

static void write_tag(const char *name, size_t length, const char *value, Text *out)
{
    text_add_char(out, '[');
    text_append(out, name, length);
    text_add(out, " \"");
    for (const char *at = value; *at; at++) {
        text_add(out, *at == '"' || *at == '\\' ? "\\" : "");
        text_add_char(out, (char)((unsigned char)*at < ' ' ? ' ' : *at));
    }
    text_add(out, "\"]\n");
}

static void write_fen(const Setup *setup, Text *out)
{
    text_add(out, "[FEN \"");
    for (int i = 0, empties = 0; i < 64; i++) {
        char letter = setup->start[i ^ 56];
        empties += letter == '-';
        if (empties && (letter != '-' || i % 8 == 7))
            text_printf(out, "%d", empties);
        empties = letter != '-' || i % 8 == 7 ? 0 : empties;
        text_add(out, letter == 'X' ? "p" : letter == 'O' ? "P" : "");
        text_add(out, i % 8 == 7 && i < 63 ? "/" : "");
    }
    text_printf(out, " %c - - 0 1\"]\n", "bw"[reversi_first_mover(setup)]);
}

static void spell_result(const Record *record, Text *out)
{
    Result result = record_result(record);
    if (result.has_margin && fabs(result.black_lead) <= 64 && fmod(result.black_lead, 2) == 0 &&
        (result.black_lead != 0 || !result.sign))
        text_printf(out, "%d-%d", 32 + (int)result.black_lead / 2, 32 - (int)result.black_lead / 2);
    else
        text_add(out, !result.is_known ? "*" : result.sign > 0 ? "1-0" : "0-1");
}

static bool has_controls(const char *text)
{
    while ((unsigned char)*text >= ' ')
        text++;
    return *text;
}

/* Whether XT[Tag:value] can be written as that tag. */
static size_t foreign_tag(const GameTree *tree, int node, const Property *property)
{
    const char *value = property_value(tree, property);
    size_t length =
        strspn(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
    bool is_read = after_prefix(value, "FEN:") || after_prefix(value, "Variant:");
    for (int i = 0; i < COUNT_OF(PGN_TAGS); i++)
        is_read |= after_prefix(value, PGN_TAGS[i].tag) == value + length;
    return !node && strcmp(property_name(tree, property), "XT") == 0 && value[length] == ':' &&
                   length < 32 && !is_read && !has_controls(value)
               ? length
               : 0;
}

static void write_tags(const Record *record, Writer *writer)
{
    const GameTree *tree = writer->tree;
    Text value = {0}, back = {0};
    for (int i = 0; i < COUNT_OF(PGN_TAGS); i++) {
        const char *name = PGN_TAGS[i].property, *held = record_get(record, name);
        if (!*held && !strstr("EV DT PB PW RE", name))
            continue;
        text_clear(&value);
        text_clear(&back);
        if (strcmp(name, "RE") == 0)
            spell_result(record, &value);
        else
            text_add(&value, *held ? held : *name == 'D' ? "????.??.??" : "?");
        for (char *dash = value.data; *name == 'D' && dash && (dash = strchr(dash, '-'));)
            *dash = '.';
        bool is_read_back = pgn_tag_as_property(name, text_string(&value), &back);
        write_tag(PGN_TAGS[i].tag, strlen(PGN_TAGS[i].tag),
                  is_read_back ? text_string(&value) : "????.??.??", writer->out);
        const Property *next = *held ? next_property(tree, find_property(tree, 0, name)) : NULL;
        if (is_read_back && strcmp(text_string(&back), held) == 0 && *held && !has_controls(held) &&
            !(next && next->continues))
            writer->whole_tags |= 1U << i;
    }
    for (const Property *each = first_property(tree, 0); each; each = next_property(tree, each)) {
        size_t length = foreign_tag(tree, 0, each);
        if (length)
            write_tag(property_value(tree, each), length, property_value(tree, each) + length + 1,
                      writer->out);
    }
    if (record->game.setup.start[0])
        write_fen(&record->game.setup, writer->out);
    writer->out->failed |= value.failed || back.failed;
    text_free(&value);
    text_free(&back);
}

static void write_words(const char *text, Text *out)
{
    for (; *text; text++) {
        bool is_command = after_prefix(text, "[%sgf ") || after_prefix(text, "[%node]") ||
                          after_prefix(text, "[%x ");
        if (is_command || *text == '}' || (unsigned char)*text < ' ')
            text_printf(out, "[%%x %02X]", *text);
        else
            text_add_char(out, *text);
    }
}

static void write_command(const char *name, const char *value, Text *out)
{
    text_printf(out, "[%%sgf %s ", name);
    for (; *value; value++)
        text_printf(out, strchr("]}%", *value) || (unsigned char)*value < ' ' ? "%%%02X" : "%c",
                    *value);
    text_add_char(out, ']');
}

static int glyph_of(const GameTree *tree, const Property *property)
{
    for (int i = 0; i < COUNT_OF(PGN_GLYPHS); i++)
        if (strcmp(property_name(tree, property), PGN_GLYPHS[i].property) == 0 &&
            strcmp(property_value(tree, property), PGN_GLYPHS[i].value) == 0)
            return i + 1;
    return 0;
}

static bool is_in_tags(const Writer *writer, const Property *property)
{
    const GameTree *tree = writer->tree;
    for (int i = 0; i < COUNT_OF(PGN_TAGS); i++)
        if (writer->whole_tags >> i & 1 && property == find_property(tree, 0, PGN_TAGS[i].property))
            return true;
    return foreign_tag(tree, 0, property) ||
           property_is_among(tree, property, " FF GM CA AP SZ AB AW AE PL ");
}

/* All that the node has but its `move`, which is NULL if that could not be written as one. */
static void write_remarks(Writer *writer, int node, const Property *move, bool needs_comment)
{
    const GameTree *tree = writer->tree;
    const Property *comment = find_property(tree, node, "C"),
                   *next = comment ? next_property(tree, comment) : NULL;
    Text *out = writer->out;
    comment =
        comment && *property_value(tree, comment) && !(next && next->continues) ? comment : NULL;
    for (const Property *each = first_property(tree, node); move && each;
         each = next_property(tree, each))
        if (glyph_of(tree, each))
            text_printf(out, "$%d ", glyph_of(tree, each));
    size_t start = out->length;
    text_add(out, node && !move ? "{[%node]" : "{");
    for (const Property *each = first_property(tree, node); each; each = next_property(tree, each))
        if (each != move && each != comment && !(move && glyph_of(tree, each)) &&
            (node || !is_in_tags(writer, each)))
            write_command(property_name(tree, each), property_value(tree, each), out);
    write_words(comment ? property_value(tree, comment) : "", out);
    if (out->length > start + 1 || needs_comment)
        text_add(out, "} ");
    else
        text_truncate(out, start);
}

typedef struct {
    ReversiPosition position;
    int ply;
    bool needs_number; /* Even for the second move of a pair. */
    bool is_lost;      /* A move could not be made, so the position is unknown. */
} Standing;

static void write_word(Writer *writer, Standing *standing, const char *word)
{
    Text *out = writer->out;
    if (standing->ply && standing->ply % MOVES_A_LINE == 0 && !out->failed &&
        out->data[out->length - 1] == ' ')
        out->data[out->length - 1] = '\n';
    if (standing->ply % 2 == 0 || standing->needs_number)
        text_printf(out, standing->ply % 2 ? "%d... " : "%d. ", standing->ply / 2 + 1);
    text_add(out, word);
    text_add_char(out, ' ');
    standing->ply++;
    standing->needs_number = false;
}

static void write_node(Writer *writer, int node, Standing *standing)
{
    const GameTree *tree = writer->tree;
    const Property *move = find_move(tree, node);
    const char *value = move ? property_value(tree, move) : "";
    int column, row, made;
    bool passes = move && sgf_is_pass(value, &reversi_rules.usual);
    bool is_point = move && !passes && strlen(value) == 2 &&
                    sgf_read_point(value, &reversi_rules.usual, &column, &row, NULL);
    char square[3] = {(char)(is_point ? 'a' + column : 0), (char)(is_point ? '1' + row : 0)};
    bool skips_pass = move && colour_of_move(tree, move) != standing->position.to_move;
    text_clear(&writer->spelt);
    if (standing->is_lost ||
        !(is_point || (passes && !skips_pass && !reversi_rules.is_over(&standing->position))) ||
        !reversi_rules.play(&standing->position, colour_of_move(tree, move),
                            passes ? "pass" : square, &made, &writer->spelt, NULL)) {
        standing->is_lost |= move != NULL;
        /* A resignation is told by the result. */
        if (!(move && !tree->nodes[node].is_read && !move->next && sgf_is_ending(value) &&
              tree_is_main_line(tree, node) && !tree->nodes[node].next_sibling))
            write_remarks(writer, node, NULL, true);
        return;
    }
    if (skips_pass)
        write_word(writer, standing, "pass");
    write_word(writer, standing, passes ? "pass" : square);
    /* A pass with no comment at all gets no node when it is read. */
    if (passes || tree->nodes[node].first_property != tree->nodes[node].last_property)
        write_remarks(writer, node, move, passes);
}

/* Writes the line that starts with this node. Only the first of siblings writes the others. */
static void write_line(Writer *writer, int node, Standing standing, bool has_siblings)
{
    const GameTree *tree = writer->tree;
    for (; node; node = tree->nodes[node].first_child, has_siblings = true) {
        Standing before = standing;
        before.needs_number = true;
        write_node(writer, node, &standing);
        for (int other = has_siblings ? tree->nodes[node].next_sibling : 0; other;
             other = tree->nodes[other].next_sibling) {
            text_add_char(writer->out, '(');
            write_line(writer, other, before, false);
            text_truncate(writer->out, writer->out->length - 1);
            text_add(writer->out, ") ");
            standing.needs_number = true;
        }
    }
}

bool pgn_write(Record *record, Text *out, Error *error)
{
    if (has_origin_in(record, &pgn_format) && !record->warning.length) {
        size_t length = record->origin.length;
        while (length && is_blank(record->origin.data[length - 1]))
            length--;
        text_append(out, record->origin.data, length);
        text_add(out, "\n\n");
        return !out->failed || FAIL_MEMORY(error);
    }
    if (!extend_line(&record->tree, &record->game, &record->path, false, error))
        return false;
    Writer writer = {&record->tree, out, {0}, 0};
    Standing start = {0};
    reversi_rules.start(&start.position, &record->game.setup, NULL);
    write_tags(record, &writer);
    text_add_char(out, '\n');
    write_remarks(&writer, 0, NULL, false);
    write_line(&writer, tree_node(&record->tree, 0)->first_child, start, true);
    spell_result(record, out);
    text_add(out, "\n\n");
    text_free(&writer.spelt);
    return !out->failed || FAIL_MEMORY(error);
}
