/* A review as one self-contained page: review.html, with its style, its scripts and the review put
 * in. */
#include <string.h>

#include "engine/review/writers.h"

EMBED(review_page, "engine/web/review.html");
EMBED(review_style, "engine/web/style.css");
EMBED(board_script, "engine/web/board.js");
EMBED(verdict_script, "engine/web/verdicts.js");
EMBED(review_script, "engine/web/review.js");

/* The modules become one plain script. Each import and export starts a line, and an import fills
 * it. */
static void add_module(const unsigned char *source, Text *out)
{
    for (const char *line = (const char *)source; *line;) {
        size_t length = strcspn(line, "\n"), skipped = strncmp(line, "import ", 7) == 0   ? length
                                                       : strncmp(line, "export ", 7) == 0 ? 7
                                                                                          : 0;
        text_append(out, line + skipped, length - skipped);
        text_add_char(out, '\n');
        line += length + (line[length] != '\0');
    }
}

/* Copies the page up to a mark, and returns what follows that. */
static const char *copy_to(const char *page, const char *mark, Text *out)
{
    const char *found = strstr(page, mark);
    text_append(out, page, (size_t)(found - page));
    return found + strlen(mark);
}

bool write_review_page(const Review *review, Text *out, Error *error)
{
    const char *page = copy_to((const char *)review_page, "@STYLE@", out);
    text_add(out, (const char *)review_style);
    page = copy_to(page, "@DATA@", out);
    text_add(out, "{\"review\": ");
    bool written = add_review_json(review, true, out, error);
    text_add_char(out, '}');
    page = copy_to(page, "@SCRIPT@", out);
    add_module(board_script, out);
    add_module(verdict_script, out);
    add_module(review_script, out);
    text_add(out, page);
    return written && (!out->failed || FAIL_MEMORY(error));
}
