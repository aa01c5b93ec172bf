#include "engine/options.h"

#include <getopt.h>

#include "protocol/settings/settings.h"
#include "support/parse.h"

enum { FIRST_OPTION = 256, FIRST_SETTING = FIRST_OPTION + MAX_FLAGS };

static bool heeds_setting(const Job *job, const Setting *setting)
{
    char name[48];
    snprintf(name, sizeof name, " %s ", setting->name);
    return strcmp(job->settings, "*") == 0 || strstr(job->settings, name) ||
           strcmp(name, " force ") == 0;
}

static void print_flag(const char *name, const char *argument, const char *help)
{
    int width = printf("  --%s %s", name, argument ? argument : "");
    printf("%*s%s\n", max_int(31 - width, 1), "", help);
}

static void print_help(const Job *job, const Option *options, int option_count)
{
    printf("Usage: cordon %s [OPTION...] %s\n%s\n\nOptions:\n", job->name, job->operands,
           job->summary);
    for (int i = 0; i < option_count; i++)
        print_flag(options[i].name, options[i].argument, options[i].help);
    for (int i = 0; setting_at(i); i++)
        if (heeds_setting(job, setting_at(i)))
            print_flag(setting_at(i)->name, setting_at(i)->argument, setting_at(i)->help);
    print_flag("help", NULL, "Show this help");
}

static bool parse_shard(const char *value, Shard *shard, Error *error)
{
    Halves numbers = split_word(value, "/");
    if (!numbers.second)
        return FAIL(error, "--shard must be I/N, such as 1/4, not '%.40s'", value);
    if (!parse_int(numbers.second, "the number of shards", 1, 1000000, &shard->count, error) ||
        !parse_int(numbers.first, "the shard", 1, shard->count, &shard->index, error))
        return false;
    shard->index--;
    return true;
}

static bool apply_option(const Option *option, const char *value, Error *error)
{
    char what[48];
    snprintf(what, sizeof what, "--%s", option->name);
    if (option->integer)
        return parse_int(value, what, (int)option->low, (int)option->high, option->integer, error);
    if (option->real)
        return parse_real(value, what, option->low, option->high, option->real, error);
    if (option->shard)
        return parse_shard(value, option->shard, error);
    if (option->list && option->list->count == MAX_LIST)
        return FAIL(error, "%s may be given at most %d times", what, MAX_LIST);
    if (option->list)
        option->list->items[option->list->count++] = value;
    else if (option->text)
        *option->text = value;
    else
        *option->flag = true;
    return true;
}

static void list_flags(const Option *options, int count, struct option *flags)
{
    for (int i = 0; i < count; i++)
        *flags++ =
            (struct option){options[i].name, options[i].argument != NULL, NULL, FIRST_OPTION + i};
    for (int i = 0; setting_at(i); i++)
        *flags++ = (struct option){setting_at(i)->name, setting_at(i)->argument != NULL, NULL,
                                   FIRST_SETTING + i};
    *flags = (struct option){"help", false, NULL, 'h'};
}

static ExitCode apply_settings(const Job *job, Session *session, const char *const *values)
{
    Error error;
    for (int i = 0; setting_at(i); i++) {
        const Setting *setting = setting_at(i);
        if (values[i] && !setting->set(session, values[i], &error))
            return setting->argument && strstr(setting->argument, "FILE")
                       ? job_failed(&error)
                       : job_misused(job, &error);
    }
    return EXIT_CONTINUE;
}

static bool check_operands(const Job *job, const Operands *operands, Error *error)
{
    if (operands->count < job->least_operands)
        return FAIL(error, "%s needs %s", job->name, job->operands);
    if (operands->count > job->most_operands)
        return FAIL(error, "unexpected argument '%.60s'", operands->words[job->most_operands]);
    return true;
}

ExitCode parse_options(const Job *job, Session *session, int argc, char **argv,
                       const Option *options, int option_count, Operands *operands)
{
    struct option flags[2 * MAX_FLAGS] = {0};
    const char *setting_values[MAX_FLAGS] = {0};
    Error error;
    list_flags(options, option_count, flags);
    *operands = (Operands){0};
    opterr = 0;
    /* One dash is enough too: the Dots GUI passes -model and -config. */
    for (int flag; (flag = getopt_long_only(argc, argv, ":h", flags, NULL)) != -1;) {
        if (flag == 'h') {
            print_help(job, options, option_count);
            return EXIT_DONE;
        }
        if (flag < FIRST_OPTION) {
            error_set(&error, flag == ':' ? "%.60s needs a value" : "unknown option '%.60s'",
                      argv[optind - 1]);
            return job_misused(job, &error);
        }
        if (flag >= FIRST_SETTING && !heeds_setting(job, setting_at(flag - FIRST_SETTING))) {
            error_set(&error, "%s has no use for --%s", job->name,
                      setting_at(flag - FIRST_SETTING)->name);
            return job_misused(job, &error);
        }
        if (flag >= FIRST_SETTING)
            setting_values[flag - FIRST_SETTING] = optarg ? optarg : "on";
        else if (options && !apply_option(&options[flag - FIRST_OPTION], optarg, &error))
            return job_misused(job, &error);
        else
            operands->values[flag - FIRST_OPTION] = optarg ? optarg : "";
    }
    operands->words = argv + optind;
    operands->count = argc - optind;
    if (!check_operands(job, operands, &error))
        return job_misused(job, &error);
    for (int i = 0; setting_at(i); i++) {
        operands->has_size |= setting_values[i] && strcmp(setting_at(i)->name, "size") == 0;
        if (!setting_values[i] && job->uses_all_cores &&
            strcmp(setting_at(i)->name, "threads") == 0)
            setting_values[i] = "auto";
    }
    return apply_settings(job, session, setting_values);
}

bool refuse_options(const Option *options, int option_count, const Operands *operands,
                    const char *names, const char *user, Error *error)
{
    for (int i = 0; i < option_count; i++) {
        char name[48];
        snprintf(name, sizeof name, " %s ", options[i].name);
        if (operands->values[i] && strstr(names, name))
            return FAIL(error, "%s has no use for --%s", user, options[i].name);
    }
    return true;
}

void restore_numbers(const Option *options, int option_count, const Operands *operands)
{
    for (int i = 0; i < option_count; i++)
        if (operands->values[i] && (options[i].integer || options[i].real))
            apply_option(&options[i], operands->values[i], NULL);
}

bool lay_start(Session *session, const char *name, Error *error)
{
    const Rules *rules = session->game.rules;
    if (!rules->lay_start)
        return !name || FAIL(error, "%s has no use for --start", rules->name);
    return rules->lay_start(&session->game, name ? name : "cross", error);
}
