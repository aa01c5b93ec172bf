/* The CPU paths. The Makefile compiles each *_cpu.c file once for each, and PER_CPU gives its
 * exported names that path's suffix. Callers choose with CPU_CHOOSE, above the node loop.
 * The AVX-512 path defines CPU_PATH_AVX2 too, so it may use all that AVX2 has. */
#pragma once

#include <stdbool.h>

typedef enum { CPU_PORTABLE, CPU_AVX2, CPU_AVX512 } CpuPath;

/* The best path that this machine has, or a lower one if CORDON_CPU names it. */
CpuPath cpu_path(void);
/* Whether the AVX2 path may use AVX-VNNI, which only the Dots network gains from. That one file is
 * compiled a fourth time, with the suffix _vnni. */
bool cpu_has_vnni(void);
const char *cpu_path_name(CpuPath path);

#if defined(CPU_PATH_AVX512)
#define PER_CPU(name) name##_avx512
#elif defined(CPU_PATH_VNNI)
#define PER_CPU(name) name##_vnni
#elif defined(CPU_PATH_AVX2)
#define PER_CPU(name) name##_avx2
#else
#define PER_CPU(name) name##_portable
#endif

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define DECLARE_PER_CPU(type, name, parameters)                                                    \
    type name##_portable parameters, name##_avx2 parameters, name##_avx512 parameters

#ifdef __x86_64__
#define CPU_CHOOSE(path, name)                                                                     \
    ((path) == CPU_AVX512 ? name##_avx512 : (path) == CPU_AVX2 ? name##_avx2 : name##_portable)
#else
#define CPU_CHOOSE(path, name) ((void)(path), name##_portable)
#endif
