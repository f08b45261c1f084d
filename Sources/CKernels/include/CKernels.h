// Every header of the module.
#pragma once
#include "kernel.h"
#include "duals.h"
#include "heap.h"
#include "neural_kernels.h"
#include "lattice.h"
#include "quantized_kernels.h"
#include "rows.h"
#include "strips.h"
#include "terms.h"
#include "tokens.h"
#include "unicode_tables.h"
