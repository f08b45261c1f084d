// y = x W + bias, for weights of 8 bits that are read where they lie in a model file.
//
// Each row of x is rounded to 16-bit integers with a scale of its own, so that no row depends on its batch. The
// products are summed exactly in 32 bits, and every kernel gives the same bits.
//
// Inputs of 8 bits would be no faster with AVX2: `vpmaddubsw` saturates at 16 bits, so its sums need a second
// multiplication to widen them at once. They would also blur a row that has a few large values, as an encoder's
// do, and turn a last-digit difference between processors into a visible one.

#pragma once
#include <stddef.h>
#include <stdint.h>

/// The weights lie in panels of 8 outputs. A panel is a run of blocks, each with 4 inputs' weights for its first
/// output, then for its second, and so on. Zeros pad the inputs to whole blocks, and the panels to an even number.
#define GLOSSA_BLOCK_INPUTS 4
#define GLOSSA_BLOCK_OUTPUTS 8

/// A kernel's scratch memory, in bytes for each of the padded inputs.
#define GLOSSA_QUANTIZED_SCRATCH 28

/// The most inputs that a layer may have. The more it has, the coarser they are rounded, so that no sum overflows.
#define GLOSSA_QUANTIZED_INPUTS 16384

typedef struct {
  const int8_t *_Nonnull weights;
  /// For each output, what its integers stand for, and what is added to it.
  const float *_Nonnull scales, *_Nonnull bias;
  ptrdiff_t inputs, outputs;
} glossa_quantized_layer;

typedef struct {
  /// The instructions that it uses.
  const char *_Nonnull name;
  void (*_Nonnull multiply)(glossa_quantized_layer layer, const float *_Nonnull x, ptrdiff_t rows,
                            float *_Nonnull y, void *_Nonnull scratch);
} glossa_quantized_kernel;

/// Returns one of the kernels that this processor runs, from the fastest at rank 0 to the portable one, and null
/// after that.
const glossa_quantized_kernel *_Nullable glossa_quantized_kernel_at(int rank);

/// Returns the kernel of rank 0.
const glossa_quantized_kernel *_Nonnull glossa_fastest_quantized_kernel(void);
