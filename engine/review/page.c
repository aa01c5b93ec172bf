/* A report as one self-contained page: report.html, with its style, its script and the report's
 * JSON put in. */
#include <string.h>

#include "engine/review/writers.h"

EMBED(report_page, "engine/web/report/report.html");
EMBED(report_style, "engine/web/shared/style.css");
EMBED(report_script, "engine/web/report/bundle.js");

/* Copies the page up to a mark, and returns what follows that. */
static const char *copy_to(const char *page, const char *mark, Text *out)
{
    const char *found = strstr(page, mark);
    text_append(out, page, (size_t)(found - page));
    return found + strlen(mark);
}

bool write_report_page(const char *kind, const Text *json, Text *out, Error *error)
{
    const char *page = copy_to((const char *)report_page, "@STYLE@", out);
    text_add(out, (const char *)report_style);
    page = copy_to(page, "@DATA@", out);
    text_printf(out, "{\"%s\": %s}", kind, text_string(json));
    page = copy_to(page, "@SCRIPT@", out);
    text_add(out, (const char *)report_script);
    text_add(out, page);
    return (!out->failed && !json->failed) || FAIL_MEMORY(error);
}

bool write_review_page(const Review *review, Text *out, Error *error)
{
    Text json = {0};
    bool written = add_review_json(review, true, &json, error) &&
                   write_report_page("review", &json, out, error);
    text_free(&json);
    return written;
}
