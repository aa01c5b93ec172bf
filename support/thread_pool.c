#include "support/thread_pool.h"

#include <stdlib.h>

#include "support/system.h"

typedef struct {
    Crew *crew;
    pthread_t thread;
    int number;
} Member;

struct Crew {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    CrewTask *task; /* NULL dismisses the members. */
    void *context;
    unsigned round;
    int size, working;
    Member members[];
};

static void *serve(void *argument)
{
    const Member *member = argument;
    Crew *crew = member->crew;
    pthread_mutex_lock(&crew->lock);
    for (unsigned round = 0;; round++) {
        while (crew->round == round)
            pthread_cond_wait(&crew->changed, &crew->lock);
        if (!crew->task)
            break;
        pthread_mutex_unlock(&crew->lock);
        crew->task(crew->context, member->number);
        pthread_mutex_lock(&crew->lock);
        if (--crew->working == 0)
            pthread_cond_broadcast(&crew->changed);
    }
    pthread_mutex_unlock(&crew->lock);
    return NULL;
}

Crew *crew_new(int size)
{
    Crew *crew = size > 1 ? calloc(1, sizeof *crew + (size_t)size * sizeof(Member)) : NULL;
    if (!crew)
        return NULL;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->changed, NULL);
    for (crew->size = 1; crew->size < size; crew->size++) {
        Member *member = &crew->members[crew->size];
        *member = (Member){.crew = crew, .number = crew->size};
        if (!system_start_thread(&member->thread, serve, member))
            break;
    }
    return crew;
}

int crew_size(const Crew *crew)
{
    return crew ? crew->size : 1;
}

static void announce(Crew *crew, CrewTask *task, void *context)
{
    pthread_mutex_lock(&crew->lock);
    crew->task = task;
    crew->context = context;
    crew->working = crew->size - 1;
    crew->round++;
    pthread_cond_broadcast(&crew->changed);
    pthread_mutex_unlock(&crew->lock);
}

void crew_run(Crew *crew, CrewTask *task, void *context)
{
    if (crew)
        announce(crew, task, context);
    task(context, 0);
    if (!crew)
        return;
    pthread_mutex_lock(&crew->lock);
    while (crew->working)
        pthread_cond_wait(&crew->changed, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}

void crew_free(Crew *crew)
{
    if (!crew)
        return;
    announce(crew, NULL, NULL);
    for (int number = 1; number < crew->size; number++)
        pthread_join(crew->members[number].thread, NULL);
    pthread_cond_destroy(&crew->changed);
    pthread_mutex_destroy(&crew->lock);
    free(crew);
}
