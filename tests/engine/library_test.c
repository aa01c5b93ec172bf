#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "engine/library/cordon.h"
#include "support/system.h"
#include "tests/suites.h"

typedef struct {
    Cordon *cordon;
    const char *lines;
    Text printed;
    atomic_int writes;
} Host;

static void hear(void *context, const char *text)
{
    Host *host = context;
    text_add(&host->printed, text);
    host->writes++;
}

static void *run_lines(void *context)
{
    Host *host = context;
    cordon_send(host->cordon, host->lines);
    return NULL;
}

static void open_host(Host *host, const char *lines)
{
    host->lines = lines;
    ck_assert(host->cordon = cordon_open(hear, host));
}

static void close_host(Host *host)
{
    cordon_close(host->cordon);
    text_free(&host->printed);
}

START_TEST(instances_on_two_threads_answer_as_each_does_alone)
{
    static const char lines[] = "cordon-set seed 3\ncordon-set depth 7\ncordon-set book "
                                "off\ngenmove b\ncordon-analyze w\nset_game dots\nboardsize "
                                "7\ncordon-start cross\ncordon-set depth 2\ngenmove b\nshowboard";
    Host hosts[3] = {0};
    pthread_t threads[2];
    for (int i = 0; i < 3; i++)
        open_host(&hosts[i], lines);
    for (int i = 0; i < 2; i++)
        ck_assert(system_start_thread(&threads[i], run_lines, &hosts[i]));
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
    run_lines(&hosts[2]);
    ck_assert(!strchr(hosts[2].printed.data, '?') &&
              strstr(hosts[2].printed.data, "White to move"));
    for (int i = 0; i < 2; i++)
        ck_assert_str_eq(hosts[i].printed.data, hosts[2].printed.data);
    for (int i = 0; i < 3; i++)
        close_host(&hosts[i]);
}
END_TEST

START_TEST(a_stop_from_another_thread_ends_one_command)
{
    Host host = {0};
    pthread_t thread;
    open_host(&host, "lz-analyze 1");
    ck_assert(system_start_thread(&thread, run_lines, &host));
    while (host.writes < 3)
        system_sleep(0.001);
    cordon_stop(host.cordon);
    pthread_join(thread, NULL);
    ASSERT_HAS(host.printed.data, "=\ninfo move ");
    text_clear(&host.printed);
    cordon_send(host.cordon, "cordon-set depth 9\nquit\n\n7 cordon-analyze b 1\r\n");
    ASSERT_HAS(host.printed.data, "\n=7 ");
    ASSERT_HAS(host.printed.data, " 9 ");
    close_host(&host);
}
END_TEST

void library_tests(TCase *tests)
{
    tcase_add_test(tests, instances_on_two_threads_answer_as_each_does_alone);
    tcase_add_test(tests, a_stop_from_another_thread_ends_one_command);
}
