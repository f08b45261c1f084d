// From a text's bytes to its words, and from the occurrences of its terms to their counts.
#pragma once
#include "kernel.h"

typedef struct {
  /// Where its normalized form is.
  size_t start, end;
  /// Where it stands in the text.
  size_t place_start, place_end;
} glossa_word;

/// The room that `glossa_cut_ascii` needs in order to make headway.
enum { glossa_least_word_room = 64 };

/// Finds the words and marks that `WordBreaks` does, from `*position` on, and returns how many.
///
/// `*position` must be the start of the text or be next to a blank byte, and is left so. It stops when room runs
/// short, and before a stretch between blanks that is not printable ASCII or is 64 bytes long.
GLOSSA_DECLARE(size_t, glossa_cut_ascii,
               (const uint8_t *text, size_t count, size_t *position, glossa_word *words, size_t room));

/// Lists the distinct `terms` in `ids`, in order of appearance, and returns how many there are. `counts` gets
/// how often each occurs, up to 65,535. Both need room for one more.
///
/// `slots` is scratch memory for 2 to the power of `bits` numbers, which must be more than the distinct terms.
GLOSSA_DECLARE(size_t, glossa_tally,
               (const uint32_t *terms, size_t count, uint32_t *slots, size_t bits, uint32_t *ids,
                uint16_t *counts));
