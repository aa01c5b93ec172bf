/* What differs between systems in running another program on pipes. child.h is the way to use it.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "support/error.h"

typedef struct Process Process;
typedef enum { FROM_NOTHING, FROM_STDOUT, FROM_STDERR, FROM_END } ProcessSource;

/* `arguments` ends with NULL, and `folder` may be NULL. The process dies with this one, however
 * that ends. */
Process *process_start(char *const *arguments, const char *folder, Error *error);
/* Writes what fits now. Returns how much, or -1 if the process takes no more. */
long process_write(Process *process, const char *bytes, size_t length);
/* Waits up to `seconds` for output. FROM_END says that stdout is closed and stderr has no more for
 * now. */
ProcessSource process_read(Process *process, char *buffer, size_t *length, double seconds);
/* Closes its input, gives it `grace` seconds to end, and kills it and all that it started. */
void process_stop(Process *process, double grace);

enum { PROCESS_BUFFER = 1 << 12 }; /* The room that process_read needs. */
