// GLOSSA_KERNEL(result, name, (parameters), (arguments)) { body } defines what GLOSSA_DECLARE declares.
#pragma once
#include "kernel.h"

#define GLOSSA_INLINE static inline __attribute__((always_inline))

/// Eight floats at any address: one AVX register, or two of SSE or NEON.
typedef float glossa_floats __attribute__((vector_size(32), aligned(4), may_alias));
typedef float four_floats __attribute__((vector_size(16), aligned(4), may_alias));

#if defined(__x86_64__)
#define GLOSSA_AVX2 __attribute__((target("avx2,fma")))
#define GLOSSA_HAS_AVX2 (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#else
#define GLOSSA_AVX2
#define GLOSSA_HAS_AVX2 false
#endif

#define GLOSSA_KERNEL(result, name, parameters, arguments)                               \
  GLOSSA_INLINE result name##_body parameters;                                           \
  result name##_portable parameters { return name##_body arguments; }                    \
  GLOSSA_AVX2 static result name##_avx2 parameters { return name##_body arguments; }     \
  result name parameters {                                                               \
    return GLOSSA_HAS_AVX2 ? name##_avx2 arguments : name##_portable arguments;          \
  }                                                                                      \
  GLOSSA_INLINE result name##_body parameters
