// The inner loops of neural networks, compiled once for each vector width.
//
// Every kernel computes a row from that row alone (attention: from its own sequence alone) and adds in a
// fixed order, so a text's vector does not depend on the texts that share its batch.

#pragma once
#include <stddef.h>
#include <stdint.h>

/// The most columns that a kernel works on at once. Scratch sizes are stated in this unit.
#define GLOSSA_PANEL_WIDTH 32

/// One step of Adam. `rate` includes the bias correction.
typedef struct {
  float rate, first_decay, second_decay, epsilon;
} glossa_adam_step;

/// The kernels for one vector width. All matrices are row-major.
typedef struct {
  /// The instructions that they use.
  const char *_Nonnull name;

  /// y = x W + bias, where W is `inputs` × `outputs` and its row r is its integers times scales[r & scale_mask].
  /// `scratch` holds `inputs * GLOSSA_PANEL_WIDTH` floats.
  void (*_Nonnull dense)(const float *_Nonnull x, ptrdiff_t rows, ptrdiff_t inputs,
                         const int16_t *_Nonnull weights, const float *_Nonnull scales, uint32_t scale_mask,
                         const float *_Nonnull bias, ptrdiff_t outputs, float *_Nonnull y,
                         float *_Nonnull scratch);

  /// Multi-head self-attention over one sequence. A row of `projections` is a token's query, key and value.
  ///
  /// Unless null, `position_bias[head * (2 * reach + 1) + reach + key - query]` is added to each score, and
  /// `length` is at most `reach + 1`. With `n` being `length` rounded up to the panel width, `scratch`
  /// holds `n * n + max(n, head_size) * GLOSSA_PANEL_WIDTH` floats.
  void (*_Nonnull attention)(const float *_Nonnull projections, ptrdiff_t length, ptrdiff_t heads,
                             ptrdiff_t head_size, const float *_Nullable position_bias, ptrdiff_t reach,
                             float *_Nonnull context, float *_Nonnull scratch);

  /// x = LayerNorm(x + addend), row by row.
  void (*_Nonnull add_and_normalize)(float *_Nonnull x, const float *_Nonnull addend, ptrdiff_t rows,
                                     ptrdiff_t width, const float *_Nonnull gain,
                                     const float *_Nonnull bias, float epsilon);

  /// x = x Φ(x), the Gaussian error linear unit.
  void (*_Nonnull gelu)(float *_Nonnull x, ptrdiff_t count);

  /// The same, and each of `slopes` becomes the derivative there, Φ(x) + x φ(x).
  void (*_Nonnull gelu_with_slopes)(float *_Nonnull x, float *_Nonnull slopes, ptrdiff_t count);

  /// x = exp(x) / Σ exp(x), for one or more numbers.
  void (*_Nonnull softmax)(float *_Nonnull x, ptrdiff_t count);

  /// Moves `weights` against `gradient`, updates both moments, and clears `gradient`.
  void (*_Nonnull adam)(float *_Nonnull weights, float *_Nonnull gradient, float *_Nonnull first_moment,
                        float *_Nonnull second_moment, ptrdiff_t count, glossa_adam_step step);
} glossa_neural_kernels;

/// Returns one of the sets of kernels that this processor runs, from the widest at rank 0 to the portable one, and
/// null after that.
const glossa_neural_kernels *_Nullable glossa_neural_kernels_at(int rank);

/// Returns the kernels for the widest vectors that this processor has.
const glossa_neural_kernels *_Nonnull glossa_widest_neural_kernels(void);
