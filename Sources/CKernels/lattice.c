#include "lattice.h"

#include <math.h>
#include <string.h>

#include "dispatch.h"

typedef int32_t ints __attribute__((vector_size(32), aligned(4), may_alias));
typedef bool bits __attribute__((ext_vector_type(8)));

// Macros, since vectors of 32 bytes cannot be passed to functions without AVX.
#define AT(address) (*(glossa_floats *)(address))
#define ALL(value) ((glossa_floats){0} + (value))
#define WHERE(mask, a, b) ((glossa_floats)(((ints)(a) & (mask)) | ((ints)(b) & ~(mask))))
/// A bit for each lane in which a comparison holds.
#define LANES_WHERE(test)                               \
  ({                                                    \
    bits passed = __builtin_convertvector((test), bits); \
    uint8_t lanes_passed;                               \
    memcpy(&lanes_passed, &passed, 1);                  \
    lanes_passed;                                       \
  })
#define RAISE(best, candidate)                          \
  do {                                                  \
    glossa_floats raised = (candidate);                 \
    (best) = WHERE((best) > raised, (best), raised);    \
  } while (0)

GLOSSA_INLINE float larger(float a, float b) { return a > b ? a : b; }

GLOSSA_INLINE float highest_lane(const glossa_floats *lanes) {
  glossa_floats v = *lanes;
  return larger(larger(larger(v[0], v[4]), larger(v[2], v[6])), larger(larger(v[1], v[5]), larger(v[3], v[7])));
}

GLOSSA_INLINE float highest(const float *values, size_t count) {
  glossa_floats best = AT(values);
  for (size_t i = 8; i < count; i += 8) RAISE(best, AT(values + i));
  return highest_lane(&best);
}

/// The first i for which a[i] + b[i] is highest, or 0 if nothing is above −∞.
GLOSSA_INLINE uint32_t best_sum(const float *a, const float *b, size_t count) {
  glossa_floats lanes = AT(a) + AT(b);
  for (size_t i = 8; i < count; i += 8) RAISE(lanes, AT(a + i) + AT(b + i));
  float best = highest_lane(&lanes);
  for (size_t i = 0; i < count; i += 8) {
    unsigned equal = LANES_WHERE(AT(a + i) + AT(b + i) == best);
    if (equal) return (uint32_t)i + (uint32_t)__builtin_ctz(equal);
  }
  return 0;
}

/// What one step along the chain makes of a vector and a matrix, for each column j.
typedef enum {
  ADD_BEST,  // output[j] += max over i of (vector[i] + matrix[i][j])
  MULTIPLY,  // output[j] = Σ vector[i] · matrix[i][j]
} step_kind;

GLOSSA_INLINE void take_row(step_kind kind, float value, const float *row, int width, glossa_floats *totals) {
  for (int v = 0; v < width; v++) {
    if (kind == ADD_BEST) RAISE(totals[v], value + AT(row + 8 * v));
    else totals[v] += value * AT(row + 8 * v);
  }
}

GLOSSA_INLINE void step_span(step_kind kind, const float *vector, const glossa_state_matrix *matrix,
                             size_t stride, size_t block, int width, float *output) {
  const uint32_t *row = matrix->rows + matrix->block_starts[block];
  const uint32_t *end = matrix->rows + matrix->block_starts[block + 1];
  const float *columns = matrix->values + 8 * block;
  glossa_floats even[4], odd[4];
  for (int v = 0; v < width; v++) even[v] = odd[v] = ALL(kind == ADD_BEST ? -INFINITY : 0);
  for (; row + 2 <= end; row += 2) {
    take_row(kind, vector[row[0]], columns + row[0] * stride, width, even);
    take_row(kind, vector[row[1]], columns + row[1] * stride, width, odd);
  }
  if (row < end) take_row(kind, vector[row[0]], columns + row[0] * stride, width, even);
  for (int v = 0; v < width; v++) {
    float *lanes = output + 8 * (block + v);
    if (kind == ADD_BEST) AT(lanes) += WHERE(even[v] > odd[v], even[v], odd[v]);
    else AT(lanes) = even[v] + odd[v];
  }
}

/// The kind and each width are constants once this is inlined, so that a span's totals stay in registers.
GLOSSA_INLINE void step(step_kind kind, const float *vector, const glossa_state_matrix *matrix, size_t stride,
                        float *output) {
  for (size_t block = 0; block < stride / 8; block += matrix->spans[block]) {
    switch (matrix->spans[block]) {
    case 1: step_span(kind, vector, matrix, stride, block, 1, output); break;
    case 2: step_span(kind, vector, matrix, stride, block, 2, output); break;
    case 3: step_span(kind, vector, matrix, stride, block, 3, output); break;
    default: step_span(kind, vector, matrix, stride, block, 4, output);
    }
  }
}

/// Raises `best` by the steps from one hub, and returns the lowest of it among the states that hubs lead to.
GLOSSA_INLINE float take_hub(const glossa_chain *chain, size_t hub, float value, float *best) {
  const float *row = chain->forward.values + hub * chain->stride;
  glossa_floats negated = ALL(-INFINITY);
  for (size_t j = 0; j < chain->stride; j += 8) {
    RAISE(AT(best + j), value + AT(row + j));
    // A state that nothing reaches gives ∞ − ∞, and a comparison with that is false.
    glossa_floats lowness = -AT(best + j) - AT(chain->hubs.unreached + j);
    negated = WHERE(lowness > negated, lowness, negated);
  }
  return -highest_lane(&negated);
}

/// The same as a step of ADD_BEST. One hub is usually so far ahead that even the best steps from the others could
/// not beat its worst, and then their rows are never read.
GLOSSA_INLINE void step_past_hubs(const glossa_chain *chain, const float *before, float *output) {
  const size_t stride = chain->stride;
  const float *ceilings = chain->hubs.ceilings;
  float best[stride];
  for (size_t j = 0; j < stride; j += 8) AT(best + j) = ALL(0);
  step(ADD_BEST, before, &chain->hubs.others, stride, best);
  size_t leader = best_sum(before, ceilings, stride);
  float lowest = take_hub(chain, leader, before[leader], best);
  for (size_t i = 0; i < stride; i += 8) {
    for (unsigned rivals = LANES_WHERE(AT(before + i) + AT(ceilings + i) > lowest); rivals; rivals &= rivals - 1) {
      size_t hub = i + (size_t)__builtin_ctz(rivals);
      if (hub != leader) lowest = take_hub(chain, hub, before[hub], best);
    }
  }
  for (size_t j = 0; j < stride; j += 8) AT(output + j) += AT(best + j);
}

GLOSSA_KERNEL(void, glossa_best_path, (const glossa_chain *chain, float *scores, size_t length, uint32_t *path),
              (chain, scores, length, path)) {
  const size_t stride = chain->stride;
  // best[t][j] = scores[t][j] + max over i of (best[t − 1][i] + forward[i][j])
  for (size_t t = 1; t < length; t++) {
    float *before = scores + (t - 1) * stride;
    // Sums that kept growing would lose their precision in a long sentence.
    if (t % 32 == 0) {
      float shift = highest(before, stride);
      for (size_t j = 0; j < stride; j += 8) AT(before + j) -= shift;
    }
    if (chain->hubs.ceilings) step_past_hubs(chain, before, before + stride);
    else step(ADD_BEST, before, &chain->forward, stride, before + stride);
  }
  // Finding each step again on the way back costs less than recording every state's.
  const float *last = scores + (length - 1) * stride;
  path[length - 1] = best_sum(last, last, stride);
  for (size_t t = length - 1; t > 0; t--)
    path[t - 1] = best_sum(scores + (t - 1) * stride, chain->backward.values + path[t] * stride, stride);
}

GLOSSA_KERNEL(void, glossa_score_factors,
              (const float *scores, size_t count, float inverse_temperature, float floor, float *factors),
              (scores, count, inverse_temperature, floor, factors)) {
  float shift = highest(scores, count);
  for (size_t i = 0; i < count; i += 8) {
    glossa_floats score = AT(scores + i), x = (score - shift) * inverse_temperature;
    RAISE(x, ALL(floor));
    // exp(x) = 2ⁿ exp(r), where n is the integer nearest x / ln 2. Adding 1.5 · 2²³ leaves n in the low bits.
    glossa_floats rounded = x * 1.44269504f + 0x1.8p23f;
    glossa_floats r = x - (rounded - 0x1.8p23f) * 0.69314718f;
    glossa_floats series = 1 + r * (1 + r * (0.5f + r * (1 / 6.f + r * (1 / 24.f + r * (1 / 120.f)))));
    glossa_floats power = (glossa_floats)((((ints)rounded & 0xFF) + 127 & 0xFF) << 23);
    AT(factors + i) = WHERE(score > ALL(-INFINITY), series * power, ALL(0));
  }
}

/// Scales `values` to add up to 1. Tiny ones become 0, since subnormal numbers are slow on many processors.
GLOSSA_INLINE void normalize(float *values, size_t stride) {
  glossa_floats v = {0};
  for (size_t j = 0; j < stride; j += 8) v += AT(values + j);
  float total = ((v[0] + v[4]) + (v[2] + v[6])) + ((v[1] + v[5]) + (v[3] + v[7]));
  float scale = total > 1e-37f ? 1 / total : 0;
  for (size_t j = 0; j < stride; j += 8) {
    glossa_floats scaled = AT(values + j) * scale;
    AT(values + j) = WHERE(scaled > ALL(1e-18f), scaled, ALL(0));
  }
}

GLOSSA_INLINE void scale_by(float *values, const float *factors, size_t stride) {
  for (size_t j = 0; j < stride; j += 8) AT(values + j) *= AT(factors + j);
  normalize(values, stride);
}

GLOSSA_KERNEL(void, glossa_marginals,
              (const glossa_chain *chain, float *factors, size_t length, float *backward, float *marginals),
              (chain, factors, length, backward, marginals)) {
  const size_t stride = chain->stride;
  for (size_t j = 0; j < stride; j++) marginals[j] = backward[(length - 1) * stride + j] = 1;
  // α[t][j] ∝ factors[t][j] · Σ over i of α[t − 1][i] · forward[i][j]
  for (size_t t = 0; t < length; t++) {
    float *alpha = marginals + t * stride;
    if (t > 0) step(MULTIPLY, alpha - stride, &chain->forward, stride, alpha);
    scale_by(alpha, factors + t * stride, stride);
  }
  // β[t − 1][i] ∝ Σ over j of forward[i][j] · factors[t][j] · β[t][j], and a marginal ∝ α · β
  for (size_t t = length; t-- > 0;) {
    float *beta = backward + t * stride;
    scale_by(marginals + t * stride, beta, stride);
    scale_by(factors + t * stride, beta, stride);
    if (t > 0) step(MULTIPLY, factors + t * stride, &chain->backward, stride, beta - stride);
  }
}

GLOSSA_KERNEL(void, glossa_count_transitions,
              (const float *factors, const float *backward, const float *marginals, size_t length,
               size_t stride, float least, float *counts),
              (factors, backward, marginals, length, stride, least, counts)) {
  for (size_t t = 0; t + 1 < length; t++) {
    const float *next = factors + (t + 1) * stride;
    for (size_t i = 0; i < stride; i++) {
      if (!(marginals[t * stride + i] > least)) continue;
      float weight = marginals[t * stride + i] / backward[t * stride + i];
      for (size_t j = 0; j < stride; j += 8) AT(counts + i * stride + j) += weight * AT(next + j);
    }
  }
}
