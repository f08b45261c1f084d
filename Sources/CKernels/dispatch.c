#include "dispatch.h"

bool glossa_has_avx2(void) { return GLOSSA_HAS_AVX2; }
