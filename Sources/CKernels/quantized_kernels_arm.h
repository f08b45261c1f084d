// The steps of quantized_kernels_template.h on 64-bit Arm.

#include <arm_neon.h>

#if defined(__linux__)
#include <sys/auxv.h>
#elif defined(__APPLE__)
#include <sys/sysctl.h>
#endif

// MARK: NEON, which every such processor has

/// For each of the four inputs, its weights at 16 bits.
typedef int16x8x4_t block_neon;
typedef struct { int32x4_t left, right; } sums_neon;

GLOSSA_INLINE block_neon load_neon(const int8_t *weights, ptrdiff_t panel_size) {
  int8x8x4_t bytes = vld4_s8(weights);
  return (block_neon){
      {vmovl_s8(bytes.val[0]), vmovl_s8(bytes.val[1]), vmovl_s8(bytes.val[2]), vmovl_s8(bytes.val[3])}};
}

GLOSSA_INLINE sums_neon add_neon(sums_neon sums, block_neon block, const int16_t *x) {
  int16x4_t inputs = vld1_s16(x);
#define ADD(k)                                                                \
  sums.left = vmlal_lane_s16(sums.left, vget_low_s16(block.val[k]), inputs, k); \
  sums.right = vmlal_high_lane_s16(sums.right, block.val[k], inputs, k)
  ADD(0);
  ADD(1);
  ADD(2);
  ADD(3);
#undef ADD
  return sums;
}

GLOSSA_INLINE void total_neon(sums_neon sums, int32_t *totals) {
  vst1q_s32(totals, sums.left);
  vst1q_s32(totals + 4, sums.right);
}

#define NAME(name) name##_neon
#define LABEL "NEON"
#define TARGET
#define TILE_ROWS 9
#define TILE_COLUMNS 8
#include "quantized_kernels_template.h"

// MARK: NEON with dot products of bytes, which do the same work in half the instructions

#define DOT __attribute__((target("dotprod")))

typedef struct { int8x16_t left, right; } block_dot;
typedef struct { sums_neon low, high; } sums_dot;

static bool has_dot_products(void) {
#if defined(__ARM_FEATURE_DOTPROD)
  return true;
#elif defined(__linux__)
  return getauxval(AT_HWCAP) & HWCAP_ASIMDDP;
#elif defined(__APPLE__)
  int answer = 0;
  size_t size = sizeof answer;
  return sysctlbyname("hw.optional.arm.FEAT_DotProd", &answer, &size, NULL, 0) == 0 && answer != 0;
#else
  return false;
#endif
}

/// Writes every four inputs as four low bytes and four high ones, all signed: x = low + 256 · high.
GLOSSA_INLINE void split_into_bytes(int16_t *inputs, ptrdiff_t count) {
  for (ptrdiff_t k = 0; k < count; k += GLOSSA_BLOCK_INPUTS) {
    int16x4_t x = vld1_s16(inputs + k);
    vst1_s8((int8_t *)(inputs + k), vmovn_s16(vcombine_s16(x, vrshr_n_s16(x, 8))));
  }
}

GLOSSA_INLINE block_dot load_dot(const int8_t *weights, ptrdiff_t panel_size) {
  return (block_dot){vld1q_s8(weights), vld1q_s8(weights + 16)};
}

DOT GLOSSA_INLINE sums_dot add_dot(sums_dot sums, block_dot block, const int16_t *x) {
  int8x8_t bytes = vld1_s8((const int8_t *)x);
  sums.low.left = vdotq_lane_s32(sums.low.left, block.left, bytes, 0);
  sums.low.right = vdotq_lane_s32(sums.low.right, block.right, bytes, 0);
  sums.high.left = vdotq_lane_s32(sums.high.left, block.left, bytes, 1);
  sums.high.right = vdotq_lane_s32(sums.high.right, block.right, bytes, 1);
  return sums;
}

/// The high part alone may pass 32 bits, so this adds unsigned numbers, which wrap back.
GLOSSA_INLINE int32x4_t joined(int32x4_t low, int32x4_t high) {
  return (int32x4_t)((uint32x4_t)low + ((uint32x4_t)high << 8));
}

GLOSSA_INLINE void total_dot(sums_dot sums, int32_t *totals) {
  total_neon((sums_neon){joined(sums.low.left, sums.high.left), joined(sums.low.right, sums.high.right)}, totals);
}

// Six rows' sums take 24 of the 32 registers.
#define NAME(name) name##_dot
#define LABEL "NEON with dot products"
#define TARGET DOT
#define TILE_ROWS 6
#define TILE_COLUMNS 8
#define REARRANGE split_into_bytes
#include "quantized_kernels_template.h"
