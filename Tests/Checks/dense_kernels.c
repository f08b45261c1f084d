// Holds each kernel of a dense layer that this processor runs to its portable twin, and that to plain arithmetic.
// It needs no Swift, so check_kernels.py can build it for Arm in seconds. With an argument, it times them instead.

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "neural_kernels.h"
#include "quantized_kernels.h"

/// What the weights and the inputs are filled with.
typedef enum { RANDOM, HIGHEST, LOWEST, ALTERNATING, ZERO, FILLING_COUNT } filling;

/// One layer in 8 bits and in 16, a batch for it, and what it should give.
typedef struct {
  int rows, inputs, outputs;
  int8_t *bytes;
  int16_t *shorts;
  float *scales, *bias, *x, *scratch;
  double *expected;
} problem;

static int padded(int count, int step) { return (count + step - 1) / step * step; }

/// A number from −128 to 127.
static int value(filling kind, int index) {
  switch (kind) {
    case RANDOM: return rand() % 256 - 128;
    case HIGHEST: return 127;
    case LOWEST: return -128;
    case ALTERNATING: return index % 2 ? 127 : -128;
    default: return 0;
  }
}

static problem make_problem(int rows, int inputs, int outputs, filling of_weights, filling of_inputs) {
  int depth = padded(inputs, GLOSSA_BLOCK_INPUTS);
  problem p = {
      rows, inputs, outputs,
      .bytes = calloc(depth, padded(outputs, 2 * GLOSSA_BLOCK_OUTPUTS)),
      .shorts = calloc(inputs * outputs, sizeof(int16_t)),
      .scales = calloc(outputs, sizeof(float)),
      .bias = calloc(outputs, sizeof(float)),
      .x = calloc(rows * inputs, sizeof(float)),
      .scratch = calloc(depth * GLOSSA_PANEL_WIDTH, sizeof(float)),
      .expected = calloc(rows * outputs, sizeof(double)),
  };
  for (int i = 0; i < rows * inputs; i++) p.x[i] = (float)value(of_inputs, i) / 128;
  for (int j = 0; j < outputs; j++) {
    p.scales[j] = 0x1p-7f;
    p.bias[j] = (float)value(RANDOM, j) / 100;
    for (int i = 0; i < rows; i++) p.expected[i * outputs + j] = p.bias[j];
    for (int k = 0; k < inputs; k++) {
      int weight = value(of_weights, k);
      p.bytes[j / 8 * 8 * depth + k / 4 * 32 + j % 8 * 4 + k % 4] = (int8_t)weight;
      p.shorts[k * outputs + j] = (int16_t)(256 * weight);
      for (int i = 0; i < rows; i++) p.expected[i * outputs + j] += p.x[i * inputs + k] * weight / 128.0;
    }
  }
  return p;
}

static void free_problem(problem p) {
  void *blocks[] = {p.bytes, p.shorts, p.scales, p.bias, p.x, p.scratch, p.expected};
  for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) free(blocks[i]);
}

static bool exists(int bits, int rank) {
  return bits == 8 ? glossa_quantized_kernel_at(rank) != NULL : glossa_neural_kernels_at(rank) != NULL;
}

/// Multiplies the rows from `first` on.
static void multiply(problem p, int bits, int rank, int first, float *y) {
  const float *x = p.x + first * p.inputs, scale = 0x1p-15f;
  if (bits == 8) {
    glossa_quantized_layer layer = {p.bytes, p.scales, p.bias, p.inputs, p.outputs};
    glossa_quantized_kernel_at(rank)->multiply(layer, x, p.rows - first, y, p.scratch);
  } else {
    glossa_neural_kernels_at(rank)->dense(x, p.rows - first, p.inputs, p.shorts, &scale, 0, p.bias, p.outputs, y,
                                          p.scratch);
  }
}

static void require(bool condition, const char *fault, problem p, int bits, int rank) {
  if (condition) return;
  printf("The %d-bit kernel of rank %d %s, at %d × %d × %d.\n", bits, rank, fault, p.rows, p.inputs, p.outputs);
  exit(1);
}

static void check(problem p, int bits) {
  int count = p.rows * p.outputs, portable = 0;
  while (exists(bits, portable + 1)) portable++;
  float *twin = calloc(count, sizeof(float)), *y = calloc(count, sizeof(float));
  float *alone = calloc(p.outputs, sizeof(float));
  multiply(p, bits, portable, 0, twin);
  for (int i = 0; i < count; i++) {
    double allowed = 1e-5 + 2e-4 * p.inputs;
    require(fabs(twin[i] - p.expected[i]) <= allowed, "is wrong", p, bits, portable);
  }
  for (int rank = 0; rank <= portable; rank++) {
    multiply(p, bits, rank, 0, y);
    for (int i = 0; i < count; i++) {
      float allowed = bits == 8 ? 0 : 1e-5f * (1 + fabsf(twin[i])) * sqrtf(p.inputs);
      require(fabsf(y[i] - twin[i]) <= allowed, "differs from its twin", p, bits, rank);
    }
    multiply(p, bits, rank, p.rows - 1, alone);
    require(memcmp(alone, y + count - p.outputs, p.outputs * sizeof(float)) == 0, "depends on the batch", p, bits,
            rank);
  }
  free(twin);
  free(y);
  free(alone);
}

/// Prints each kernel's best speed on a layer of the default encoder's size.
static void time_kernels(void) {
  problem p = make_problem(264, 384, 1536, RANDOM, RANDOM);
  float *y = calloc(p.rows * p.outputs, sizeof(float));
  for (int bits = 8; bits <= 16; bits += 8) {
    for (int rank = 0; exists(bits, rank); rank++) {
      double best = INFINITY;
      for (int round = 0; round < 50; round++) {
        clock_t start = clock();
        multiply(p, bits, rank, 0, y);
        best = fmin(best, (double)(clock() - start) / CLOCKS_PER_SEC);
      }
      const char *name = bits == 8 ? glossa_quantized_kernel_at(rank)->name : glossa_neural_kernels_at(rank)->name;
      printf("| %d bits, %s | %.0f |\n", bits, name, 2e-9 * p.rows * p.inputs * p.outputs / best);
    }
  }
  free(y);
  free_problem(p);
}

int main(int argument_count, char **arguments) {
  if (argument_count > 1) {
    time_kernels();
    return 0;
  }
  // Rows, inputs and outputs: rests after whole tiles, and the depths at which sums come nearest to 32 bits.
  const int shapes[][3] = {{1, 1, 1},    {5, 7, 17},   {14, 9, 32},   {20, 33, 45}, {25, 4, 70},
                           {2, 516, 16}, {3, 1536, 9}, {1, GLOSSA_QUANTIZED_INPUTS, 8}};
  for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
    for (int pair = 0; pair < FILLING_COUNT * FILLING_COUNT; pair++) {
      problem p =
          make_problem(shapes[i][0], shapes[i][1], shapes[i][2], pair / FILLING_COUNT, pair % FILLING_COUNT);
      check(p, 8);
      check(p, 16);
      free_problem(p);
    }
  }
  for (int rank = 0; exists(8, rank); rank++) printf("8 bits: %s\n", glossa_quantized_kernel_at(rank)->name);
  for (int rank = 0; exists(16, rank); rank++) printf("16 bits: %s\n", glossa_neural_kernels_at(rank)->name);
  return 0;
}
