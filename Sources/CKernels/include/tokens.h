// The features of a sentence's tokens, while a tagger learns.
#pragma once
#include "kernel.h"

/// Token t's features are ids[starts[t]] ..< ids[starts[t + 1]], and starts[0] is 0.
typedef struct {
  uint32_t *ids;
  size_t *starts;
} glossa_token_features;

/// Deals `width` features a token into those below `common_count` and the others, each in their order.
///
/// Token t's are first ORed with the `width` numbers at masks[mask_starts[t]], and any that is then all ones is
/// left out. Either list needs room for every feature, and for eight more.
GLOSSA_DECLARE(void, glossa_sample_features,
               (const uint32_t *features, size_t width, size_t length, const uint32_t *masks,
                const uint32_t *mask_starts, uint32_t common_count, glossa_token_features common,
                glossa_token_features rare));

/// Adds the rows of each token's features to that token's row of `sums`, which has `stride` floats.
///
/// A row of `matrix` has `stride` numbers rounded up to a multiple of 16, and `stride` is a multiple of 8. A
/// token's rows are added in 16 bits, and their sum stops at either end of that range.
GLOSSA_DECLARE(void, glossa_sum_integer_rows,
               (const int16_t *matrix, glossa_token_features features, size_t length, float *sums,
                size_t stride));
