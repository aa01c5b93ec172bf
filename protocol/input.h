/* Reads the host's lines on a thread of its own, so that a search can be interrupted. */
#pragma once

#include <stdio.h>

#include "support/text.h"

enum { MAX_LINE_BYTES = 1 << 20 };

typedef struct Input Input;

typedef enum { INPUT_LINE, INPUT_TOO_LONG, INPUT_END } InputStatus;

/* If no thread can be started, lines are read on demand and nothing interrupts. */
Input *input_open(FILE *stream, FILE *replies);

/* Waits for the next line, which may hold any bytes. Of an over-long one, only the start is kept.
 */
InputStatus input_next(Input *input, Text *line);

/* Whether a line, or the end of the input, is waiting. */
bool input_pending(Input *input);

/* Reads the next line if it is waiting, and is this command. */
bool input_take(Input *input, const char *command);

/* Whether the command in hand should be cut short: `# interrupt` or UGI's `stop` came right after
 * it, an NBoard `ping` is waiting, or nobody is left to read the reply. */
bool input_interrupts(Input *input, bool by_ping, bool by_stop);

void input_close(Input *input);
