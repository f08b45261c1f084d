/// Why a classifier gave a text its label: what each word and feature added to the label's score.
///
/// The score is the label's lead over ``rival``, before calibration. For a linear model ``bias`` and the
/// words' contributions add up to it, and so do ``bias`` and the features' weights.
public struct Explanation: Sendable {
  /// A word of the text, with its part in the score.
  public struct Word: Sendable, Equatable {
    /// The word as it stands in the text.
    public let text: String
    /// Where it stands.
    public let range: Range<String.Index>
    /// How much it speaks for the label; negative if against it.
    public let contribution: Double
  }

  /// The label that is explained.
  public let label: String
  /// The most probable other label; nil where a text can have several, and the score is the label's own.
  public let rival: String?
  /// The label's score, less that of the rival.
  public let score: Double
  /// The part of the score that no word accounts for.
  public let bias: Double
  /// The words, in the order of the text.
  public let words: [Word]
  /// The text's known features, from the one most for the label to the one most against it.
  public let features: [WeightedFeature]
}

extension TextClassifier {
  /// Explains the most probable label of `text`.
  public func explanation(for text: String) -> Explanation {
    let ranking = Array(prediction(for: text).rankedIndices(count: 2))
    return explanation(for: text, label: ranking[0], rival: isMultiLabel ? nil : ranking[1])
  }

  /// Explains the lead of one label over another, given by their places in `labels`.
  package func explanation(for text: String, label: Int, rival: Int?) -> Explanation {
    let rows = MatrixView(rowCount: 1, columnCount: labels.count)
    _ = scorer.score([text], into: rows)
    let scores = Array(rows[0])
    let direction = labels.indices.map { Float($0 == label ? 1 : $0 == rival ? -1 : 0) }
    let parts = scorer.attribution(for: text, along: direction)
    var offsets = UTF8Offsets(in: text)
    let words = parts.words.map { word in
      let range = offsets.range(word.range)
      return Explanation.Word(
        text: String(text.unicodeScalars[range]), range: range, contribution: word.amount)
    }
    return Explanation(
      label: labels[label], rival: rival.map { labels[$0] },
      score: Double(scores[label] - (rival.map { scores[$0] } ?? 0)),
      bias: parts.bias, words: words, features: parts.features.sorted { $0.weight > $1.weight })
  }
}
