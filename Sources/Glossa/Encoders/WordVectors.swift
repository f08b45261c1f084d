/// One fixed vector for each word, as word2vec, GloVe and fastText publish them.
///
/// A word is looked up as written, and then in lower case. An unknown word's vector is zeros, and a text's
/// is the mean of its known words'.
package struct WordVectors: Embedder {
  static let kind = "word_vectors"

  private let words: StringTable
  private let vectors: WeightMatrix

  /// `vectors` has a row for each of `words`.
  package init(words: StringTable, vectors: WeightMatrix) {
    self.words = words
    self.vectors = vectors
  }

  package var dimension: Int { vectors.columnCount }
  package var layerCount: Int { 0 }
  package var inventory: any PieceInventory { self }

  package func keepingLayers(_ count: Int) -> WordVectors { self }

  package func quantized() -> WordVectors { WordVectors(words: words, vectors: vectors.quantized()) }

  package func keepingPieces(_ ids: [Int]) -> WordVectors? {
    WordVectors(words: words.selecting(ids), vectors: vectors.quantized(rows: ids))
  }

  package func embed(texts: [String], into rows: MatrixView, report: EmbeddingReport)
    rethrows
  {
    try Parallel.forEachBlock(of: texts.count, size: 256) { block in
      for index in block {
        let ids = knownWords(in: texts[index])
        let shares = ids.map { _ in 1 / Float(ids.count) }
        SparseVector.with(ids: ids, values: shares) { vectors.addRows($0, to: rows[index]) }
      }
      try report(block.upperBound, texts.count)
    }
  }

  package func embed(
    words sentences: [[String]], layers: [Int], into rows: MatrixView,
    report: EmbeddingReport
  ) rethrows {
    for (index, word) in sentences.joined().enumerated() {
      guard let id = id(of: word) else { continue }
      for slot in layers.indices {
        vectors.addRow(Int(id), to: rows[index].part(slot * dimension..<(slot + 1) * dimension))
      }
    }
    try report(sentences.count, sentences.count)
  }

  package func coverage(of texts: [String]) -> WordCoverage {
    var coverage = WordCoverage()
    for word in texts.lazy.flatMap({ Tokenizer().tokens(in: $0) }).map(\.text)
    where word.unicodeScalars.contains(where: { ScalarTraits($0).isLetter }) {
      coverage.add(byteCount: word.utf8.count, isKnown: id(of: word) != nil)
    }
    return coverage
  }

  package func knownPieceCount(in text: String) -> Int { knownWords(in: text).count }

  private func knownWords(in text: String) -> [UInt32] {
    Tokenizer().tokens(in: text).compactMap { id(of: $0.text) }
  }

  private func id(of word: String) -> UInt32? {
    words.id(of: word) ?? words.id(of: Normalization.word(word, foldingCase: false))
      ?? words.id(of: String(String.UnicodeScalarView(Normalization.lowercased(word.unicodeScalars))))
      ?? words.id(of: Normalization.word(word, foldingCase: true))
  }

  package init(component: ModelComponent) throws {
    try component.expect(kind: Self.kind)
    words = try component.child("words")
    vectors = try component.child("vectors")
    try component.require(words.count == vectors.rowCount, "its words and vectors differ in number")
  }

  package var component: ModelComponent {
    ModelComponent(kind: Self.kind, children: ["words": words.component, "vectors": vectors.component])
  }
}

/// Its pieces are whole words. Nothing spells one that is dropped, so that becomes unknown.
extension WordVectors: PieceInventory {
  package var pieceCount: Int { words.count }
  package var essentialPieces: [Int] { [] }

  package func name(ofPiece id: UInt32) -> String { words[Int(id)] }

  package func pieces(of text: String) -> [UInt32] { knownWords(in: text) }
}
