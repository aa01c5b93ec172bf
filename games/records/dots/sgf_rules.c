/* RU, as each program writes it: words (cordon, playdots.ru, oppai, Kropki), KEY=VALUE (zagram.org,
 * the Dots GUI), or keys and values run together (KataGoDots). */
#include <stdlib.h>
#include <string.h>

#include "games/dots/dots.h"
#include "games/records/dots/formats.h"
#include "support/parse.h"

typedef enum { NOTHING, EMPTY_BASES, SUICIDE, ZAGRAM, ZAGRAM_RUSSIAN, ZAGRAM_PASS } Effect;

static const struct {
    const char *key, *meaning;
    int lowest, highest; /* The values that are played. */
    Effect effect;
} FLAGS[] = {
    {"Border", "capture by the border", 0, 0, NOTHING},
    {"BaseMode", "bases of enemy dots only", 0, 1, EMPTY_BASES},
    {"Suicide", "suicide", 0, 1, SUICIDE},
    {"StartIsRandom", "a random start", 0, 1, NOTHING},
    {"dotsCaptureEmptyBases", "empty bases", 0, 1, EMPTY_BASES},
    {"dotsCaptureEmptyBase", "empty bases", 0, 1, EMPTY_BASES},
    {"startPosIsRandom", "a random start", 0, 1, NOTHING},
    {"sui", "suicide", 0, 1, SUICIDE},
    {"Punish", "a penalty for suicide", 0, 0, ZAGRAM},
    {"Holes", "no holes in bases", 1, 1, ZAGRAM},
    {"AddTurn", "another move after a capture", 0, 0, ZAGRAM},
    {"MustSurr", "forced captures", 0, 1, ZAGRAM_RUSSIAN},
    {"MinArea", "the smallest chain", 0, 1, ZAGRAM_RUSSIAN},
    {"Stop", "grounding", 0, 1, ZAGRAM_RUSSIAN},
    {"Pass", "passing", 0, 1, ZAGRAM_PASS},
    {"LastSafe", "a safe last dot", 0, 0, ZAGRAM},
    {"ScoreTerr", "another count of territory", 0, 0, ZAGRAM},
    {"InstantWin", "a lead that ends the game", 0, MAX_POINTS, ZAGRAM}, /* RE says if it did. */
};

typedef struct {
    Setup *setup;
    bool names_family, has_flags, is_zagram, allows_pass;
    int russian_flags;
} Reading;

static bool apply_flag(Reading *reading, int flag, long value, Error *error)
{
    uint8_t *options = reading->setup->options;
    if (value < FLAGS[flag].lowest || value > FLAGS[flag].highest)
        return FAIL(error, "the rule %s=%ld (%s) is not played", FLAGS[flag].key, value,
                    FLAGS[flag].meaning);
    Effect effect = FLAGS[flag].effect;
    if (effect == EMPTY_BASES)
        options[OPTION_EMPTY_BASES] = value == 1;
    if (effect == SUICIDE)
        options[OPTION_NO_SUICIDE] = value == 0;
    reading->has_flags = true;
    reading->is_zagram |= effect >= ZAGRAM;
    reading->russian_flags += effect == ZAGRAM_RUSSIAN && value;
    reading->allows_pass |= effect == ZAGRAM_PASS && value;
    return true;
}

/* Reads one flag from the start of `*text`, and moves past it. */
static bool read_flag(Reading *reading, const char **text, Error *error)
{
    for (int flag = 0; flag < COUNT_OF(FLAGS); flag++) {
        const char *value = after_prefix(*text, FLAGS[flag].key);
        if (value && is_digit(value[*value == '='])) {
            char *end;
            long number = strtol(value + (*value == '='), &end, 10);
            *text = end;
            return apply_flag(reading, flag, number, error);
        }
    }
    /* KataGoDots names the start and the komi, which AB, AW and KM give again. */
    const char *start = after_prefix(*text, "startPos"), *komi = after_prefix(*text, "komi");
    size_t length = start  ? strspn(start, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789")
                    : komi ? strspn(komi, "-.0123456789")
                           : 0;
    if (!length)
        return FAIL(error, "the rule '%.40s' is unknown, and so is not played", *text);
    *text = (start ? start : komi) + length;
    return true;
}

static bool read_word(Reading *reading, const char *word, Error *error)
{
    uint8_t *options = reading->setup->options;
    bool is_polish = same_word(word, "polish") || same_word(word, "2");
    if (is_polish || same_word(word, "russian")) {
        options[OPTION_FAMILY] = is_polish ? FAMILY_POLISH : FAMILY_RUSSIAN;
        reading->names_family = true;
    } else if (same_word(word, "capture-empty-bases")) {
        options[OPTION_EMPTY_BASES] = true;
    } else if (same_word(word, "no-suicide")) {
        options[OPTION_NO_SUICIDE] = true;
    } else if (!same_word(word, "rules")) {
        while (*word)
            if (!read_flag(reading, &word, error))
                return false;
    }
    return true;
}

bool read_dots_rules(const char *text, Setup *setup, bool *names_family, Error *error)
{
    Reading reading = {.setup = setup};
    Text words = {0};
    for (; *text; text++) {
        bool is_beside_equals =
            *skip_blanks(text) == '=' || (words.length && words.data[words.length - 1] == '=');
        bool follows_gap = words.length && words.data[words.length - 1] == ' ';
        if (is_blank(*text) && (is_beside_equals || follows_gap))
            text = skip_blanks(text) - 1;
        else
            text_add_char(&words, (char)(*text == ',' || *text == ';' ? ' ' : *text));
    }
    bool read = !words.failed || FAIL_MEMORY(error);
    for (char *rest = words.data, *word; read && rest && (word = next_word(&rest));)
        read = read_word(&reading, word, error);
    text_free(&words);
    if (reading.has_flags && !reading.names_family)
        setup->options[OPTION_FAMILY] =
            reading.is_zagram && reading.russian_flags < 3 ? FAMILY_POLISH : FAMILY_RUSSIAN;
    *names_family = reading.names_family || reading.has_flags;
    if (read && reading.allows_pass && family_of(setup) == FAMILY_RUSSIAN)
        read = FAIL(error, "the rule Pass=1 (passing) is not played by Russian rules");
    return read || FAIL_WITHIN(error, "RU");
}
