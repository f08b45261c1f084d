// Sums over the rows of a dense matrix that a sparse vector picks. A row has `width` values.
#pragma once
#include "kernel.h"

/// sums += Σ factors[i] · matrix[ids[i]]. Null `factors` are all 1.
GLOSSA_DECLARE(void, glossa_sum_rows,
               (const float *matrix, size_t width, const uint32_t *ids, const float *factors, size_t count,
                float *sums));

/// The same over 16-bit and 8-bit rows. Row r stands for its integers times scales[r & scale_mask].
GLOSSA_DECLARE(void, glossa_sum_rows_int16,
               (const int16_t *matrix, size_t width, const float *scales, uint32_t scale_mask,
                const uint32_t *ids, const float *factors, size_t count, float *sums));
GLOSSA_DECLARE(void, glossa_sum_rows_int8,
               (const int8_t *matrix, size_t width, const float *scales, uint32_t scale_mask,
                const uint32_t *ids, const float *factors, size_t count, float *sums));

/// matrix[ids[i]] += factors[i] · step, for every i. Null `factors` are all 1.
GLOSSA_DECLARE(void, glossa_add_to_rows,
               (float *matrix, size_t width, const uint32_t *ids, const float *factors, size_t count,
                const float *step));
