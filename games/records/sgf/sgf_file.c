/* Cuts a file into trees, and decodes each as its CA says. That comes before any parsing, since a
 * letter of Shift JIS may end in the byte of '\' or ']'. */
#include <string.h>

#include "games/records/reader.h"
#include "games/records/sgf/sgf.h"
#include "support/parse.h"

enum { ROOT_LOOKAHEAD = 1 << 14, LONGEST_ENCODING = 40 };

static bool is_capital(char letter)
{
    return letter >= 'A' && letter <= 'Z';
}

/* What follows a '('. A tree that has lost its first semicolon is still a game, and must not be
 * passed over. */
static bool starts_tree(const char *text)
{
    text = skip_blanks(text);
    return *text == ';' || (is_capital(text[0]) && is_capital(text[1]) && text[2] == '[');
}

static int claim(const char *start, size_t length)
{
    for (size_t at = 0; at < length; at++)
        if (start[at] == '(' && starts_tree(start + at + 1))
            return CLAIM_TREES;
    return 0;
}

/* Whether a line that starts here opens a new record: then the one before it was cut short. A
 * record that is quoted in a comment has its brackets escaped. */
static bool opens_record(RecordReader *reader)
{
    size_t length;
    char ahead[48] = {0};
    const char *bytes = records_ahead(reader, sizeof ahead, &length);
    memcpy(ahead, bytes, length < sizeof ahead ? length : sizeof ahead - 1);
    const char *start = ahead + strspn(ahead, "0123456789 "), *bracket = strchr(start, ']');
    return (strncmp(start, "(;GM[", 5) == 0 || strncmp(start, "(;FF[", 5) == 0) && bracket &&
           bracket[-1] != '\\';
}

/* Follows a tree's brackets through UTF-8. */
typedef struct {
    long depth, nodes;
    bool in_value, is_escaped;
} Scan;

static void scan_letter(Scan *scan, char letter)
{
    if (!scan->in_value) {
        scan->depth += (letter == '(') - (letter == ')');
        scan->nodes += letter == ';';
    }
    scan->in_value = scan->in_value ? scan->is_escaped || letter != ']' : letter == '[';
    scan->is_escaped = scan->in_value && !scan->is_escaped && letter == '\\';
}

/* The value of the property `name` if that starts here, with blanks allowed round it; or NULL. */
static const char *value_at(const char *text, const char *name)
{
    const char *rest = is_capital(upper_case(text[-1])) ? NULL : after_prefix(text, name);
    return rest && *skip_blanks(rest) == '[' ? skip_blanks(skip_blanks(rest) + 1) : NULL;
}

/* Whether the bytes, read in this encoding, end between two properties of the root. */
static bool ends_in_root(const char *bytes, size_t length, const char *encoding)
{
    Text decoded = {0};
    Scan scan = {0};
    bool is_decoded = decode_text(encoding, bytes, length, &decoded, NULL);
    for (size_t at = 0; at < (is_decoded ? decoded.length : length) && scan.nodes <= 1; at++)
        scan_letter(&scan, (is_decoded ? decoded.data : bytes)[at]);
    text_free(&decoded);
    return scan.nodes == 1 && !scan.in_value;
}

/* CA of the tree that lies ahead, unless that is UTF-8. */
static void find_encoding(RecordReader *reader, char name[LONGEST_ENCODING + 1])
{
    size_t length;
    const char *root = records_ahead(reader, ROOT_LOOKAHEAD, &length);
    Scan scan = {0};
    bool is_ascii = true;
    *name = '\0';
    /* After a foreign letter, the root's end is known only once the encoding is. */
    for (size_t at = 1; at < length && at < ROOT_LOOKAHEAD && (!is_ascii || scan.nodes <= 1);
         at++) {
        scan_letter(&scan, root[at - 1]);
        is_ascii &= !(root[at] & 0x80) && root[at] != '\033';
        const char *value = upper_case(root[at]) == 'C' ? value_at(root + at, "CA") : NULL;
        size_t span = value ? strcspn(value, "] \\\r\n/") : 0;
        if (!value || value[span] == '\\')
            continue;
        snprintf(name, LONGEST_ENCODING + 1, "%.*s",
                 (int)(span < LONGEST_ENCODING ? span : LONGEST_ENCODING), value);
        bool is_utf8 = same_word(name, "UTF-8") || same_word(name, "UTF8");
        if (is_utf8 ||
            !(is_ascii ? scan.nodes == 1 && !scan.in_value : ends_in_root(root, at, name)))
            *name = '\0';
        if (is_utf8 || *name)
            return;
    }
}

/* Takes bytes up to the next place where a tree might end, as UTF-8. False at the end of the file.
 */
static bool take_piece(RecordReader *reader, Decoder *decoder, const char *encoding, Text *piece)
{
    size_t length, size = 0, used = 0;
    text_clear(piece);
    for (const char *bytes; !used; size++) {
        bytes = stream_ahead(&reader->stream, size + 1, &length);
        if (size >= length) {
            reader->stream.consumed += length;
            return false;
        }
        while (size + 1 < length && bytes[size] != ')' && bytes[size] != '\n')
            size++;
        used = size + 1;
        if (!decoder) {
            text_append(piece, bytes, used);
        } else if (!decoder_run(decoder, bytes, size + 1, &used, piece)) {
            if (!*reader->fault.text)
                fail_to_decode(encoding, bytes[used], &reader->fault);
            used++;
        }
    }
    reader->stream.consumed += used;
    return true;
}

static void keep_tree(RecordReader *reader)
{
    char encoding[LONGEST_ENCODING + 1] = "";
    if (!reader->stream.is_unicode)
        find_encoding(reader, encoding);
    Decoder *decoder = *encoding ? decoder_open(encoding, &reader->fault) : NULL;
    Text piece = {0};
    Scan scan = {0};
    for (bool goes_on = true; goes_on && take_piece(reader, decoder, encoding, &piece);) {
        bool was_escaped = false;
        for (size_t at = 0; at < piece.length; at++) {
            was_escaped = scan.is_escaped;
            scan_letter(&scan, piece.data[at]);
        }
        records_keep(reader, piece.data, piece.length);
        bool ends_row = piece.length && piece.data[piece.length - 1] == '\n' && !was_escaped;
        goes_on = scan.depth > 0 && !(ends_row && opens_record(reader));
    }
    reader->bytes.failed |= piece.failed;
    text_free(&piece);
    decoder_close(decoder);
}

static const Format *format_of_tree(const Text *tree)
{
    Scan scan = {0};
    const char *value = NULL;
    for (size_t at = 1; !value && at < tree->length && scan.nodes <= 1; at++) {
        scan_letter(&scan, tree->data[at - 1]);
        value = scan.in_value ? NULL : value_at(tree->data + at, "GM");
    }
    for (int i = 0; value && format_at(i); i++)
        if (format_at(i)->tree_game && after_prefix(value, format_at(i)->tree_game))
            return format_at(i);
    return &sgf_format;
}

static const Format *cut(RecordReader *reader)
{
    Stream *stream = &reader->stream;
    for (int letter; (letter = stream_peek(stream)) != EOF; stream_take(stream)) {
        size_t length;
        const char *ahead = letter == '(' ? records_ahead(reader, 256, &length) : "";
        if (letter == '(' && !*skip_blanks(ahead + 1))
            ahead = stream_ahead(stream, length + 1, &length);
        if (letter == '(' && starts_tree(ahead + 1)) {
            reader->start = stream_offset(stream);
            keep_tree(reader);
            reader->end = stream_offset(stream);
            return format_of_tree(&reader->bytes);
        }
        reader->has_other_text |= !is_blank((char)letter);
    }
    return NULL;
}

const Format sgf_format = {"sgf",      .holds = HOLDS_ALL, .claim = claim,
                           .cut = cut, .read = sgf_read,   .write = sgf_write};
