// The product of quantized_kernels.h, written once around the few steps that differ between processors.
// Its includer defines NAME, LABEL, TARGET, TILE_ROWS and TILE_COLUMNS, and these under NAME:
//
//   block    the weights of four inputs for a tile's columns; `load` reads one, from one panel or two
//   sums     one row's running sums for those columns; `add` adds a block times four inputs, and `total`
//            writes each column's sum
//
// It may define REARRANGE(inputs, count), to put a row's integers in the form that `add` reads.

#define INLINE TARGET static inline __attribute__((always_inline))

/// Rounds a row to multiples of the scale that it returns, and pads it with zeros to `depth`.
INLINE float NAME(round_row)(const float *x, ptrdiff_t count, ptrdiff_t depth, int16_t *rounded) {
  // Magnitudes order as their bits do, and integer loops vectorize.
  uint32_t largest_bits = 0;
  for (ptrdiff_t k = 0; k < count; k++) {
    uint32_t bits = bits_of(x[k]) & 0x7fffffff;
    largest_bits = bits > largest_bits ? bits : largest_bits;
  }
  float largest, limit = (float)largest_input(depth);
  memcpy(&largest, &largest_bits, sizeof largest);
  float factor = largest > 1e-30f ? limit / largest : 0;
  // Adding 1.5 · 2²³ leaves the nearest integer in the low bits.
  for (ptrdiff_t k = 0; k < count; k++) rounded[k] = (int16_t)bits_of(x[k] * factor + 0x1.8p23f);
  for (ptrdiff_t k = count; k < depth; k++) rounded[k] = 0;
#ifdef REARRANGE
  REARRANGE(rounded, depth);
#endif
  return largest / limit;
}

/// Multiplies `height` rows of a tile by all the weights. `height` must be a constant, so that the sums stay in
/// registers. Only the first `rows` are stored.
INLINE void NAME(multiply_rows)(const int height, glossa_quantized_layer layer, const int16_t *tile,
                                const float *row_scales, ptrdiff_t rows, ptrdiff_t depth, float *y) {
  typedef float floats __attribute__((vector_size(4 * TILE_COLUMNS), aligned(4), may_alias));
  typedef int32_t integers __attribute__((vector_size(4 * TILE_COLUMNS), aligned(4), may_alias));
  for (ptrdiff_t column = 0; column < layer.outputs; column += TILE_COLUMNS) {
    const int8_t *panel = layer.weights + column * depth;
    NAME(sums) sums[TILE_ROWS];
#pragma clang loop unroll(full)
    for (int i = 0; i < height; i++) sums[i] = (NAME(sums)){0};
    for (ptrdiff_t k = 0; k < depth; k += GLOSSA_BLOCK_INPUTS) {
      NAME(block) block = NAME(load)(panel + k * GLOSSA_BLOCK_OUTPUTS, depth * GLOSSA_BLOCK_OUTPUTS);
#pragma clang loop unroll(full)
      for (int i = 0; i < height; i++) {
        sums[i] = NAME(add)(sums[i], block, tile + k * TILE_ROWS + i * GLOSSA_BLOCK_INPUTS);
      }
    }
    int32_t totals[TILE_ROWS][TILE_COLUMNS];
#pragma clang loop unroll(full)
    for (int i = 0; i < height; i++) NAME(total)(sums[i], totals[i]);

    const float *scales = layer.scales + column, *bias = layer.bias + column;
    for (ptrdiff_t i = 0; i < rows; i++) {
      float *output = y + i * layer.outputs + column;
      if (column + TILE_COLUMNS <= layer.outputs) {
        floats row = __builtin_convertvector(*(const integers *)totals[i], floats);
        *(floats *)output = row * row_scales[i] * *(const floats *)scales + *(const floats *)bias;
        continue;
      }
      for (ptrdiff_t j = 0; column + j < layer.outputs; j++) {
        output[j] = (float)totals[i][j] * row_scales[i] * scales[j] + bias[j];
      }
    }
  }
}

/// A few rows stay in the nearest cache while the weights stream past them.
TARGET static void NAME(multiply)(glossa_quantized_layer layer, const float *x, ptrdiff_t rows, float *y,
                                  void *scratch) {
  ptrdiff_t depth = (layer.inputs + GLOSSA_BLOCK_INPUTS - 1) / GLOSSA_BLOCK_INPUTS * GLOSSA_BLOCK_INPUTS;
  _Static_assert((1 + TILE_ROWS) * sizeof(int16_t) <= GLOSSA_QUANTIZED_SCRATCH, "the scratch is too small");
  // A tile has four inputs of each of its rows, then the next four of each, and so on.
  int16_t *rounded = scratch, *tile = rounded + depth;
  for (ptrdiff_t first = 0; first < rows; first += TILE_ROWS) {
    ptrdiff_t count = rows - first < TILE_ROWS ? rows - first : TILE_ROWS;
    float row_scales[TILE_ROWS];
    if (count < TILE_ROWS) memset(tile, 0, (size_t)(TILE_ROWS * depth) * sizeof *tile);
    for (ptrdiff_t i = 0; i < count; i++) {
      row_scales[i] = NAME(round_row)(x + (first + i) * layer.inputs, layer.inputs, depth, rounded);
      for (ptrdiff_t k = 0; k < depth; k += GLOSSA_BLOCK_INPUTS) {
        memcpy(tile + k * TILE_ROWS + i * GLOSSA_BLOCK_INPUTS, rounded + k, GLOSSA_BLOCK_INPUTS * sizeof *tile);
      }
    }
#define MULTIPLY(height) \
  NAME(multiply_rows)(height, layer, tile, row_scales, count, depth, y + first * layer.outputs)
    if (count > 2 * TILE_ROWS / 3) {
      MULTIPLY(TILE_ROWS);
    } else if (count > TILE_ROWS / 3) {
      MULTIPLY(2 * TILE_ROWS / 3);
    } else {
      MULTIPLY(TILE_ROWS / 3);
    }
#undef MULTIPLY
  }
}

static const glossa_quantized_kernel NAME(kernel) = {.name = LABEL, .multiply = NAME(multiply)};

#undef INLINE
#undef NAME
#undef LABEL
#undef TARGET
#undef TILE_ROWS
#undef TILE_COLUMNS
#undef REARRANGE
