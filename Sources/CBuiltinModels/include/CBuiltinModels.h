// The bytes of the ready-made model files. They are read-only, and the system pages them in on first use.
#pragma once
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const uint8_t *start;
  size_t count;
} GlossaModelBytes;

GlossaModelBytes glossa_model_language(void);
GlossaModelBytes glossa_model_pos(void);
GlossaModelBytes glossa_model_lemma(void);
GlossaModelBytes glossa_model_entities(void);
GlossaModelBytes glossa_model_sentiment(void);
GlossaModelBytes glossa_model_entities_es_pt(void);
GlossaModelBytes glossa_model_sentiment_es(void);
