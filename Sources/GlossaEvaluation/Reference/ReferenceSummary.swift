import Glossa
import GlossaCorpora

/// What new texts are compared with to find drift: a profile of the texts that a model learned from, and of its
/// answers on those that were held out. It holds no text, and no prediction depends on it.
package struct ReferenceSummary: Sendable {
  /// About the most bytes that it adds to a model's file.
  package static let usualSize = 30_000

  private static let mostTexts = 5000
  private static let mostBytes = 1_500_000
  private static let mostTraits = 4000
  /// What a size limit leaves for the metadata and scores that are added after training.
  private static let roomForMetadata = 2000

  package let texts: TextProfile
  package var answers: AnswerProfile?

  /// - Parameter texts: What ``sample(of:for:text:)`` gave, which must be one text or more.
  package init(texts: [String], answers: AnswerProfile?) {
    self.texts = TextProfile(TextTraits(texts), traitLimit: Self.mostTraits)
    self.answers = answers
  }

  private init(profile: TextProfile, answers: AnswerProfile?) {
    texts = profile
    self.answers = answers
  }

  /// A random sample of some texts, of a size that takes no time to speak of. For a tagger it is of sentences.
  ///
  /// - Returns: The units, and which of the texts they came from.
  package static func sample(of count: Int, for file: ModelFile, text: (Int) -> String) throws -> (
    units: [String], rows: [Int]
  ) {
    sample(of: count, rules: try TokenizationRules(of: file), text: text)
  }

  private static func sample(of count: Int, rules: TokenizationRules?, text: (Int) -> String) -> (
    units: [String], rows: [Int]
  ) {
    var order = Array(0..<count)
    var generator = SeededGenerator(seed: 0)
    generator.shuffle(&order)
    var units: [String] = []
    var byteCount = 0
    var rowCount = 0
    while rowCount < count, units.count < mostTexts, byteCount < mostBytes {
      let whole = text(order[rowCount])
      let parts = rules?.sentences(in: whole).map { $0.joinedBySpaces } ?? [whole]
      units += parts.prefix(mostTexts - units.count)
      byteCount += parts.reduce(0) { $0 + min($1.utf8.count, TextTraits.longestExcerpt) }
      rowCount += 1
    }
    return (units, Array(order.prefix(rowCount)))
  }

  /// Puts a summary of `corpus` in `file`: a smaller one if the file must stay within `limit` bytes, or else none.
  package static func keep(
    of corpus: Corpus<some CorpusExample>, answers: AnswerProfile?, in file: inout ModelFile,
    within limit: Int?
  ) throws {
    let draft = Draft(of: corpus.count, rules: try TokenizationRules(of: file)) { corpus[$0].row.text }
    draft?.keep(answers: answers, in: &file, within: limit)
  }

  /// The part of a summary that needs no model, and so can be made while one is trained.
  package struct Draft: Sendable {
    private let traits: TextTraits
    private let profile: TextProfile

    /// Nil if there are no texts.
    ///
    /// - Parameter rules: How the model cuts sentences, if it is a tagger.
    package init?(of count: Int, rules: TokenizationRules?, text: (Int) -> String) {
      let units = sample(of: count, rules: rules, text: text).units
      guard !units.isEmpty else { return nil }
      traits = TextTraits(units)
      profile = TextProfile(traits, traitLimit: mostTraits)
    }

    /// Finishes what ``ReferenceSummary/keep(of:answers:in:within:)`` does.
    package func keep(answers: AnswerProfile?, in file: inout ModelFile, within limit: Int?) {
      for halvings in 0...5 {
        let texts = halvings == 0 ? profile : TextProfile(traits, traitLimit: mostTraits >> halvings)
        file.reference = ReferenceSummary(profile: texts, answers: answers).component
        guard let limit, file.byteCount + roomForMetadata > limit else { return }
      }
      file.reference = nil
    }
  }
}

extension ReferenceSummary: StoredComponent {
  package static let kind = "reference_summary"

  private struct Settings: Codable { var answers: AnswerProfile? }

  package init(component: ModelComponent) throws {
    let settings: Settings = try component.settings(ofKind: Self.kind)
    try component.require(settings.answers?.isValid ?? true, "its counts are impossible")
    self.init(profile: try component.child("texts"), answers: settings.answers)
  }

  package var component: ModelComponent {
    ModelComponent(
      kind: Self.kind, settings: Settings(answers: answers), children: ["texts": texts.component])
  }
}

extension TokenizationRules {
  /// The tokens of each sentence of `text`, without any markup.
  package func sentences(in text: String) -> [[String]] {
    SegmentedText(text, markup: .html, rules: self).tokensBySentence
  }
}
