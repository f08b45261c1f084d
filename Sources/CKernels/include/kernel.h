// Every kernel is written once and compiled twice: for any processor, and for AVX2 with FMA.
// `name` picks at run time; `name_portable` is the twin that tests compare it with.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GLOSSA_DECLARE(result, name, parameters) \
  result name parameters;                        \
  result name##_portable parameters

/// Whether the kernels run their AVX2 form on this processor.
bool glossa_has_avx2(void);

/// Asks for a cache line that will be read soon.
static inline void glossa_prefetch(const void *address) { __builtin_prefetch(address); }
