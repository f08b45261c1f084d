#include "strips.h"

#include "strip_loops.h"

GLOSSA_KERNEL(void, glossa_strip_scores,
              (const float *weights, size_t lanes, size_t stride, glossa_sparse_row row, float *sums),
              (weights, lanes, stride, row, sums)) {
  if (lanes == 16) sum_strip(weights, 16, stride, row, false, sums, NO_ROW);
  else if (lanes == 8) sum_strip(weights, 8, stride, row, false, sums, NO_ROW);
  else if (lanes == 4) sum_strip(weights, 4, stride, row, false, sums, NO_ROW);
  else sum_strip(weights, 1, stride, row, false, sums, NO_ROW);
}

GLOSSA_KERNEL(void, glossa_strip_squares,
              (const float *weights, size_t lanes, size_t stride, glossa_sparse_row row, float *sums),
              (weights, lanes, stride, row, sums)) {
  sum_strip(weights, lanes, stride, row, true, sums, NO_ROW);
}

GLOSSA_KERNEL(void, glossa_strip_update,
              (float *weights, size_t lanes, size_t stride, glossa_sparse_row row, const float *steps),
              (weights, lanes, stride, row, steps)) {
  update_strip(weights, lanes, stride, row, steps);
}
