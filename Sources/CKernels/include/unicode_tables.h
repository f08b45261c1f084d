// Unicode 15.0 as constant tables, so that text is cut and folded the same way on every system.
#pragma once
#include <stddef.h>
#include <stdint.h>

/// The packed properties of a scalar, which must be below 0x110000. ScalarTraits.swift unpacks them.
uint32_t glossa_scalar_traits(uint32_t scalar);

/// `count` sorted rows of five scalars, padded with zeros.
typedef struct {
  const uint32_t *cells;
  size_t count;
} glossa_scalar_map;

/// A scalar, then its full canonical decomposition, its full case folding, or its lower case.
glossa_scalar_map glossa_decompositions(void);
glossa_scalar_map glossa_folds(void);
glossa_scalar_map glossa_lowers(void);

/// Two scalars, then the one that they compose into.
glossa_scalar_map glossa_compositions(void);

/// The named character references of HTML 4, and `apos`: names and decimal values, parted by spaces.
const char *glossa_html_entities(void);
