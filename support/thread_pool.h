/* A fixed set of threads that run one task together. The caller's thread is thread 0. */
#pragma once

enum { MAX_THREADS = 256 };

typedef struct ThreadPool ThreadPool;
typedef void PoolTask(void *context, int thread);

/* Starts as many of `size` threads as the system allows. NULL is a pool of the caller alone. */
ThreadPool *pool_new(int size);
int pool_size(const ThreadPool *pool);
void pool_run(ThreadPool *pool, PoolTask *task,
              void *context); /* Returns when all have finished. */
void pool_free(ThreadPool *pool);
