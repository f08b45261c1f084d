// The assembler's .incbin copies each file in. Clang looks for it along the header search paths, to which
// Package.swift adds Models/. Unlike #embed, this works in every Clang that Swift 6 comes with.
#include "CBuiltinModels.h"

// Asking for the files also makes them inputs of this one, so that a new model is noticed by the build.
#if !__has_include("language.glossa") || !__has_include("pos.glossa") || !__has_include("lemma.glossa") || \
    !__has_include("entities.glossa") || !__has_include("sentiment.glossa") ||                             \
    !__has_include("entities-es-pt.glossa") || !__has_include("sentiment-es.glossa")
#error "A file of Sources/CBuiltinModels/Models is missing. Restore it with git."
#endif

#ifdef __APPLE__
#define SECTION(name) ".pushsection __TEXT,__const\n"
#define SYMBOL(name) ".private_extern _" name "\n.globl _" name "\n_" name ":\n"
#else
#define SECTION(name) ".pushsection .rodata." name ",\"a\"\n"
#define SYMBOL(name) ".hidden " name "\n.globl " name "\n" name ":\n"
#endif

// One symbol a model, since Apple's linker may move symbols apart: its length, and 64 bytes on, its file.
#define MODEL(name, file)                                                                           \
  __asm__(SECTION("glossa_file_" #name) ".p2align 6\n" SYMBOL("glossa_file_" #name)                 \
          ".quad 2f - 1f\n.space 56\n1:\n.incbin \"" file ".glossa\"\n2:\n.byte 0\n.popsection\n");  \
  extern const uint64_t glossa_file_##name[] __attribute__((visibility("hidden")));                 \
  GlossaModelBytes glossa_model_##name(void) {                                                      \
    return (GlossaModelBytes){(const uint8_t *)glossa_file_##name + 64, (size_t)glossa_file_##name[0]}; \
  }

MODEL(language, "language")
MODEL(pos, "pos")
MODEL(lemma, "lemma")
MODEL(entities, "entities")
MODEL(sentiment, "sentiment")
MODEL(entities_es_pt, "entities-es-pt")
MODEL(sentiment_es, "sentiment-es")
