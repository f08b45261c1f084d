// One sparse row against a strip: the weights of 1, 4, 8 or 16 labels (`lanes`), side by side for each feature.
// A feature's weights start at weights[id * stride].
#pragma once
#include "kernel.h"

typedef struct {
  const uint32_t *ids;
  const float *values;
  size_t count;
} glossa_sparse_row;

/// sums[lane] = Σ values[i] · weights[ids[i]][lane].
GLOSSA_DECLARE(void, glossa_strip_scores,
               (const float *weights, size_t lanes, size_t stride, glossa_sparse_row row, float *sums));

/// sums[lane] = Σ values[i]² · weights[ids[i]][lane].
GLOSSA_DECLARE(void, glossa_strip_squares,
               (const float *weights, size_t lanes, size_t stride, glossa_sparse_row row, float *sums));

/// weights[ids[i]][lane] += values[i] · steps[lane]. Where `stride` is twice `lanes`, each feature's weights
/// are followed by as many factors, which multiply what is added.
GLOSSA_DECLARE(void, glossa_strip_update,
               (float *weights, size_t lanes, size_t stride, glossa_sparse_row row, const float *steps));

