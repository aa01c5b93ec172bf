#include "search/selfplay/self_play.h"

enum { TABLE_MEBIBYTES = 2 };

typedef struct {
    const Workforce *workforce;
    const char *stage;
    ParallelWork *work;
    void *context;
    int count;
    atomic_int next;
    atomic_bool failed;
    Error *error;
} WorkQueue;

static void work_on_items(void *context, int thread)
{
    WorkQueue *queue = context;
    Searcher searcher = {0};
    Error error;
    bool going = searcher_set_table(&searcher, TABLE_MEBIBYTES, &error);
    for (int item; going && !queue->failed && (item = queue->next++) < queue->count;) {
        if (thread == 0)
            progress_report(queue->workforce->progress, queue->stage, (double)item / queue->count);
        going = queue->work(queue->context, item, &searcher, &error);
    }
    if (!going && !atomic_exchange(&queue->failed, true))
        *queue->error = error;
    searcher_free(&searcher);
}

bool run_in_parallel(const Workforce *workforce, const char *stage, int count, ParallelWork *work,
                     void *context, Error *error)
{
    WorkQueue queue = {workforce, stage, work, context, count, .error = error};
    ThreadPool *pool = pool_new(workforce->threads);
    pool_run(pool, work_on_items, &queue);
    pool_free(pool);
    progress_report(workforce->progress, stage, 1);
    return !queue.failed;
}
