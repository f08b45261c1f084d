import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Makes a ``Gazetteer`` from terms and their labels.
///
/// ```swift
/// let planets = try GazetteerTrainer(ignoresCase: true).train(on: ["planet": ["Mars", "Venus"]])
/// ```
///
/// A term that is listed under several labels gets the one that it is listed under most often, or else first.
public struct GazetteerTrainer: Sendable {
  /// Whether "mars" matches the term "Mars".
  public var ignoresCase: Bool
  /// The language of the terms as a BCP 47 tag, which the model records.
  public var language: String?

  /// Creates a trainer.
  public init(ignoresCase: Bool = false, language: String? = nil) {
    self.ignoresCase = ignoresCase
    self.language = language
  }

  /// Makes a gazetteer from the terms of each label.
  public func train(on terms: [String: [String]]) throws -> Gazetteer {
    let sorted = terms.sorted { $0.key < $1.key }
    return try train(
      on: Corpus(sorted.flatMap { label, terms in terms.map { LabeledText(text: $0, label: label) } }))
  }

  /// Makes a gazetteer from a corpus whose texts are the terms.
  public func train(on corpus: Corpus<LabeledText>) throws -> Gazetteer { try outcome(on: corpus).model }

  /// Makes a gazetteer, with warnings about the terms that were left out or listed under several labels.
  public func outcome(on corpus: Corpus<LabeledText>) throws -> TrainingOutcome<Gazetteer> {
    let labels = corpus.labelCounts.keys.sorted()
    let labelIDs = Dictionary(uniqueKeysWithValues: zip(labels, 0...))
    var listings: [[UInt8]: [Int]] = [:]
    var blank: [Int] = []
    var ambiguous: [Int] = []
    for (row, term) in corpus.enumerated() {
      let key = TermList.key(of: term.text, ignoringCase: ignoresCase)
      if key.isEmpty || term.labels.isEmpty { blank.append(row) }
      for label in term.labels.compactMap({ labelIDs[$0] }) where !key.isEmpty {
        if listings[key]?.allSatisfy({ $0 == label }) == false { ambiguous.append(row) }
        listings[key, default: []].append(label)
      }
    }
    guard !listings.isEmpty else {
      throw GlossaError(
        "there are no terms", remedy: "Give {label: [terms]}, or a table of terms and labels.",
        file: corpus.name)
    }
    let terms = listings.mapValues(Self.mostFrequent)
    let record = TrainingRecord(
      algorithm: "gazetteer", options: ["ignore_case": JSONValue(ignoresCase)],
      summary: "a gazetteer of \(terms.count.counted("term"))" + (ignoresCase ? " that ignores case" : ""),
      exampleCount: corpus.count,
      labelCounts: terms.values.reduce(into: labels.map { _ in 0 }) { $0[$1] += 1 },
      dataFingerprint: corpus.fingerprint)
    let root = TermList(terms: terms, labels: labels, ignoresCase: ignoresCase).component
    let warnings: [String?] = [
      blank.first.map {
        "left out \(blank.count.counted("row")) with no term or no label, first at \(corpus.locations[$0])"
      },
      ambiguous.first.map {
        "\(ambiguous.count.counted("row")) list a term that has another label too, first \(corpus[$0].text.quoted()) at "
          + "\(corpus.locations[$0]); each term keeps its most frequent label, or else its first"
      },
    ]
    return TrainingOutcome(
      model: try Gazetteer(file: ModelFile(root: root, labels: labels, language: language, training: record)),
      validation: nil, warnings: warnings.compactMap { $0.map(Message.init(text:)) })
  }

  private static func mostFrequent(of labels: [Int]) -> Int {
    guard labels.count > 1 else { return labels[0] }
    let counts = Dictionary(labels.map { ($0, 1) }, uniquingKeysWith: +)
    return labels.min { counts[$0, default: 0] > counts[$1, default: 0] } ?? labels[0]
  }
}
