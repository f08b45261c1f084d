// The neural kernels, written once for vectors of any width. neural_kernels.c includes this file several
// times, with NAME, LABEL, TARGET, LANES, TILE_ROWS and SQUARE_ROOT.

#define INLINE TARGET static inline __attribute__((always_inline))
#define PANEL (2 * LANES)
#define floats NAME(floats)
#define integers NAME(integers)
#define shorts NAME(shorts)

typedef float floats __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef uint32_t integers __attribute__((vector_size(4 * LANES), aligned(4)));
typedef int16_t shorts __attribute__((vector_size(2 * LANES), aligned(2), may_alias));

// MARK: Vector arithmetic

INLINE ptrdiff_t NAME(clamp)(ptrdiff_t count, ptrdiff_t limit) {
  return count < 0 ? 0 : count < limit ? count : limit;
}

/// Reads the first `count` floats of a vector, and zeros for the rest.
INLINE floats NAME(load)(const float *source, ptrdiff_t count) {
  if (count >= LANES) return *(const floats *)source;
  floats x = {0};
  if (count > 0) memcpy(&x, source, (size_t)count * sizeof(float));
  return x;
}

/// Writes the first `count` floats of a vector.
INLINE void NAME(store)(float *destination, floats x, ptrdiff_t count) {
  if (count >= LANES) {
    *(floats *)destination = x;
  } else if (count > 0) {
    floats copy = x;
    memcpy(destination, &copy, (size_t)count * sizeof(float));
  }
}

INLINE floats NAME(maximum)(floats a, floats b) {
  integers is_greater = (integers)(a > b);
  return (floats)((is_greater & (integers)a) | (~is_greater & (integers)b));
}

INLINE float NAME(sum)(floats x) {
  float sum = 0;
  for (int lane = 0; lane < LANES; lane++) sum += x[lane];
  return sum;
}

/// e^x for x ≤ 0, as 2^n e^r with |r| ≤ ln(2) / 2. Stops at e^-60, so that no product is subnormal.
INLINE floats NAME(exponential)(floats x) {
  x = NAME(maximum)(x, (floats){0} - 60.0f);
  const float rounder = 0x1.8p23f;  // Adding it leaves the nearest integer in the low bits.
  floats shifted = x * 1.44269504f + rounder;
  floats n = shifted - rounder;
  floats r = x - n * 0.693359375f + n * 2.12194440e-4f;
  floats series = ((r * (1.0f / 720) + 1.0f / 120) * r + 1.0f / 24) * r + 1.0f / 6;
  series = ((series * r + 0.5f) * r + 1.0f) * r + 1.0f;
  return (floats)((integers)series + ((integers)shifted << 23));
}

// MARK: Matrix products

/// Multiplies `height` rows by a panel, in registers. `height` must be a constant, so that loops unroll.
/// Only the first `rows` rows exist; the others repeat the last and are not stored.
INLINE void NAME(multiply_tile)(const int height, const float *x, ptrdiff_t x_stride, ptrdiff_t rows,
                                const float *panel, ptrdiff_t depth, floats left_start, floats right_start,
                                float *y, ptrdiff_t y_stride, ptrdiff_t columns) {
  floats left[TILE_ROWS], right[TILE_ROWS];
  const float *row[TILE_ROWS];
#pragma clang loop unroll(full)
  for (int i = 0; i < height; i++) {
    left[i] = left_start;
    right[i] = right_start;
    row[i] = x + NAME(clamp)(i, rows - 1) * x_stride;
  }
  for (ptrdiff_t k = 0; k < depth; k++) {
    floats left_weights = *(const floats *)(panel + k * PANEL);
    floats right_weights = *(const floats *)(panel + k * PANEL + LANES);
#pragma clang loop unroll(full)
    for (int i = 0; i < height; i++) {
      left[i] += row[i][k] * left_weights;
      right[i] += row[i][k] * right_weights;
    }
  }
#pragma clang loop unroll(full)
  for (int i = 0; i < height; i++) {
    if (i >= rows) continue;
    NAME(store)(y + i * y_stride, left[i], columns);
    NAME(store)(y + i * y_stride + LANES, right[i], columns - LANES);
  }
}

/// y = x P + bias for the first `columns` columns of a panel P of `depth` × PANEL floats. `bias` may be null.
TARGET static void NAME(multiply_panel)(const float *x, ptrdiff_t x_stride, ptrdiff_t rows,
                                        const float *panel, ptrdiff_t depth, const float *bias, float *y,
                                        ptrdiff_t y_stride, ptrdiff_t columns) {
  floats left = {0}, right = {0};
  if (bias) {
    left = NAME(load)(bias, columns);
    right = NAME(load)(bias + LANES, columns - LANES);
  }
  for (ptrdiff_t i = 0; i < rows; i += TILE_ROWS) {
#define MULTIPLY(height)                                                                      \
  NAME(multiply_tile)(height, x + i * x_stride, x_stride, rows - i, panel, depth, left, right, \
                      y + i * y_stride, y_stride, columns)
    if (rows - i > 2 * TILE_ROWS / 3) {
      MULTIPLY(TILE_ROWS);
    } else if (rows - i > TILE_ROWS / 3) {
      MULTIPLY(2 * TILE_ROWS / 3);
    } else {
      MULTIPLY(TILE_ROWS / 3);
    }
#undef MULTIPLY
  }
}

/// Widens one panel of the weights at a time, so they are read from the model file as they lie there.
TARGET static void NAME(dense)(const float *x, ptrdiff_t rows, ptrdiff_t inputs, const int16_t *weights,
                               const float *scales, uint32_t scale_mask, const float *bias,
                               ptrdiff_t outputs, float *y, float *panel) {
  for (ptrdiff_t column = 0; column < outputs; column += PANEL) {
    ptrdiff_t columns = NAME(clamp)(outputs - column, PANEL);
    int16_t padded[PANEL] = {0};
    for (ptrdiff_t k = 0; k < inputs; k++) {
      const int16_t *row = weights + k * outputs + column;
      __builtin_prefetch(row + GLOSSA_PANEL_WIDTH, 0, 2);
      if (columns < PANEL) row = memcpy(padded, row, (size_t)columns * sizeof(int16_t));
      float scale = scales[k & scale_mask];
      *(floats *)(panel + k * PANEL) = __builtin_convertvector(*(const shorts *)row, floats) * scale;
      *(floats *)(panel + k * PANEL + LANES) =
          __builtin_convertvector(*(const shorts *)(row + LANES), floats) * scale;
    }
    NAME(multiply_panel)(x, inputs, rows, panel, inputs, bias + column, y + column, outputs, columns);
  }
}

// MARK: Attention

/// Turns `scale * scores + bias` into probabilities. The row has room for a whole number of vectors.
INLINE void NAME(softmax)(float *scores, ptrdiff_t count, float scale, const float *bias) {
  for (ptrdiff_t j = count; j % LANES != 0; j++) scores[j] = -__builtin_inff();
  floats peaks = (floats){0} - __builtin_inff(), sums = {0};
  for (ptrdiff_t j = 0; j < count; j += LANES) {
    floats *x = (floats *)(scores + j);
    *x *= scale;
    if (bias) *x += NAME(load)(bias + j, count - j);
    peaks = NAME(maximum)(peaks, *x);
  }
  float peak = peaks[0];
  for (int lane = 1; lane < LANES; lane++) peak = peaks[lane] > peak ? peaks[lane] : peak;
  for (ptrdiff_t j = 0; j < count; j += LANES) {
    floats *x = (floats *)(scores + j);
    *x = NAME(exponential)(*x - peak);
    sums += *x;
  }
  float reciprocal = 1 / NAME(sum)(sums);
  for (ptrdiff_t j = 0; j < count; j += LANES) *(floats *)(scores + j) *= reciprocal;
}

/// For each head, context = softmax(Q Kᵀ / √d + bias) V.
TARGET static void NAME(attention)(const float *projections, ptrdiff_t length, ptrdiff_t heads,
                                   ptrdiff_t head_size, const float *position_bias, ptrdiff_t reach,
                                   float *context, float *scratch) {
  ptrdiff_t width = heads * head_size, stride = 3 * width;
  ptrdiff_t padded_length = (length + PANEL - 1) / PANEL * PANEL;
  float *scores = scratch, *panel = scratch + padded_length * padded_length;
  float scale = 1 / __builtin_sqrtf((float)head_size);
  for (ptrdiff_t head = 0; head < heads; head++) {
    const float *queries = projections + head * head_size, *keys = queries + width, *values = keys + width;
    for (ptrdiff_t first = 0; first < length; first += PANEL) {
      ptrdiff_t count = NAME(clamp)(length - first, PANEL);
      if (count < PANEL) memset(panel, 0, (size_t)(head_size * PANEL) * sizeof(float));
      for (ptrdiff_t j = 0; j < count; j++) {
        for (ptrdiff_t k = 0; k < head_size; k++) panel[k * PANEL + j] = keys[(first + j) * stride + k];
      }
      NAME(multiply_panel)(queries, stride, length, panel, head_size, NULL, scores + first, padded_length,
                           PANEL);
    }
    for (ptrdiff_t i = 0; i < length; i++) {
      const float *bias = position_bias ? position_bias + head * (2 * reach + 1) + reach - i : NULL;
      NAME(softmax)(scores + i * padded_length, length, scale, bias);
    }
    for (ptrdiff_t first = 0; first < head_size; first += PANEL) {
      ptrdiff_t count = head_size - first;
      for (ptrdiff_t j = 0; j < length; j++) {
        const float *value = values + j * stride + first;
        *(floats *)(panel + j * PANEL) = NAME(load)(value, count);
        *(floats *)(panel + j * PANEL + LANES) = NAME(load)(value + LANES, count - LANES);
      }
      NAME(multiply_panel)(scores, padded_length, length, panel, length, NULL,
                           context + head * head_size + first, width, count);
    }
  }
}

// MARK: Element-wise kernels

TARGET static void NAME(add_and_normalize)(float *x, const float *addend, ptrdiff_t rows, ptrdiff_t width,
                                           const float *gain, const float *bias, float epsilon) {
  for (ptrdiff_t row = 0; row < rows; row++, x += width, addend += width) {
    floats sums = {0}, squares = {0};
    for (ptrdiff_t j = 0; j < width; j += LANES) {
      floats value = NAME(load)(x + j, width - j) + NAME(load)(addend + j, width - j);
      NAME(store)(x + j, value, width - j);
      sums += value;
    }
    float mean = NAME(sum)(sums) / (float)width;
    for (ptrdiff_t j = 0; j < width; j++) x[j] -= mean;
    for (ptrdiff_t j = 0; j < width; j += LANES) {
      floats deviation = NAME(load)(x + j, width - j);
      squares += deviation * deviation;
    }
    float scale = 1 / __builtin_sqrtf(NAME(sum)(squares) / (float)width + epsilon);
    for (ptrdiff_t j = 0; j < width; j++) x[j] = x[j] * scale * gain[j] + bias[j];
  }
}

/// erfc(|x| / √2) by formula 7.1.26 of Abramowitz and Stegun, given |x| and exp(−x² / 2).
INLINE floats NAME(complement)(floats magnitude, floats bell) {
  floats t = 1.0f / (1.0f + magnitude * (0.3275911f * 0.70710678f));
  floats series = ((t * 1.061405429f - 1.453152027f) * t + 1.421413741f) * t - 0.284496736f;
  return (series * t + 0.254829592f) * t * bell;
}

/// x Φ(x) = max(x, 0) − |x| erfc(|x| / √2) / 2.
TARGET static void NAME(gelu)(float *values, ptrdiff_t count) {
  for (ptrdiff_t j = 0; j < count; j += LANES) {
    floats x = NAME(load)(values + j, count - j);
    floats magnitude = (floats)((integers)x & 0x7fffffff);
    floats complement = NAME(complement)(magnitude, NAME(exponential)(x * x * -0.5f));
    NAME(store)(values + j, NAME(maximum)(x, (floats){0}) - 0.5f * magnitude * complement, count - j);
  }
}

/// Φ(x) = 1/2 ± (1 − erfc(|x| / √2)) / 2, with the sign of x.
TARGET static void NAME(gelu_with_slopes)(float *values, float *slopes, ptrdiff_t count) {
  for (ptrdiff_t j = 0; j < count; j += LANES) {
    floats x = NAME(load)(values + j, count - j);
    floats bell = NAME(exponential)(x * x * -0.5f);
    floats half = 0.5f - 0.5f * NAME(complement)((floats)((integers)x & 0x7fffffff), bell);
    floats share = 0.5f + (floats)((integers)half ^ ((integers)x & 0x80000000));
    NAME(store)(values + j, x * share, count - j);
    // The slope of a unit that is far from turning on would make subnormal products, which are slow.
    floats slope = share + x * bell * 0.39894228f;
    NAME(store)(slopes + j, (floats)((integers)slope & (integers)(x > -6.0f)), count - j);
  }
}

TARGET static void NAME(plain_softmax)(float *values, ptrdiff_t count) {
  float peak = values[0], total = 0;
  for (ptrdiff_t j = 1; j < count; j++) peak = values[j] > peak ? values[j] : peak;
  for (ptrdiff_t j = 0; j < count; j += LANES) {
    NAME(store)(values + j, NAME(exponential)(NAME(load)(values + j, count - j) - peak), count - j);
  }
  for (ptrdiff_t j = 0; j < count; j++) total += values[j];
  // Probabilities too small to matter become zeros, for the same reason.
  for (ptrdiff_t j = 0; j < count; j++) values[j] = values[j] > 1e-10f ? values[j] / total : 0;
}

TARGET static void NAME(adam)(float *weights, float *gradient, float *first_moment, float *second_moment,
                              ptrdiff_t count, glossa_adam_step step) {
  // The moments of a weight whose gradient stays zero would decay into the slow subnormal range.
  const float floor = 1e-20f;
  for (ptrdiff_t j = 0; j < count; j += LANES) {
    ptrdiff_t rest = count - j;
    floats g = NAME(load)(gradient + j, rest);
    floats m = NAME(load)(first_moment + j, rest) * step.first_decay + g * (1 - step.first_decay) + floor;
    floats v =
        NAME(load)(second_moment + j, rest) * step.second_decay + g * g * (1 - step.second_decay) + floor;
    floats root = SQUARE_ROOT(v);
    floats w = NAME(load)(weights + j, rest) - step.rate * m / (root + step.epsilon);
    NAME(store)(weights + j, w, rest);
    NAME(store)(gradient + j, (floats){0}, rest);
    NAME(store)(first_moment + j, m, rest);
    NAME(store)(second_moment + j, v, rest);
  }
}

static const glossa_neural_kernels NAME(kernels) = {
    .name = LABEL,
    .dense = NAME(dense),
    .attention = NAME(attention),
    .add_and_normalize = NAME(add_and_normalize),
    .gelu = NAME(gelu),
    .gelu_with_slopes = NAME(gelu_with_slopes),
    .softmax = NAME(plain_softmax),
    .adam = NAME(adam),
};

#undef INLINE
#undef PANEL
#undef floats
#undef integers
#undef shorts
#undef NAME
#undef LABEL
#undef TARGET
#undef LANES
#undef TILE_ROWS
#undef SQUARE_ROOT
