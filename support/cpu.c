#include "support/cpu.h"

#include <stdlib.h>

#include "support/parse.h"

CpuPath cpu_path(void)
{
    const char *forced = getenv("CORDON_CPU");
    if (forced && same_word(forced, "portable"))
        return CPU_PORTABLE;
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("fma"))
        return CPU_AVX2;
#endif
    return CPU_PORTABLE;
}

const char *cpu_path_name(CpuPath path)
{
    return path == CPU_AVX2 ? "avx2" : "portable";
}
