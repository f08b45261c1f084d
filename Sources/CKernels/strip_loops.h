// The loops over one sparse row and a strip, which strips.c and duals.c inline.
#pragma once
#include "dispatch.h"
#include "strips.h"

#define AT(index) (weights + row.ids[index] * stride)
#define NO_ROW ((glossa_sparse_row){0})
#define VALUE(index) (squared ? row.values[index] * row.values[index] : row.values[index])

/// Asks for the cache lines that hold a row's entry `i`, if it has one.
GLOSSA_INLINE void prefetch_entry(glossa_sparse_row row, size_t i) {
  if (i >= row.count) return;
  __builtin_prefetch(row.ids + i);
  __builtin_prefetch(row.values + i);
}

/// Four sums at once, so that no addition waits for the one before it.
///
/// Meanwhile it asks for the row `ahead`, a line at a time, since asking for it all at once would stall.
GLOSSA_INLINE void sum_strip(const float *weights, size_t lanes, size_t stride, glossa_sparse_row row,
                             bool squared, float *sums, glossa_sparse_row ahead) {
  float single[4] = {0};
  four_floats narrow[2] = {{0}};
  glossa_floats low[2] = {{0}}, high[2] = {{0}};
#define ADD(index, k)                                                                          \
  do {                                                                                         \
    if (lanes == 1) single[(k) % 4] += VALUE(index) * *AT(index);                              \
    if (lanes == 4) narrow[(k) % 2] += VALUE(index) * *(const four_floats *)AT(index);         \
    if (lanes >= 8) low[(k) % 2] += VALUE(index) * ((const glossa_floats *)AT(index))[0];      \
    if (lanes == 16) high[(k) % 2] += VALUE(index) * ((const glossa_floats *)AT(index))[1];    \
  } while (0)
  size_t i = 0;
  for (; i + 16 <= row.count; i += 16) {
    prefetch_entry(ahead, i);
#pragma unroll
    for (int k = 0; k < 16; k++) ADD(i + k, k);
  }
  for (size_t j = i; j < ahead.count && j < i + 128; j += 16) prefetch_entry(ahead, j);
  for (; i + 4 <= row.count; i += 4) {
#pragma unroll
    for (int k = 0; k < 4; k++) ADD(i + k, k);
  }
#pragma unroll
  for (int k = 0; k < 3; k++)
    if (i + k < row.count) ADD(i + k, lanes == 1 ? 0 : k);
#undef ADD
  if (lanes == 1) *sums = (single[0] + single[1]) + (single[2] + single[3]);
  if (lanes == 4) *(four_floats *)sums = narrow[0] + narrow[1];
  if (lanes >= 8) ((glossa_floats *)sums)[0] = low[0] + low[1];
  if (lanes == 16) ((glossa_floats *)sums)[1] = high[0] + high[1];
}

GLOSSA_INLINE void update_strip(float *weights, size_t lanes, size_t stride, glossa_sparse_row row,
                                const float *steps) {
  bool scaled = stride > lanes;
  if (lanes == 1) {
    float step = *steps;
#pragma unroll 4
    for (size_t i = 0; i < row.count; i++) *AT(i) += row.values[i] * (scaled ? step * AT(i)[1] : step);
    return;
  }
  if (lanes == 4) {
    four_floats step = *(const four_floats *)steps;
#pragma unroll 4
    for (size_t i = 0; i < row.count; i++) {
      four_floats *weight = (four_floats *)AT(i);
      *weight += row.values[i] * (scaled ? step * weight[1] : step);
    }
    return;
  }
  // Most rows move few labels, so a half whose steps are all zero is left alone.
  for (size_t half = 0; half < lanes; half += 8) {
    glossa_floats step = *(const glossa_floats *)(steps + half);
    bool moves = false;
    for (int lane = 0; lane < 8; lane++) moves |= step[lane] != 0;
    if (!moves) continue;
#pragma unroll 4
    for (size_t i = 0; i < row.count; i++) {
      glossa_floats *weight = (glossa_floats *)(AT(i) + half);
      *weight += row.values[i] * (scaled ? step * weight[lanes / 8] : step);
    }
  }
}
