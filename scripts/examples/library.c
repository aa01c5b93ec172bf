/* Plays a game through libcordon. cc library.c $(pkg-config --cflags --libs cordon) */
#include <cordon.h>
#include <stdio.h>

static void print(void *file, const char *text)
{
    fputs(text, file);
}

int main(void)
{
    Cordon *cordon = cordon_open(print, stdout);
    if (!cordon)
        return 1;
    cordon_send(cordon, "cordon-set depth 6");
    cordon_send(cordon, "play black f5");
    cordon_send(cordon, "genmove white");
    cordon_send(cordon, "showboard");
    cordon_close(cordon);
    return 0;
}
