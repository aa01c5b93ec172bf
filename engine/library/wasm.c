/* The library as a WebAssembly module, whose host gives `write` as an import. */
#include "engine/library/cordon.h"

#ifdef __wasm__
__attribute__((import_module("host"), import_name("write"))) void host_write(void *context,
                                                                             const char *text);

__attribute__((export_name("cordon_open"))) Cordon *open_for_host(void)
{
    return cordon_open(host_write, 0);
}
#endif
