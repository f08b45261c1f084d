#include "terms.h"

#include <string.h>

#include "dispatch.h"

typedef uint8_t bytes __attribute__((vector_size(32), aligned(1), may_alias));
typedef bool bits __attribute__((ext_vector_type(32)));

/// A bit for each of the 64 bytes at `window`, which is set where `test` holds of `b`.
#define WHERE(test) (HALF(window, test) | HALF(window + 32, test) << 32)
#define HALF(address, test)                                 \
  ({                                                        \
    bytes b = *(const bytes *)(address);                    \
    bits passed = __builtin_convertvector((test), bits);    \
    uint32_t half;                                          \
    memcpy(&half, &passed, sizeof half);                    \
    (uint64_t)half;                                         \
  })

GLOSSA_INLINE size_t take_lowest(uint64_t *set) {
  size_t lowest = (size_t)__builtin_ctzll(*set | 1ull << 63);
  *set &= *set - 1;
  return lowest;
}

// Unicode's rules for ASCII look one byte each way, and never past a blank. So they can be applied to all the
// bytes of a window at once, as operations on bits, and no branch depends on the length of a word.
GLOSSA_KERNEL(size_t, glossa_cut_ascii,
              (const uint8_t *text, size_t count, size_t *position, glossa_word *words, size_t room),
              (text, count, position, words, room)) {
  size_t found = 0, at = *position;
  uint8_t padded[64];
  while (at < count && room - found >= glossa_least_word_room) {
    const uint8_t *window = text + at;
    if (count - at < 64) window = memcpy(memset(padded, ' ', 64), window, count - at);
    uint64_t blanks = WHERE(b <= ' '), others = WHERE(b > '~');
    uint64_t cuts = blanks & (others - 1) & ~others;
    if (!cuts) break;
    size_t last_cut = 63 - (size_t)__builtin_clzll(cuts);
    uint64_t taken = (1ull << last_cut) - 1;

    uint64_t letters = WHERE((b | 0x20) - 'a' < 26), digits = WHERE(b - '0' < 10);
    uint64_t in_words = WHERE((b == '.') | (b == '\'')), in_numbers = in_words | WHERE((b == ',') | (b == ';'));
    uint64_t bridges = (in_words & letters << 1 & letters >> 1) | (in_numbers & digits << 1 & digits >> 1);
    uint64_t joined = (letters | digits | bridges | WHERE(b == '_')) & taken;
    uint64_t marks = ~(joined | blanks) & taken;
    uint64_t starts = (joined & ~(joined << 1)) | marks, ends = (joined << 1 & ~joined) | marks << 1;

    // Eight are written at a time. Any beyond the last are overwritten later.
    glossa_word *next = words + found;
    found += (size_t)__builtin_popcountll(starts);
    do {
#pragma unroll
      for (int i = 0; i < 8; i++, next++) {
        next->start = next->place_start = at + take_lowest(&starts);
        next->end = next->place_end = at + take_lowest(&ends);
      }
    } while (starts);
    at += last_cut + 1;
  }
  *position = at < count ? at : count;
  return found;
}

GLOSSA_KERNEL(size_t, glossa_tally,
              (const uint32_t *terms, size_t count, uint32_t *slots, size_t bits, uint32_t *ids,
               uint16_t *counts),
              (terms, count, slots, bits, ids, counts)) {
  const size_t mask = ((size_t)1 << bits) - 1;
  memset(slots, 0xFF, sizeof *slots << bits);
  uint32_t distinct = 0;
  for (size_t i = 0; i < count; i++) {
    // An empty slot leads to the next free entry, which holds this term with a count of zero. So whether a term
    // is new, which nothing could predict, takes no branch.
    uint32_t term = ids[distinct] = terms[i];
    counts[distinct] = 0;
    size_t slot = (term * 0x9E3779B1u) >> (32 - bits);
    uint32_t entry;
    for (;; slot = (slot + 1) & mask) {
      entry = __builtin_unpredictable(slots[slot] < distinct) ? slots[slot] : distinct;
      if (__builtin_expect(ids[entry] == term, 1)) break;
    }
    slots[slot] = entry;
    counts[entry] += counts[entry] != UINT16_MAX;
    distinct += entry == distinct;
  }
  return distinct;
}
