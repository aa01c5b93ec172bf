/* The two CPU paths. The Makefile compiles each *_cpu.c file once for each, and PER_CPU gives its
 * exported names that path's suffix. Callers choose with CPU_CHOOSE, above the node loop. */
#pragma once

typedef enum { CPU_PORTABLE, CPU_AVX2 } CpuPath;

/* The best path that this machine has, unless CORDON_CPU=portable. */
CpuPath cpu_path(void);
const char *cpu_path_name(CpuPath path);

#ifdef CPU_PATH_AVX2
#define PER_CPU(name) name##_avx2
#else
#define PER_CPU(name) name##_portable
#endif

#ifdef __x86_64__
#define CPU_CHOOSE(path, name) ((path) == CPU_AVX2 ? name##_avx2 : name##_portable)
#else
#define CPU_CHOOSE(path, name) ((void)(path), name##_portable)
#endif
