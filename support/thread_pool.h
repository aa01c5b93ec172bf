/* A fixed set of threads that run one task together. The caller's thread is member 0. */
#pragma once

enum { MAX_THREADS = 256 };

typedef struct Crew Crew;
typedef void CrewTask(void *context, int member);

/* Starts as many of `size` members as the system allows. NULL is a crew of the caller alone. */
Crew *crew_new(int size);
int crew_size(const Crew *crew);
void crew_run(Crew *crew, CrewTask *task, void *context); /* Returns when all have finished. */
void crew_free(Crew *crew);
