/// A classifier that reads lemmas in place of words holds its lemmatizer as a part.
extension Lemmatizer: StoredComponent {
  package init(component: ModelComponent) throws {
    let record = TrainingRecord(algorithm: "", exampleCount: 0, labelCounts: [], dataFingerprint: "")
    try self.init(file: ModelFile(root: component, labels: [], training: record))
  }

  package var component: ModelComponent { file.root }

  /// The lemma of each token of a plain text, with the token's UTF-8 offsets.
  func lemmas(inPlain bytes: UnsafeBufferPointer<UInt8>) -> [(lemma: String, range: Range<Int>)] {
    let text = String(decoding: bytes, as: UTF8.self)
    func offset(_ index: String.Index) -> Int { text.utf8.distance(from: text.startIndex, to: index) }
    return tokens(in: text).map { ($0.lemma, offset($0.range.lowerBound)..<offset($0.range.upperBound)) }
  }
}
