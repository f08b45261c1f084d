import Glossa

/// Tells which language a text is in, from as little as a word.
///
/// ```swift
/// try LanguageRecognizer().dominantLanguage(of: "Szczerze polecam ten film")  // "pl"
/// try LanguageRecognizer(candidates: ["es", "pt"], hints: ["pt": 3]).hypotheses(for: "casa")
/// ```
public struct LanguageRecognizer: Sendable {
  /// A language and how likely it is.
  public struct Hypothesis: Sendable, Equatable {
    /// A BCP 47 tag, such as `en` or `zh-Hant`.
    public let language: String
    /// Its probability among the candidates, from 0 to 1.
    public let probability: Double
  }

  /// The tag for a text that shows no language, such as one of numbers, emoji or an unknown script.
  public static let undetermined = "und"

  /// How much likelier than others some languages are before a word is read. It decides only very short texts.
  private static let usualHints: [String: Double] = [
    "en": 60, "es": 15, "de": 8, "fr": 8, "pt": 8, "ru": 8, "it": 6, "zh-Hans": 3,
  ]
  /// The most that a name can say against a language, in natural logarithms, since names travel.
  private static let nameLimit: Float = 4
  /// Words repeat and borrow, so that the model, which takes each by itself, is surer than it should be.
  private static let temperature: Float = 1.4

  private let classifier: TextClassifier
  private let spareScores = Locked<[WordScores]>([])
  /// Each candidate's place among the classifier's labels, and what is added to its score.
  private let candidates: [(label: Int, language: String, prior: Float)]

  /// Loads the ready-made model.
  ///
  /// - Parameters:
  ///   - candidates: The only languages to consider, all alike at first; `zh` stands for both of its scripts.
  ///     With none, all are considered, and English and a few other common languages get the benefit of a doubt.
  ///   - hints: For any language, how many times likelier it is than it would be otherwise.
  /// - Throws: `GlossaError` if a language is unknown, or a hint is not a positive number.
  public init(candidates: [String] = [], hints: [String: Double] = [:]) throws {
    classifier = try TextClassifier(builtin: .language)
    let languages = classifier.labels
    let tags = languages.map(LanguageTag.init)
    func labels(for name: String) throws -> [Int] {
      let tag = LanguageTag(name)
      let found = tags.indices.filter { tags[$0].agrees(with: tag) }
      guard found.isEmpty else { return found }
      throw GlossaError(
        "\(name.quoted()) is not a language that can be recognized",
        remedy: "Choose among \(languages.listed(limit: .max)).", kind: .option)
    }
    var weights = languages.map { candidates.isEmpty ? log(Self.usualHints[$0] ?? 1) : 0 }
    for (name, hint) in hints.sorted(by: { $0.key < $1.key }) {
      guard hint > 0, hint.isFinite else {
        throw GlossaError(
          "the hint for \(name.quoted()) is not a positive number",
          remedy: "Give 3 for a language that is three times likelier than usual.", kind: .option)
      }
      for label in try labels(for: name) { weights[label] += log(hint) }
    }
    let chosen = candidates.isEmpty ? Array(languages.indices) : Set(try candidates.flatMap(labels)).sorted()
    self.candidates = chosen.map { ($0, languages[$0], Float(weights[$0])) }
  }

  /// The languages that this recognizer chooses among.
  public var languages: [String] { candidates.map(\.language) }

  /// Returns the most probable language of a plain text, or ``undetermined``.
  public func dominantLanguage(of text: String) -> String {
    hypotheses(for: text, maximumCount: 1).first?.language ?? Self.undetermined
  }

  /// Returns the most probable languages of a plain text in order, or none if it shows no language.
  ///
  /// Addresses and @mentions are passed over, and so is whatever follows the first 50 kB.
  public func hypotheses(for text: String, maximumCount: Int = 3) -> [Hypothesis] {
    var text = text
    guard var scores = text.withUTF8({ logLikelihoods(of: LanguageEvidence($0)) }), maximumCount > 0 else {
      return []
    }
    for index in scores.indices { scores[index] = scores[index] / Self.temperature + candidates[index].prior }
    // Probabilities too small for a Float are equal, so the order is taken first.
    let best = scores.indices.max { scores[$0] < scores[$1] } ?? 0
    let order = maximumCount == 1 ? [best] : scores.indices.sorted { scores[$0] > scores[$1] }
    scores.withVectorView { softmax($0) }
    return order.prefix(maximumCount).map {
      Hypothesis(language: candidates[$0].language, probability: Double(scores[$0]))
    }
  }

  private func logLikelihoods(of evidence: LanguageEvidence) -> [Float]? {
    let wordScores = spareScores.withLock { $0.popLast() } ?? WordScores(classifier)
    defer { spareScores.withLock { $0.append(wordScores) } }
    var sums = [Float](repeating: 0, count: classifier.labels.count)
    var hasEvidence = false
    sums.withVectorView { sums in
      wordScores.forEach(of: evidence.words) { word, scores in
        hasEvidence = true
        guard evidence.isName[word] else { return sums.add(scores) }
        let floor = (scores.max() ?? 0) - Self.nameLimit
        // A first name and a surname come from one place, so together they say no more than one name does.
        let isPart = evidence.isName[word - 1] || evidence.isName.dropFirst(word + 1).first == true
        for label in sums.indices { sums[label] += max(floor, scores[label]) * (isPart ? 0.5 : 1) }
      }
    }
    return hasEvidence ? candidates.map { sums[$0.label] } : nil
  }
}
