#include "support/cpu.h"

#include <stdlib.h>

#include "support/parse.h"

static CpuPath best_path = CPU_PORTABLE;
static bool has_vnni;

#ifdef __x86_64__
#include <cpuid.h>

static bool has_all(unsigned bits, unsigned wanted)
{
    return (bits & wanted) == wanted;
}

/* Not every linker has what __builtin_cpu_supports needs. The system must also save the registers.
 */
__attribute__((constructor)) static void find_best_path(void)
{
    enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xE6, HAS_VNNI = 1 << 11, HAS_AVX_VNNI = 1 << 4 };
    unsigned a, b, c, d, saved;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !has_all(c, bit_OSXSAVE | bit_FMA) ||
        !__get_cpuid_count(7, 0, &a, &b, &c, &d))
        return;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    if (!has_all(saved, SAVES_YMM) || !has_all(b, bit_AVX2 | bit_BMI | bit_BMI2))
        return;
    bool is_wide =
        has_all(saved, SAVES_ZMM) && has_all(c, HAS_VNNI) &&
        has_all(b, bit_AVX512F | bit_AVX512BW | bit_AVX512VL | bit_AVX512DQ | bit_AVX512CD);
    best_path = is_wide ? CPU_AVX512 : CPU_AVX2;
    has_vnni = __get_cpuid_count(7, 1, &a, &b, &c, &d) && has_all(a, HAS_AVX_VNNI);
}
#endif

CpuPath cpu_path(void)
{
    const char *forced = getenv("CORDON_CPU");
    for (CpuPath path = CPU_PORTABLE; forced && path < CPU_AVX512; path++)
        if (path < best_path && same_word(forced, cpu_path_name(path)))
            return path;
    return best_path;
}

bool cpu_has_vnni(void)
{
    const char *forced = has_vnni ? getenv("CORDON_CPU") : NULL;
    return has_vnni && !(forced && same_word(forced, cpu_path_name(CPU_AVX2)));
}

const char *cpu_path_name(CpuPath path)
{
    static const char *const names[] = {"portable", "avx2", "avx512"};
    return names[path];
}
