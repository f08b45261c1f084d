import Glossa

/// The language model's scores of words, which are kept once found, since most words of a text are common ones.
///
/// A Markov model reads each word by itself, so a text's scores are the sum of its words'. They are the same
/// whether they were kept or not. One thread uses this at a time.
final class WordScores {
  private let scorer: any TextScorer
  /// The scores of no text at all.
  private let bias: MatrixView
  private let rows: MatrixView
  private var words = StringTable.Builder()
  private var isEvidence: [Bool] = []
  private var byteCount = 0

  private static let capacity = 1 << 14
  private static let longestWord = 64

  init(_ classifier: TextClassifier) {
    scorer = classifier.scorer
    bias = MatrixView(rowCount: 1, columnCount: classifier.labels.count)
    rows = MatrixView(rowCount: Self.capacity, columnCount: classifier.labels.count)
    _ = scorer.score([""], into: bias)
  }

  /// Shows `body` the log-likelihoods of each of some words, unless the model knows none of its letters.
  func forEach(of all: [UnsafeBufferPointer<UInt8>], _ body: (_ word: Int, VectorView) -> Void) {
    for start in stride(from: 0, to: all.count, by: Self.capacity / 4) {
      let batch = all[start..<min(all.count, start + Self.capacity / 4)]
      if words.count + batch.count > Self.capacity || byteCount > Self.capacity * Self.longestWord {
        forget()
      }
      var unmet: [String] = []
      let ids = batch.map { word in
        let id = Int(words.insert(word))
        if id == isEvidence.count + unmet.count { unmet.append(String(decoding: word, as: UTF8.self)) }
        return id
      }
      score(unmet)
      for (index, id) in zip(batch.indices, ids) where isEvidence[id] { body(index, rows[id]) }
    }
  }

  private func score(_ unmet: [String]) {
    guard !unmet.isEmpty else { return }
    let scores = rows.rows(isEvidence.count..<words.count)
    isEvidence += scorer.score(unmet[...], into: scores).map { $0 > 0 }
    for index in unmet.indices {
      scores[index].add(bias[0], times: -1)
      byteCount += unmet[index].utf8.count
    }
  }

  private func forget() {
    words = StringTable.Builder()
    isEvidence = []
    byteCount = 0
  }
}
