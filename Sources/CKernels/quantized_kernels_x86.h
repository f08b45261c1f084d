// The steps of quantized_kernels_template.h on x86. Weights are widened to 16 bits in registers, where
// `vpmaddwd` multiplies and adds neighbours without saturating. That leaves two sums for each column.

#include <immintrin.h>

/// Four 16-bit inputs.
GLOSSA_INLINE int64_t four_inputs(const int16_t *x) {
  int64_t bits;
  memcpy(&bits, x, sizeof bits);
  return bits;
}

// MARK: AVX2

#define AVX2 __attribute__((target("avx2")))

typedef struct { __m256i left, right; } block_avx2, sums_avx2;

AVX2 GLOSSA_INLINE block_avx2 load_avx2(const int8_t *weights, ptrdiff_t panel_size) {
  return (block_avx2){_mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *)weights)),
                      _mm256_cvtepi8_epi16(_mm_loadu_si128((const __m128i *)(weights + 16)))};
}

AVX2 GLOSSA_INLINE sums_avx2 add_avx2(sums_avx2 sums, block_avx2 block, const int16_t *x) {
  __m256i inputs = _mm256_set1_epi64x(four_inputs(x));
  return (sums_avx2){_mm256_add_epi32(sums.left, _mm256_madd_epi16(block.left, inputs)),
                     _mm256_add_epi32(sums.right, _mm256_madd_epi16(block.right, inputs))};
}

AVX2 GLOSSA_INLINE void total_avx2(sums_avx2 sums, int32_t *totals) {
  __m256i shuffled = _mm256_hadd_epi32(sums.left, sums.right);
  _mm256_storeu_si256((__m256i *)totals, _mm256_permute4x64_epi64(shuffled, _MM_SHUFFLE(3, 1, 2, 0)));
}

// Six rows' sums take 12 of the 16 registers.
#define NAME(name) name##_avx2
#define LABEL "AVX2"
#define TARGET AVX2
#define TILE_ROWS 6
#define TILE_COLUMNS 8
#include "quantized_kernels_template.h"

// MARK: AVX-512

#define AVX512 __attribute__((target("avx512f,avx512bw"), min_vector_width(512)))

typedef struct { __m512i left, right; } block_avx512, sums_avx512;

AVX512 GLOSSA_INLINE block_avx512 load_avx512(const int8_t *weights, ptrdiff_t panel_size) {
  return (block_avx512){_mm512_cvtepi8_epi16(_mm256_loadu_si256((const __m256i *)weights)),
                        _mm512_cvtepi8_epi16(_mm256_loadu_si256((const __m256i *)(weights + panel_size)))};
}

AVX512 GLOSSA_INLINE sums_avx512 add_avx512(sums_avx512 sums, block_avx512 block, const int16_t *x) {
  __m512i inputs = _mm512_set1_epi64(four_inputs(x));
  return (sums_avx512){_mm512_add_epi32(sums.left, _mm512_madd_epi16(block.left, inputs)),
                       _mm512_add_epi32(sums.right, _mm512_madd_epi16(block.right, inputs))};
}

AVX512 GLOSSA_INLINE void total_avx512(sums_avx512 sums, int32_t *totals) {
  __m512i even = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
  __m512i odd = _mm512_add_epi32(even, _mm512_set1_epi32(1));
  _mm512_storeu_si512(totals, _mm512_add_epi32(_mm512_permutex2var_epi32(sums.left, even, sums.right),
                                               _mm512_permutex2var_epi32(sums.left, odd, sums.right)));
}

#define NAME(name) name##_avx512
#define LABEL "AVX-512"
#define TARGET AVX512
#define TILE_ROWS 12
#define TILE_COLUMNS 16
#include "quantized_kernels_template.h"

// MARK: AVX-512 with VNNI, which multiplies and adds in one instruction

#define VNNI __attribute__((target("avx512f,avx512bw,avx512vnni"), min_vector_width(512)))

typedef block_avx512 block_vnni, sums_vnni;
#define load_vnni load_avx512
#define total_vnni total_avx512

VNNI GLOSSA_INLINE sums_vnni add_vnni(sums_vnni sums, block_vnni block, const int16_t *x) {
  __m512i inputs = _mm512_set1_epi64(four_inputs(x));
  // Clang would split the intrinsic into two instructions again.
  __asm__("vpdpwssd %2, %1, %0" : "+v"(sums.left) : "v"(block.left), "v"(inputs));
  __asm__("vpdpwssd %2, %1, %0" : "+v"(sums.right) : "v"(block.right), "v"(inputs));
  return sums;
}

#define NAME(name) name##_vnni
#define LABEL "AVX-512 VNNI"
#define TARGET VNNI
#define TILE_ROWS 12
#define TILE_COLUMNS 16
#include "quantized_kernels_template.h"
