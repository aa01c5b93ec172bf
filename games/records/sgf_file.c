/* Cuts a file into trees, and decodes each as its CA says. That comes before any parsing, since a
 * letter of Shift JIS may end in the byte of '\' or ']'. */
#include <string.h>

#include "games/records/reader.h"
#include "games/records/sgf.h"
#include "support/parse.h"

enum { ROOT_LOOKAHEAD = 1 << 14 };

static int claim(const char *start, size_t length)
{
    for (size_t at = 0, open = 0; at < length; at++) {
        if (open && start[at] == ';')
            return CLAIM_TREES;
        open = start[at] == '(' || (open && is_blank(start[at]));
    }
    return 0;
}

/* Whether a line that starts here opens a new record: then the one before it was cut short. A
 * record that is quoted in a comment has its brackets escaped. */
static bool opens_record(Stream *stream)
{
    size_t length;
    char ahead[48] = {0};
    const char *bytes = stream_ahead(stream, sizeof ahead, &length);
    memcpy(ahead, bytes, length < sizeof ahead ? length : sizeof ahead - 1);
    const char *start = ahead + strspn(ahead, "0123456789 "), *bracket = strchr(start, ']');
    return (strncmp(start, "(;GM[", 5) == 0 || strncmp(start, "(;FF[", 5) == 0) && bracket &&
           bracket[-1] != '\\';
}

/* CA of the root node that lies ahead, if it has one. */
static void find_encoding(Stream *stream, char *name, size_t size)
{
    size_t length;
    const char *root = stream_ahead(stream, ROOT_LOOKAHEAD, &length);
    bool in_value = false;
    *name = '\0';
    for (size_t at = 1; at + 3 < length && at < ROOT_LOOKAHEAD; at++) {
        char before = upper_case(root[at - 1]);
        if ((before < 'A' || before > 'Z') && upper_case(root[at]) == 'C' &&
            upper_case(root[at + 1]) == 'A' && root[at + 2] == '[') {
            const char *value = skip_blanks(root + at + 3);
            size_t span = strcspn(value, "] \\\r\n/");
            if (value[span] != '\\') {
                snprintf(name, size, "%.*s", (int)(span < size ? span : size), value);
                return;
            }
        }
        if (!in_value && strchr(";()", root[at]))
            return;
        in_value = in_value ? root[at] != ']' || root[at - 1] == '\\' : root[at] == '[';
    }
}

typedef struct {
    char encoding[41];
    Decoder *decoder; /* Opened at the first letter that needs it. */
} Charset;

static void keep_foreign_letter(RecordReader *reader, Charset *charset)
{
    size_t length, used = 0;
    const char *bytes = stream_ahead(&reader->stream, 4, &length);
    Text letter = {0};
    if (!charset->decoder && !*reader->fault.text)
        charset->decoder = decoder_open(charset->encoding, &reader->fault);
    for (size_t size = 1; charset->decoder && !used && size <= length && size <= 4; size++)
        decoder_run(charset->decoder, bytes, size, &used, &letter);
    if (!used && !*reader->fault.text)
        error_set(&reader->fault, "byte 0x%02X is no letter in %s", (unsigned char)*bytes,
                  charset->encoding);
    records_keep(reader, letter.data, letter.length);
    reader->stream.consumed += used ? used : 1;
    text_free(&letter);
}

static void keep_tree(RecordReader *reader)
{
    Stream *stream = &reader->stream;
    Charset charset = {0};
    if (!stream->has_mark)
        find_encoding(stream, charset.encoding, sizeof charset.encoding);
    bool is_foreign = *charset.encoding && !same_word(charset.encoding, "UTF-8") &&
                      !same_word(charset.encoding, "UTF8");
    bool in_value = false, escaped = false;
    records_keep(reader, "(", 1);
    for (long depth = 1; depth && stream_peek(stream) != EOF;) {
        if (is_foreign && stream_peek(stream) >= 0x80) {
            keep_foreign_letter(reader, &charset);
            escaped = false;
            continue;
        }
        char letter = (char)stream_take(stream);
        records_keep(reader, &letter, 1);
        if (letter == '\n' && !escaped && opens_record(stream))
            break;
        depth += in_value ? 0 : (letter == '(') - (letter == ')');
        in_value = in_value ? escaped || letter != ']' : letter == '[';
        escaped = in_value && !escaped && letter == '\\';
    }
    decoder_close(charset.decoder);
}

static const Format *format_of_tree(const Text *tree)
{
    const Format *found = &sgf_format;
    PropertyReader properties = properties_open(tree);
    bool is_named = false;
    while (!is_named && properties_next(&properties, NULL) == PROPERTY_READ &&
           !properties.property.node)
        is_named = property_is(&properties.property, "GM");
    for (int i = 0; is_named && format_at(i); i++)
        if (format_at(i)->tree_game &&
            same_word(property_word(&properties.property), format_at(i)->tree_game))
            found = format_at(i);
    properties_close(&properties);
    return found;
}

static const Format *cut(RecordReader *reader)
{
    Stream *stream = &reader->stream;
    int letter;
    do {
        while ((letter = stream_take(stream)) != '(' && letter != EOF)
            ;
        while (is_blank((char)stream_peek(stream)))
            stream_take(stream);
        /* A tree that has lost its first semicolon is still a game, and must not be passed over. */
        size_t length;
        const char *ahead = stream_ahead(stream, 3, &length);
        if (letter != EOF && (strncmp(ahead, "GM[", 3) == 0 || strncmp(ahead, "FF[", 3) == 0))
            error_set(&reader->fault, "its first node has no ';'");
    } while (letter != EOF && stream_peek(stream) != ';' && !*reader->fault.text);
    if (letter == EOF)
        return NULL;
    keep_tree(reader);
    return format_of_tree(&reader->bytes);
}

const Format sgf_format = {"sgf", .claim = claim, .cut = cut, .read = sgf_read, .write = sgf_write};
