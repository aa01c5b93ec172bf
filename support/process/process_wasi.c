/* WebAssembly starts no programs, so there is never a Process. */
#include "support/process/process.h"

#ifdef __wasi__
Process *process_start(char *const *arguments, const char *folder, Error *error)
{
    (void)arguments, (void)folder;
    error_set(error, "this build cannot start programs");
    return NULL;
}

long process_write(Process *process, const char *bytes, size_t length)
{
    (void)process, (void)bytes, (void)length;
    return -1;
}

ProcessSource process_read(Process *process, char *buffer, size_t *length, double seconds)
{
    (void)process, (void)buffer, (void)length, (void)seconds;
    return FROM_END;
}

void process_stop(Process *process, double grace)
{
    (void)process, (void)grace;
}
#endif
