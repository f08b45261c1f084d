#include "duals.h"

#include <math.h>
#include <string.h>

#include "strip_loops.h"

// Only the sums over a row gain from fused multiplication, so the rest rounds alike on every processor.
#pragma clang fp contract(off)

GLOSSA_INLINE float squared_length(glossa_sparse_row row) {
  four_floats sums = {0};
  size_t i = 0;
  for (; i + 4 <= row.count; i += 4) {
    four_floats values = *(const four_floats *)(row.values + i);
    sums += values * values;
  }
  float total = sums[0] + sums[1] + sums[2] + sums[3];
  for (; i < row.count; i++) total += row.values[i] * row.values[i];
  return total;
}

/// Σⱼ vⱼ xⱼ², plus 1 for the bias, plus the ridge.
GLOSSA_INLINE void find_curvatures(const float *weights, size_t lanes, size_t stride, glossa_sparse_row row,
                                   const float *ridges, float *curvatures) {
  if (stride > lanes) {
    sum_strip(weights + lanes, lanes, stride, row, true, curvatures, NO_ROW);
  } else {
    float length = squared_length(row);
    for (size_t lane = 0; lane < lanes; lane++) curvatures[lane] = length;
  }
  for (size_t lane = 0; lane < lanes; lane++) curvatures[lane] += 1 + fabsf(ridges[lane]);
}

/// `lanes` and `stride` are constants once this is inlined, so that each loop over the lanes becomes vector code.
GLOSSA_INLINE double improve(const glossa_dual_problem *problem, size_t lanes, size_t stride, size_t *active,
                             size_t *count, float slack) {
  const glossa_sparse_row *rows = problem->rows;
  float *weights = problem->weights, *state = problem->state;
  float bias[16], scores[16], slopes[16], steps[16];
  double gains[16] = {0};
  memcpy(bias, problem->bias, lanes * sizeof(float));
  const size_t total = *count;
  size_t kept = 0;
  for (size_t position = 0; position < total; position++) {
    // Rows come in random order, which no hardware prefetcher can follow.
    if (position + 4 < total) {
      __builtin_prefetch(rows + active[position + 4]);
      for (size_t i = 0; i < 3 * lanes; i += 16) __builtin_prefetch(state + 3 * lanes * active[position + 4] + i);
    }
    const size_t index = active[position];
    const glossa_sparse_row row = rows[index];
    float *duals = state + 3 * lanes * index, *ridges = duals + lanes, *curvatures = ridges + lanes;
    sum_strip(weights, lanes, stride, row, false, scores, position + 2 < total ? rows[active[position + 2]] : NO_ROW);

    // With the ridge d: slope = y (w · x + b) - 1 + d α, and α' = max(0, α - slope / curvature).
    int moves = 0;
    for (size_t lane = 0; lane < lanes; lane++) {
      float slope = copysignf(1, ridges[lane]) * (scores[lane] + bias[lane] + ridges[lane] * duals[lane]) - 1;
      slopes[lane] = ridges[lane] != 0 ? slope : 2 * slack;
      moves |= (duals[lane] > 0) | (slopes[lane] < 0);
    }
    if (moves) {
      if (curvatures[0] == 0) find_curvatures(weights, lanes, stride, row, ridges, curvatures);
      for (size_t lane = 0; lane < lanes; lane++) {
        float wanted = -slopes[lane] / curvatures[lane];
        float change = wanted > -duals[lane] ? wanted : -duals[lane];
        duals[lane] += change;
        steps[lane] = copysignf(1, ridges[lane]) * change;
        bias[lane] += steps[lane];
        gains[lane] -= change * (slopes[lane] + 0.5f * change * curvatures[lane]);
      }
      update_strip(weights, lanes, stride, row, steps);
    }
    int stays = 0;
    for (size_t lane = 0; lane < lanes; lane++) stays |= (duals[lane] > 0) | (slopes[lane] <= slack);
    active[kept] = index;
    kept += stays;
  }
  *count = kept;
  memcpy(problem->bias, bias, lanes * sizeof(float));
  double gain = 0;
  for (size_t lane = 0; lane < lanes; lane++) gain += gains[lane];
  return gain;
}

#define IMPROVE(lanes)                                                                    \
  (problem->stride > lanes ? improve(problem, lanes, 2 * lanes, active, count, slack)     \
                           : improve(problem, lanes, lanes, active, count, slack))

GLOSSA_KERNEL(double, glossa_improve_duals,
              (const glossa_dual_problem *problem, size_t *active, size_t *count, float slack),
              (problem, active, count, slack)) {
  const size_t lanes = problem->lanes;
  return lanes == 1 ? IMPROVE(1) : lanes == 4 ? IMPROVE(4) : lanes == 8 ? IMPROVE(8) : IMPROVE(16);
}

/// The logarithm is read off the float's bits with a quadratic correction, to within 0.006.
GLOSSA_INLINE float rough_log(float x) {
  int32_t bits;
  memcpy(&bits, &x, sizeof bits);
  float fraction = (float)(bits & 0x7FFFFF) * 0x1p-23f;
  return ((float)((bits >> 23) - 127) + fraction + 0.3466f * fraction * (1 - fraction)) * 0.693147f;
}

GLOSSA_INLINE void contrast(float *weights, size_t feature_count, size_t lanes, const float *positive_shares,
                            float entry_count, float strength) {
  // Each side is smoothed in proportion to its size, so that a feature with no counts has r = 0.
  float positive_factors[16], negative_factors[16], scales[16];
  for (size_t lane = 0; lane < lanes; lane++) {
    positive_factors[lane] = 0.5f / positive_shares[lane];
    negative_factors[lane] = 0.5f / fmaxf(1e-6f, 1 - positive_shares[lane]);
  }
  double sums[16] = {0};
  float *end = weights + 2 * lanes * feature_count;
  for (float *counts = weights; counts < end; counts += 2 * lanes) {
    float total = counts[lanes];
#pragma clang loop unroll(disable)
    for (size_t lane = 0; lane < lanes; lane++) {
      float ratio = rough_log((1 + counts[lane] * positive_factors[lane]) /
                              (1 + (total - counts[lane]) * negative_factors[lane]));
      counts[lane] = 0;
      counts[lanes + lane] = ratio * ratio;
      sums[lane] += total * ratio * ratio;
    }
  }
  for (size_t lane = 0; lane < lanes; lane++)
    scales[lane] = sums[lane] > 0 ? strength * entry_count / (float)sums[lane] : 0;
  for (float *counts = weights; counts < end; counts += 2 * lanes)
    for (size_t lane = 0; lane < lanes; lane++)
      counts[lanes + lane] = 1 - strength + scales[lane] * counts[lanes + lane];
}

GLOSSA_KERNEL(void, glossa_contrast_variances,
              (float *weights, size_t feature_count, size_t lanes, const float *positive_shares, float entry_count,
               float strength),
              (weights, feature_count, lanes, positive_shares, entry_count, strength)) {
  if (lanes == 1) contrast(weights, feature_count, 1, positive_shares, entry_count, strength);
  else if (lanes == 4) contrast(weights, feature_count, 4, positive_shares, entry_count, strength);
  else if (lanes == 8) contrast(weights, feature_count, 8, positive_shares, entry_count, strength);
  else contrast(weights, feature_count, 16, positive_shares, entry_count, strength);
}
