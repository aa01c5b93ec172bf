#include "support/cpu.h"

#include <stdlib.h>

#include "support/parse.h"

static CpuPath best_path(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
        !__builtin_cpu_supports("fma"))
        return CPU_PORTABLE;
    bool wide = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl") &&
                __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd") &&
                __builtin_cpu_supports("avx512vnni");
    return wide ? CPU_AVX512 : CPU_AVX2;
#else
    return CPU_PORTABLE;
#endif
}

CpuPath cpu_path(void)
{
    const char *forced = getenv("CORDON_CPU");
    CpuPath best = best_path();
    for (CpuPath path = CPU_PORTABLE; forced && path < best; path++)
        if (same_word(forced, cpu_path_name(path)))
            return path;
    return best;
}

const char *cpu_path_name(CpuPath path)
{
    static const char *const names[] = {"portable", "avx2", "avx512"};
    return names[path];
}
