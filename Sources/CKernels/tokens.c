#include "tokens.h"

#include <string.h>

#include "dispatch.h"

typedef int16_t shorts __attribute__((vector_size(32), aligned(2), may_alias));
typedef uint32_t four_ids __attribute__((vector_size(16), aligned(4), may_alias));
typedef bool four_bits __attribute__((ext_vector_type(4)));

/// For each set of lanes, its members in order.
static const four_ids members[16] = {
    {0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
    {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3},
};

/// Writes four numbers at `end`, first those of `ids` in the lanes where `test` holds, and returns how many those are.
GLOSSA_INLINE size_t append_where(four_ids test, four_ids ids, uint32_t *end) {
  four_bits passed = __builtin_convertvector(test, four_bits);
  uint8_t set;
  memcpy(&set, &passed, 1);
  *(four_ids *)end = __builtin_shufflevector(ids, members[set & 15]);
  return (size_t)__builtin_popcount(set & 15);
}

GLOSSA_KERNEL(void, glossa_sample_features,
              (const uint32_t *features, size_t width, size_t length, const uint32_t *masks,
               const uint32_t *mask_starts, uint32_t common_count, glossa_token_features common,
               glossa_token_features rare),
              (features, width, length, masks, mask_starts, common_count, common, rare)) {
  size_t commons = 0, rares = 0;
  for (size_t t = 0; t < length; t++, features += width) {
    const uint32_t *mask = masks + mask_starts[t];
    // Every feature is written to both lists and counted in at most one, so that no branch is mispredicted.
    size_t i = 0;
    for (; i + 4 <= width; i += 4) {
      four_ids four = *(const four_ids *)(features + i) | *(const four_ids *)(mask + i);
      four_ids are_common = four < common_count;
      commons += append_where(are_common, four, common.ids + commons);
      rares += append_where(~are_common & (four != UINT32_MAX), four, rare.ids + rares);
    }
    for (; i < width; i++) {
      uint32_t feature = features[i] | mask[i];
      common.ids[commons] = rare.ids[rares] = feature;
      commons += feature < common_count;
      rares += feature - common_count < UINT32_MAX - common_count;
    }
    common.starts[t + 1] = commons;
    rare.starts[t + 1] = rares;
  }
}

/// `vectors` is a constant once this is inlined, so that the totals stay in registers for all the rows.
GLOSSA_INLINE void sum_columns(const int16_t *columns, size_t width, const uint32_t *ids, size_t count,
                               int vectors, float *sums, size_t room) {
  shorts totals[10];
  for (int v = 0; v < vectors; v++) totals[v] = (shorts){0};
  for (size_t i = 0; i < count; i++) {
    const shorts *row = (const shorts *)(columns + ids[i] * width);
    for (int v = 0; v < vectors; v++) totals[v] = __builtin_elementwise_add_sat(totals[v], row[v]);
  }
  for (int v = 0; v < vectors; v++) {
    glossa_floats *halves = (glossa_floats *)(sums + 16 * v);
    shorts all = totals[v];
    halves[0] += __builtin_convertvector(__builtin_shufflevector(all, all, 0, 1, 2, 3, 4, 5, 6, 7), glossa_floats);
    if (16 * (size_t)v + 8 < room)
      halves[1] +=
          __builtin_convertvector(__builtin_shufflevector(all, all, 8, 9, 10, 11, 12, 13, 14, 15), glossa_floats);
  }
}

#define SUM_COLUMNS(vectors)                                                                      \
  for (; column + 16 * vectors <= width; column += 16 * vectors)                                  \
    sum_columns(matrix + column, width, ids, count, vectors, sums + column, stride - column)

GLOSSA_KERNEL(void, glossa_sum_integer_rows,
              (const int16_t *matrix, glossa_token_features features, size_t length, float *sums, size_t stride),
              (matrix, features, length, sums, stride)) {
  const size_t width = (stride + 15) / 16 * 16;
  for (size_t t = 0; t < length; t++, sums += stride) {
    const uint32_t *ids = features.ids + features.starts[t];
    size_t count = features.starts[t + 1] - features.starts[t], column = 0;
    SUM_COLUMNS(10);
    SUM_COLUMNS(9);
    SUM_COLUMNS(8);
    SUM_COLUMNS(4);
    SUM_COLUMNS(2);
    SUM_COLUMNS(1);
  }
}
