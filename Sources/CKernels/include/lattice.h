// Dynamic programs over a linear chain. A sentence is `length` rows of `stride` floats, one for each state
// and then padding; `stride` is a multiple of 8 and `length` is at least 1.
#pragma once
#include "kernel.h"

/// A square matrix over states. Columns go in blocks of 8, and block b has entries that matter only in
/// the rows rows[block_starts[b]] ..< rows[block_starts[b + 1]]. Span schemes forbid most of the others.
/// The spans[b] blocks from b on, at most 4, have the same rows, so that one pass over those serves them all.
typedef struct {
  const float *values;
  const uint32_t *block_starts;
  const uint32_t *rows;
  const uint8_t *spans;
} glossa_state_matrix;

/// What lets Viterbi's algorithm pass over most hubs: the states from which many others can be reached.
typedef struct {
  /// The forward matrix without the hubs' rows.
  glossa_state_matrix others;
  /// For each hub, no less than its best step is worth, and −∞ for any other state. Null if there are no hubs.
  const float *ceilings;
  /// 0 for each state that some hub leads to, and +∞ for any other.
  const float *unreached;
} glossa_hubs;

/// What it is worth to go from state to state: `forward` by [from][to], and `backward` by [to][from].
typedef struct {
  glossa_state_matrix forward, backward;
  size_t stride;
  glossa_hubs hubs;
} glossa_chain;

/// Viterbi's algorithm. `scores` are overwritten by those of the best path into each state. It takes a float of
/// the stack for each state.
GLOSSA_DECLARE(void, glossa_best_path,
               (const glossa_chain *chain, float *scores, size_t length, uint32_t *path));

/// factors[i] = exp(inverse_temperature · (scores[i] − the highest score)), but 0 only for a score of −∞ and
/// otherwise at least exp(`floor`). `count` is a multiple of 8.
GLOSSA_DECLARE(void, glossa_score_factors,
               (const float *scores, size_t count, float inverse_temperature, float floor, float *factors));

/// The forward-backward algorithm over factors, not scores. Every row is scaled on its own. Afterwards
/// P(state j at t | state i at t − 1) = forward[i][j] · factors[t][j] / backward[t − 1][i].
GLOSSA_DECLARE(void, glossa_marginals,
               (const glossa_chain *chain, float *factors, size_t length, float *backward, float *marginals));

/// counts[i][j] += Σ P(state i at t − 1, state j at t) / forward[i][j], from the results of
/// `glossa_marginals`, over the states i that are more probable than `least`.
GLOSSA_DECLARE(void, glossa_count_transitions,
               (const float *factors, const float *backward, const float *marginals, size_t length,
                size_t stride, float least, float *counts));
