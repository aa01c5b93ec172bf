#include "support/thread_pool.h"

#include <stdlib.h>

#include "support/system.h"

typedef struct {
    ThreadPool *pool;
    pthread_t thread;
    int number;
} PoolThread;

struct ThreadPool {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    PoolTask *task; /* NULL dismisses the threads. */
    void *context;
    unsigned round;
    int size, working;
    PoolThread threads[];
};

static void *serve(void *argument)
{
    const PoolThread *worker = argument;
    ThreadPool *pool = worker->pool;
    pthread_mutex_lock(&pool->lock);
    for (unsigned round = 0;; round++) {
        while (pool->round == round)
            pthread_cond_wait(&pool->changed, &pool->lock);
        if (!pool->task)
            break;
        pthread_mutex_unlock(&pool->lock);
        pool->task(pool->context, worker->number);
        pthread_mutex_lock(&pool->lock);
        if (--pool->working == 0)
            pthread_cond_broadcast(&pool->changed);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

ThreadPool *pool_new(int size)
{
    ThreadPool *pool =
        size > 1 ? calloc(1, sizeof *pool + (size_t)size * sizeof(PoolThread)) : NULL;
    if (!pool)
        return NULL;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->changed, NULL);
    for (pool->size = 1; pool->size < size; pool->size++) {
        PoolThread *worker = &pool->threads[pool->size];
        *worker = (PoolThread){.pool = pool, .number = pool->size};
        if (!system_start_thread(&worker->thread, serve, worker))
            break;
    }
    return pool;
}

int pool_size(const ThreadPool *pool)
{
    return pool ? pool->size : 1;
}

static void announce(ThreadPool *pool, PoolTask *task, void *context)
{
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->working = pool->size - 1;
    pool->round++;
    pthread_cond_broadcast(&pool->changed);
    pthread_mutex_unlock(&pool->lock);
}

void pool_run(ThreadPool *pool, PoolTask *task, void *context)
{
    if (pool)
        announce(pool, task, context);
    task(context, 0);
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    while (pool->working)
        pthread_cond_wait(&pool->changed, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

void pool_free(ThreadPool *pool)
{
    if (!pool)
        return;
    announce(pool, NULL, NULL);
    for (int number = 1; number < pool->size; number++)
        pthread_join(pool->threads[number].thread, NULL);
    pthread_cond_destroy(&pool->changed);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}
