extension ModelComponent {
  /// Every kind of component that this version runs. A file that requires any other is refused unread.
  package static let knownKinds: Set<String> = [
    // Tables
    "matrix", "pairs", "strings",
    // Subwords
    "byte_pairs", "prefixed_pieces", "subword_vocabulary", "unigram", "word_pieces",
    // Neural
    "branched_transformer", "dense_layer", "layer_normalization", "quantized_layer",
    "stacked_transformer", "transformer", "transformer_layer",
    // Encoders
    "contextual_embedder", "encoder", "first_piece_embedder", "word_vectors",
    // Tagging
    "context_scorer", "edit_trees", "gazetteer", "irregular_words", "known_spans", "lemma_lexicon",
    "lemmatizer", "orthography", "tagger", "token_scorer",
    "tokenization",
    // Features and Classification
    "classifier", "imported_head", "linear", "network", "ngram-features", "transfer", "vocabulary",
    // Assistants
    "assistant", "slot_values",
  ]
}

extension GlossaError {
  /// The error for a model with components that this version cannot run.
  static func unknownKinds(_ kinds: [String]) -> GlossaError {
    GlossaError(
      "the model needs \(kinds.map { $0.quoted() }.listed()), which this version of Glossa lacks",
      remedy: "Upgrade Glossa.", kind: .model)
  }
}
