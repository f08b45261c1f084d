// Compiles quantized_kernels_template.h for each set of instructions, and chooses among them at run time.

#include "quantized_kernels.h"

#include <string.h>

#include "dispatch.h"

// A fused multiplication and addition rounds once, and would give other bits than on a processor without it.
#pragma STDC FP_CONTRACT OFF

GLOSSA_INLINE uint32_t bits_of(float x) {
  uint32_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

/// What a row's largest magnitude is rounded to. `depth` such inputs times −128 still fit in 32 bits, and each
/// is the sum of a signed byte and 256 times another.
GLOSSA_INLINE int32_t largest_input(ptrdiff_t depth) {
  int32_t limit = INT32_MAX / 128 / (int32_t)depth;
  return limit < 127 * 256 ? limit : 127 * 256;
}

// MARK: The portable twin

typedef const int8_t *block_portable;
/// Unsigned, so that the arbitrary integers of a row that holds a NaN may wrap.
typedef struct { uint32_t columns[GLOSSA_BLOCK_OUTPUTS]; } sums_portable;

GLOSSA_INLINE block_portable load_portable(const int8_t *weights, ptrdiff_t panel_size) { return weights; }

GLOSSA_INLINE sums_portable add_portable(sums_portable sums, block_portable block, const int16_t *x) {
  for (int j = 0; j < GLOSSA_BLOCK_OUTPUTS; j++, block += GLOSSA_BLOCK_INPUTS) {
    sums.columns[j] += (uint32_t)(block[0] * x[0] + block[1] * x[1] + block[2] * x[2] + block[3] * x[3]);
  }
  return sums;
}

GLOSSA_INLINE void total_portable(sums_portable sums, int32_t *totals) {
  memcpy(totals, sums.columns, sizeof sums.columns);
}

#define NAME(name) name##_portable
#define LABEL "portable"
#define TARGET
#define TILE_ROWS 3
#define TILE_COLUMNS 8
#include "quantized_kernels_template.h"

// MARK: The choice

#if defined(__x86_64__)
#include "quantized_kernels_x86.h"
#elif defined(__aarch64__)
#include "quantized_kernels_arm.h"
#endif

const glossa_quantized_kernel *glossa_quantized_kernel_at(int rank) {
#if defined(__x86_64__)
  bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw");
  if (has_avx512 && __builtin_cpu_supports("avx512vnni") && rank-- == 0) return &kernel_vnni;
  if (has_avx512 && rank-- == 0) return &kernel_avx512;
  if (__builtin_cpu_supports("avx2") && rank-- == 0) return &kernel_avx2;
#elif defined(__aarch64__)
  if (has_dot_products() && rank-- == 0) return &kernel_dot;
  if (rank-- == 0) return &kernel_neon;
#endif
  return rank == 0 ? &kernel_portable : NULL;
}

const glossa_quantized_kernel *glossa_fastest_quantized_kernel(void) { return glossa_quantized_kernel_at(0); }
