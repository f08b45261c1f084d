// Dual coordinate descent for the support vector machines of one strip. SupportVectorSolver.swift has the objective.
#pragma once
#include "strips.h"

typedef struct {
  const glossa_sparse_row *rows;
  /// w = v ⊙ Σᵢ αᵢ yᵢ xᵢ. Where `stride` is twice `lanes`, each feature's variances v follow its weights.
  float *weights;
  size_t lanes, stride;
  /// For each row, `lanes` numbers each of: α; the ridge y / (2 · cost · weight), or 0 in an unused lane; and the
  /// curvature, or 0 until it is first needed.
  float *state;
  /// `lanes` biases.
  float *bias;
} glossa_dual_problem;

/// Minimizes exactly over the α of each `active` row in turn, and returns the gain in the objective.
///
/// A row is dropped from `active`, and `*count` lowered, if in every lane its α is zero and it clears its margin by
/// `slack`.
GLOSSA_DECLARE(double, glossa_improve_duals,
               (const glossa_dual_problem *problem, size_t *active, size_t *count, float slack));

/// Turns counts into variances as FeatureContrast.swift says, and leaves the weights zero.
///
/// Each feature has twice `lanes` numbers: at first, how many positive rows of each lane have it, and then how
/// many rows have it in all. A lane's share is the part of all `entry_count` entries that its positive rows have.
GLOSSA_DECLARE(void, glossa_contrast_variances,
               (float *weights, size_t feature_count, size_t lanes, const float *positive_shares,
                float entry_count, float strength));
