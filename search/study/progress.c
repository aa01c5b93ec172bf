#include "search/study/progress.h"

#include <stdlib.h>
#include <string.h>

#include "support/bits.h"
#include "support/parse.h"

enum { VERSION = 1, FIRST_GAP = 2, LONGEST_STREAK = 12, MOST_LINES = 1 << 30 };
#define HEADING "cordon-drill"

static size_t place_of(const DrillProgress *progress, uint64_t key)
{
    size_t low = 0, high = progress->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (progress->cards[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Card card_for(const DrillProgress *progress, uint64_t key)
{
    size_t place = place_of(progress, key);
    return place < progress->count && progress->cards[place].key == key
               ? progress->cards[place]
               : (Card){key, 0, progress->lines + 1};
}

static bool put_card(DrillProgress *progress, Card card, Error *error)
{
    size_t place = place_of(progress, card.key);
    if (place == progress->count || progress->cards[place].key != card.key) {
        if (!array_reserve(&progress->cards, &progress->capacity, progress->count + 1, sizeof card))
            return FAIL_MEMORY(error);
        memmove(progress->cards + place + 1, progress->cards + place,
                (progress->count++ - place) * sizeof card);
    }
    progress->cards[place] = card;
    return true;
}

/* Each right answer doubles the wait. */
bool note_answer(DrillProgress *progress, uint64_t key, bool is_right, Error *error)
{
    int streak = is_right ? min_int(card_for(progress, key).streak + 1, LONGEST_STREAK) : 0;
    return put_card(progress,
                    (Card){key, streak, progress->lines + (is_right ? FIRST_GAP << streak : 0)},
                    error);
}

static bool read_heading(DrillProgress *progress, char **rest, Error *error)
{
    const char *heading = next_word(rest), *version = next_word(rest), *lines = next_word(rest);
    int number;
    if (!lines || strcmp(heading, HEADING) != 0)
        return FAIL(error, "it is no progress file of cordon's");
    return parse_int(version, "its version", 1, INT32_MAX, &number, error) &&
           (number <= VERSION ||
            FAIL(error, "it was written by a newer cordon, as version %d", number)) &&
           parse_int(lines, "the count of lines", 0, MOST_LINES, &progress->lines, error);
}

static bool read_card(DrillProgress *progress, const char *key, char **rest, Error *error)
{
    const char *streak = next_word(rest), *due = next_word(rest);
    Card card = {.key = strtoull(key, NULL, 16)};
    if (!due || strspn(key, "0123456789abcdef") != 16 || key[16])
        return FAIL(error, "damaged at '%.20s'", key);
    return parse_int(streak, "a streak", 0, LONGEST_STREAK, &card.streak, error) &&
           parse_int(due, "a due count", 0, INT32_MAX, &card.due, error) &&
           put_card(progress, card, error);
}

bool read_drill_progress(DrillProgress *progress, const char *text, Error *error)
{
    Text copy = {0};
    text_add(&copy, skip_blanks(skip_byte_order_mark(text)));
    char *rest = copy.data;
    bool going =
        copy.failed ? FAIL_MEMORY(error) : !copy.length || read_heading(progress, &rest, error);
    for (const char *key; going && copy.length && (key = next_word(&rest));)
        going = read_card(progress, key, &rest, error);
    text_free(&copy);
    return going;
}

void write_drill_progress(const DrillProgress *progress, Text *out)
{
    text_printf(out, HEADING " %d %d\n", VERSION, progress->lines);
    for (size_t i = 0; i < progress->count; i++)
        text_printf(out, "%016llx %d %d\n", (unsigned long long)progress->cards[i].key,
                    progress->cards[i].streak, progress->cards[i].due);
}

void drill_progress_free(DrillProgress *progress)
{
    free(progress->cards);
    *progress = (DrillProgress){0};
}
