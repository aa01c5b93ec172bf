/* cordon as a library: an engine for Reversi and Dots that is driven by GTP lines.
 *
 * Instances share nothing, and may run on different threads. A thread that calls cordon_send needs
 * 1 MiB of stack. The library never exits, prints, reads stdin or installs a signal handler. */
#ifndef CORDON_H
#define CORDON_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Cordon Cordon;

/* `write` gets the text that the cordon program would print, on the thread that calls cordon_send.
 * NULL if memory is short. */
Cordon *cordon_open(void (*write)(void *context, const char *text), void *context);
/* Runs one GTP line, and returns when its whole reply is written. Live analysis runs until
 * cordon_stop. */
void cordon_send(Cordon *cordon, const char *line);
/* From any thread, or from `write`: ends the command in progress, if there is one. */
void cordon_stop(Cordon *cordon);
void cordon_close(Cordon *cordon);

#ifdef __cplusplus
}
#endif

#endif
