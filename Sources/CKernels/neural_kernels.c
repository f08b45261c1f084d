// Compiles neural_kernels_template.h for each vector width and chooses among them at run time.

#include "neural_kernels.h"

#include <string.h>

#if defined(__x86_64__)
#include <immintrin.h>

// A tile of 12 rows by 2 vectors takes 24 of AVX-512's 32 registers; 6 by 2 takes 12 of AVX2's 16.
#define NAME(name) name##_avx512
#define LABEL "AVX-512"
#define TARGET __attribute__((target("avx512f,fma"), min_vector_width(512)))
#define LANES 16
#define TILE_ROWS 12
#define SQUARE_ROOT(x) _mm512_sqrt_ps(x)
#include "neural_kernels_template.h"

#define NAME(name) name##_avx2
#define LABEL "AVX2"
#define TARGET __attribute__((target("avx2,fma")))
#define LANES 8
#define TILE_ROWS 6
#define SQUARE_ROOT(x) _mm256_sqrt_ps(x)
#include "neural_kernels_template.h"

#elif defined(__aarch64__)
#include <arm_neon.h>

// A tile of 9 rows by 2 vectors takes 18 of NEON's 32 registers, and each row's input takes another.
#define NAME(name) name##_neon
#define LABEL "NEON"
#define TARGET
#define LANES 4
#define TILE_ROWS 9
#define SQUARE_ROOT(x) vsqrtq_f32(x)
#include "neural_kernels_template.h"
#endif

#define NAME(name) name##_portable
#define LABEL "portable"
#define TARGET
#define LANES 4
#define TILE_ROWS 6
#define SQUARE_ROOT(x) \
  {__builtin_sqrtf(x[0]), __builtin_sqrtf(x[1]), __builtin_sqrtf(x[2]), __builtin_sqrtf(x[3])}
#include "neural_kernels_template.h"

const glossa_neural_kernels *glossa_neural_kernels_at(int rank) {
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx512f") && rank-- == 0) return &kernels_avx512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && rank-- == 0) return &kernels_avx2;
#elif defined(__aarch64__)
  if (rank-- == 0) return &kernels_neon;
#endif
  return rank == 0 ? &kernels_portable : NULL;
}

const glossa_neural_kernels *glossa_widest_neural_kernels(void) { return glossa_neural_kernels_at(0); }
