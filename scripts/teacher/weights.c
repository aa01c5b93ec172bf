/* Between cordon's weights files and floats. */
#include "eval/dots/network/trainer.h"
#include "scripts/teacher/batch.h"
#include "support/io/stored.h"

EXPORTED int shipped_blocks(void)
{
    return BLOCKS;
}

EXPORTED void read_shipped(int family, FloatNetwork *network)
{
    const DotsNetworks *shipped = stored_embedded(dots_network_evaluator.shipped).payload;
    import_network(&shipped->by_family[family], network);
}

/* Returns NULL, or what went wrong. For one thread at a time. */
EXPORTED const char *write_weights(const FloatNetwork networks[RULE_FAMILIES], const char *path)
{
    static Error error;
    static DotsNetworks rounded;
    for (int family = 0; family < RULE_FAMILIES; family++)
        export_network(&networks[family], &rounded.by_family[family]);
    return stored_write(path, dots_network_evaluator.kind, &rounded, sizeof rounded, &error)
               ? NULL
               : error.text;
}
