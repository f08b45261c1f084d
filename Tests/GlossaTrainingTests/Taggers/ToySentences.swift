import Glossa
import GlossaCorpora

extension TaggedSentence {
  /// A sentence written as `token/tag token/tag`, in which a token with no tag has `outside`.
  init(_ text: String, outside: String = "O") {
    let parts = text.split(separator: " ").map { $0.split(separator: "/").map(String.init) }
    self.init(tokens: parts.map { $0[0] }, tags: parts.map { $0.count > 1 ? $0[1] : outside })
  }
}

enum ToySentences {
  /// Six sentences, too few to hold any out.
  static let trips = [
    "Ana/B-PER flew to New/B-LOC York/I-LOC .", "We met Bo/B-PER Lind/I-PER in Oslo/B-LOC .",
    "Cy/B-PER drove to Rio/B-LOC de/I-LOC Janeiro/I-LOC today .", "They stayed at home .",
    "I showed Ana/B-PER Cy/B-PER 's map .", "Is it cold in Lima/B-LOC ?",
  ].map { TaggedSentence($0) }

  /// Twenty-four sentences, enough for folds.
  static let manyTrips = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo"].flatMap { name in
    ["Oslo", "Lima", "Rome", "Kyiv"].map { TaggedSentence("\(name)/B-PER saw \($0)/B-LOC") }
  }

  static func trips(in scheme: TagScheme) -> [TaggedSentence] {
    trips.map {
      TaggedSentence(
        tokens: $0.tokens,
        tags: scheme.tags(for: TagScheme(.iob2).spans(in: $0.tags), tokenCount: $0.tags.count))
    }
  }
}
