/* libFuzzer's entry. FUZZ_TARGET names the parser, and FUZZ_FILE a file that it may write. */
#include <stdint.h>
#include <stdlib.h>

#include "tests/fuzz/targets.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    const char *name = getenv("FUZZ_TARGET"), *path = getenv("FUZZ_FILE");
    FuzzTarget *target = name && path ? find_fuzz_target(name) : NULL;
    if (!target)
        abort();
    target((const char *)bytes, length, path);
    return 0;
}
