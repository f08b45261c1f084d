import Glossa

/// Every choice about features, made.
struct TermRecipe: Hashable {
  /// What decides the vocabulary and the counts.
  struct Terms: Hashable {
    var settings: TermSettings
    var minimumCount: Int
    var vocabularySize: Int?
  }

  var terms: Terms
  var weighting: TermWeighting
  var normalizes: Bool

  /// "TF-IDF of word 1-2-grams and character 2-5-grams".
  var summary: String {
    func describe(_ lengths: ClosedRange<Int>?, _ unit: String) -> String? {
      lengths.map {
        $0 == 1...1 ? unit + "s" : "\(unit) \($0.lowerBound)\($0.count > 1 ? "-\($0.upperBound)" : "")-grams"
      }
    }
    let kinds = [
      describe(terms.settings.wordGrams, "word"), describe(terms.settings.characterGrams, "character"),
    ]
    return (weighting == .tfidf ? "TF-IDF" : weighting.formula.rawValue) + " of "
      + kinds.compactMap { $0 }.listed()
  }

  func apply(to options: inout FeatureOptions) {
    options.weighting = weighting
    options.wordNGrams = terms.settings.wordGrams ?? 0...0
    options.characterNGrams = terms.settings.characterGrams ?? 0...0
    options.minimumCount = terms.minimumCount
    options.markup = terms.settings.markup
  }
}
