/* SGF to SGF: the record's own text is copied, with its variations and whatever cordon does not
 * know. Only the encoding, a missing result, odd spellings of points and the notes' remarks are
 * edited. */
#include <string.h>

#include "games/records/sgf.h"

typedef struct {
    const Record *record;
    Text *out;
    const char *copied; /* The origin has been written up to here. */
    const char *node_end;
    int node, next_turn, turn; /* `turn` is that of the node's remark, or -1. */
    bool has_encoding, has_result, has_score, has_remark;
} Rewriter;

static void copy_to(Rewriter *rewriter, const char *end)
{
    text_add_utf8(rewriter->out, rewriter->copied, (size_t)(end - rewriter->copied));
    rewriter->copied = end;
}

static void replace_value(Rewriter *rewriter, const Property *property, const char *value)
{
    copy_to(rewriter, property->start);
    text_add(rewriter->out, value);
    rewriter->copied = property->end;
}

/* Adds what the node turned out to lack. */
static void finish_node(Rewriter *rewriter)
{
    Text *out = rewriter->out, result = {0};
    if (!rewriter->node_end)
        return;
    copy_to(rewriter, rewriter->node_end);
    if (rewriter->node == 0 && !rewriter->has_encoding)
        text_add(out, "CA[UTF-8]");
    if (rewriter->node == 0 && !rewriter->has_result &&
        (!rewriter->record->result.length || !strstr(rewriter->record->origin.data, "RE[")))
        record_add_result(rewriter->record, &result);
    write_property(out, "RE", text_string(&result));
    text_free(&result);
    if (rewriter->turn >= 0 && !rewriter->has_score)
        sgf_write_score(rewriter->record, rewriter->turn, out);
    if (rewriter->turn >= 0 && !rewriter->has_remark)
        write_property(out, "C",
                       text_string(&record_find_note(rewriter->record, rewriter->turn)->remark));
}

static void start_node(Rewriter *rewriter, int node)
{
    const Record *record = rewriter->record;
    finish_node(rewriter);
    while ((size_t)rewriter->next_turn < record->note_count &&
           record->notes[rewriter->next_turn].node <= node)
        rewriter->next_turn++;
    const Note *note = record_find_note(record, rewriter->next_turn);
    rewriter->turn = note->node == node + 1 && note->remark.length ? rewriter->next_turn : -1;
    rewriter->node = node;
    rewriter->has_score = rewriter->has_remark = false;
}

static void edit_note(Rewriter *rewriter, const Property *property)
{
    Text edit = {0};
    if (property_is(property, "V") && !rewriter->has_score) {
        sgf_write_score(rewriter->record, rewriter->turn, &edit);
        text_truncate(&edit, edit.length - 1);
        replace_value(rewriter, property, edit.length > 2 ? edit.data + 2 : "");
        rewriter->has_score = true;
    } else if (property_is(property, "C") && !rewriter->has_remark) {
        copy_to(rewriter, property->end);
        text_add(rewriter->out, property->value.length ? "\n" : "");
        write_escaped(rewriter->out,
                      record_find_note(rewriter->record, rewriter->turn)->remark.data);
        rewriter->has_remark = true;
    }
    text_free(&edit);
}

static void edit_value(Rewriter *rewriter, Property *property, bool is_main_line)
{
    const SgfDialect *dialect = rewriter->record->game.rules->sgf;
    if (dialect->respell && (property_is_move(property) || property_is_set_up(property)) &&
        property->end - property->start == 2) {
        char word[3] = {property->start[0], property->start[1]};
        dialect->respell(word);
        if (memcmp(word, property->start, 2) != 0)
            replace_value(rewriter, property, word);
    }
    if (is_main_line && property->node == 0 && property_is(property, "CA")) {
        replace_value(rewriter, property, "UTF-8");
        rewriter->has_encoding = true;
    }
    rewriter->has_result |= property_is(property, "RE");
    if (rewriter->turn >= 0)
        edit_note(rewriter, property);
    rewriter->node_end = property->end + 1;
}

bool sgf_rewrite(const Record *record, Text *out, Error *error)
{
    Rewriter rewriter = {record, out, record->origin.data, .node = -1, .turn = -1};
    PropertyReader reader = properties_open(&record->origin);
    reader.wants_variations = true;
    PropertyStatus status;
    while ((status = properties_next(&reader, error)) == PROPERTY_READ) {
        if (reader.property.node != rewriter.node)
            start_node(&rewriter, reader.property.node);
        edit_value(&rewriter, &reader.property, !reader.past_main_line);
    }
    properties_close(&reader);
    finish_node(&rewriter);
    copy_to(&rewriter, record->origin.data + record->origin.length);
    text_add_char(out, '\n');
    return status == PROPERTY_END && (!out->failed || FAIL_MEMORY(error));
}
