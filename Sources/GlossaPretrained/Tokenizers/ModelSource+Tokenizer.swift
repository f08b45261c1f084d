import Glossa

extension ModelSource {
  /// Reads the model's `tokenizer.json`, or else the older files that hold a vocabulary alone.
  func tokenizer() throws -> any SubwordTokenizer {
    if let json = try json("tokenizer.json") {
      let file = TokenizerFile(json: json, source: self)
      switch file.modelType {
      case "WordPiece": return try WordPieceTokenizer(file)
      case "BPE": return try BytePairTokenizer(file)
      case "Unigram": return try UnigramTokenizer(file)
      case let type: throw unsupported("its tokenizer is \(type.quoted())")
      }
    }
    let options = try json("tokenizer_config.json") ?? [:]
    if let path = try path(of: "vocab.txt") {
      return try WordPieceTokenizer(vocabularyAt: path, options: options, source: self)
    }
    if let vocabulary = try json("vocab.json"), let merges = try path(of: "merges.txt") {
      return try BytePairTokenizer(vocabulary: vocabulary, mergesAt: merges, options: options, source: self)
    }
    throw incomplete(
      lacking: "tokenizer.json, no vocab.txt, and no vocab.json with merges.txt", savedBy: "tokenizer")
  }
}
