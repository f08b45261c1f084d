#include "rows.h"

#include "dispatch.h"

typedef int16_t shorts __attribute__((vector_size(16), aligned(2), may_alias));
typedef int8_t chars __attribute__((vector_size(8), aligned(1), may_alias));

#define SUM_STRIP(lanes, FACTOR, vectors)                                                          \
  for (; column + 8 * vectors <= width; column += 8 * vectors) {                                   \
    glossa_floats *out = (glossa_floats *)(sums + column), strip[vectors];                         \
    for (int v = 0; v < vectors; v++) strip[v] = out[v];                                           \
    for (size_t i = 0; i < count; i++) {                                                           \
      const lanes *row = (const lanes *)(matrix + ids[i] * width + column);                        \
      float factor = FACTOR;                                                                       \
      for (int v = 0; v < vectors; v++) strip[v] += factor * __builtin_convertvector(row[v], glossa_floats); \
    }                                                                                              \
    for (int v = 0; v < vectors; v++) out[v] = strip[v];                                           \
  }

// The last few columns go as two groups of four, which may overlap each other and columns that are done.
#define SUM_REST(FACTOR)                                                                           \
  if (column < width && width >= 4) {                                                              \
    typedef __typeof__((__typeof__(*matrix))0) four __attribute__((vector_size(4 * sizeof *matrix), aligned(1), may_alias)); \
    size_t last = width - 4, first = column < last ? column : last;                                \
    four_floats a = *(four_floats *)(sums + first), b = *(four_floats *)(sums + last);             \
    for (size_t i = 0; i < count; i++) {                                                           \
      float factor = FACTOR;                                                                       \
      a += factor * __builtin_convertvector(*(const four *)(matrix + ids[i] * width + first), four_floats); \
      b += factor * __builtin_convertvector(*(const four *)(matrix + ids[i] * width + last), four_floats); \
    }                                                                                              \
    for (; column < width; column++) sums[column] = column < last ? a[column - first] : b[column - last]; \
  }

// Columns go in strips of up to 32, so that a strip's sums stay in registers for all the rows.
#define SUM_STRIPS(lanes, FACTOR)                                                                  \
  size_t column = 0;                                                                               \
  SUM_STRIP(lanes, FACTOR, 4)                                                                      \
  SUM_STRIP(lanes, FACTOR, 3)                                                                      \
  SUM_STRIP(lanes, FACTOR, 2)                                                                      \
  SUM_STRIP(lanes, FACTOR, 1)                                                                      \
  SUM_REST(FACTOR)                                                                                 \
  for (; column < width; column++) {                                                               \
    float a = sums[column];                                                                        \
    for (size_t i = 0; i < count; i++) a += FACTOR * matrix[ids[i] * width + column];              \
    sums[column] = a;                                                                              \
  }

#define PLAIN (factors ? factors[i] : 1.0f)
#define SCALED (PLAIN * scales[ids[i] & scale_mask])

GLOSSA_KERNEL(void, glossa_sum_rows,
              (const float *matrix, size_t width, const uint32_t *ids, const float *factors, size_t count,
               float *sums),
              (matrix, width, ids, factors, count, sums)) {
  SUM_STRIPS(glossa_floats, PLAIN)
}

GLOSSA_KERNEL(void, glossa_sum_rows_int16,
              (const int16_t *matrix, size_t width, const float *scales, uint32_t scale_mask,
               const uint32_t *ids, const float *factors, size_t count, float *sums),
              (matrix, width, scales, scale_mask, ids, factors, count, sums)) {
  SUM_STRIPS(shorts, SCALED)
}

GLOSSA_KERNEL(void, glossa_sum_rows_int8,
              (const int8_t *matrix, size_t width, const float *scales, uint32_t scale_mask,
               const uint32_t *ids, const float *factors, size_t count, float *sums),
              (matrix, width, scales, scale_mask, ids, factors, count, sums)) {
  SUM_STRIPS(chars, SCALED)
}

GLOSSA_KERNEL(void, glossa_add_to_rows,
              (float *matrix, size_t width, const uint32_t *ids, const float *factors, size_t count,
               const float *step),
              (matrix, width, ids, factors, count, step)) {
  for (size_t i = 0; i < count; i++) {
    float *row = matrix + ids[i] * width, factor = PLAIN;
    size_t column = 0;
    for (; column + 8 <= width; column += 8)
      *(glossa_floats *)(row + column) += factor * *(const glossa_floats *)(step + column);
#pragma clang loop vectorize(disable)
    for (; column < width; column++) row[column] += factor * step[column];
  }
}
