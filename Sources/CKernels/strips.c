#include "strips.h"

#include "dispatch.h"

#define AT(index) (weights + row.ids[index] * stride)
#define VALUE(index) (squared ? row.values[index] * row.values[index] : row.values[index])

// Four sums at once, so that no addition waits for the one before it.
GLOSSA_INLINE void sum_strip(const float *weights, size_t lanes, size_t stride, glossa_sparse_row row,
                             bool squared, float *sums) {
  size_t i = 0;
  if (lanes == 1) {
    float a = 0, b = 0, c = 0, d = 0;
    for (; i + 4 <= row.count; i += 4) {
      a += VALUE(i) * *AT(i);
      b += VALUE(i + 1) * *AT(i + 1);
      c += VALUE(i + 2) * *AT(i + 2);
      d += VALUE(i + 3) * *AT(i + 3);
    }
    for (; i < row.count; i++) a += VALUE(i) * *AT(i);
    *sums = (a + b) + (c + d);
    return;
  }
  glossa_floats a = {0}, b = {0}, c = {0}, d = {0};
  for (; i < row.count; i += 2) {
    const glossa_floats *first = (const glossa_floats *)AT(i);
    a += VALUE(i) * first[0];
    if (lanes == 16) b += VALUE(i) * first[1];
    if (i + 1 == row.count) break;
    const glossa_floats *second = (const glossa_floats *)AT(i + 1);
    c += VALUE(i + 1) * second[0];
    if (lanes == 16) d += VALUE(i + 1) * second[1];
  }
  ((glossa_floats *)sums)[0] = a + c;
  if (lanes == 16) ((glossa_floats *)sums)[1] = b + d;
}

GLOSSA_KERNEL(void, glossa_strip_scores,
              (const float *weights, size_t lanes, size_t stride, glossa_sparse_row row, float *sums),
              (weights, lanes, stride, row, sums)) {
  if (lanes == 16) return sum_strip(weights, 16, stride, row, false, sums);
  sum_strip(weights, lanes == 1 ? 1 : 8, stride, row, false, sums);
}

GLOSSA_KERNEL(void, glossa_strip_squares,
              (const float *weights, size_t lanes, size_t stride, glossa_sparse_row row, float *sums),
              (weights, lanes, stride, row, sums)) {
  sum_strip(weights, lanes, stride, row, true, sums);
}

GLOSSA_KERNEL(void, glossa_strip_update,
              (float *weights, size_t lanes, size_t stride, glossa_sparse_row row, const float *steps),
              (weights, lanes, stride, row, steps)) {
  bool scaled = stride > lanes;
  if (lanes == 1) {
    float step = *steps;
    for (size_t i = 0; i < row.count; i++) *AT(i) += row.values[i] * (scaled ? step * AT(i)[1] : step);
    return;
  }
  // Most rows move few labels, so a half whose steps are all zero is left alone.
  for (size_t half = 0; half < lanes; half += 8) {
    glossa_floats step = *(const glossa_floats *)(steps + half);
    bool moves = false;
    for (int lane = 0; lane < 8; lane++) moves |= step[lane] != 0;
    for (size_t i = 0; moves && i < row.count; i++) {
      glossa_floats *weight = (glossa_floats *)(AT(i) + half);
      *weight += row.values[i] * (scaled ? step * weight[lanes / 8] : step);
    }
  }
}
