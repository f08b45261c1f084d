import CKernels
import Glossa

/// Sentences as feature numbers, extracted once for all passes, folds and recipes. Threads only read it.
final class FeatureCorpus {
  /// Gives a number to every text and feature that it is asked about.
  final class Index: FeatureNumbering {
    @exclusivity(unchecked) fileprivate(set) var values = StringTable.Builder()
    @exclusivity(unchecked) fileprivate var features = PairTable.Builder()

    func value(_ text: UnsafeBufferPointer<UInt8>) -> UInt32? { values.insert(text) }
    func appendFeatures(for keys: [UInt64], to output: inout [UInt32]) {
      features.prefetch(keys)
      for key in keys {
        output.append(
          key == .max
            ? TemplateExtractor.absent : features.insert(UInt32(key >> 32), UInt32(truncatingIfNeeded: key)))
      }
    }
  }

  /// The first must be `word[0]`, which tells the words that a model has met.
  let templates: [FeatureTemplate]
  let gazetteer: TermList?
  let index = Index()
  let featuresPerToken: Int
  /// `featuresPerToken` numbers for each token, with the sentences end to end.
  let features: MutableBuffer<UInt32>
  /// The `PairTable` key of each feature.
  private(set) var keys: [UInt64] = []
  private let sentenceStarts: [Int]

  init(_ sentences: [[String]], templates: [FeatureTemplate], gazetteer: TermList?, monitor: ProgressMonitor)
    throws
  {
    self.templates = templates
    self.gazetteer = gazetteer
    sentenceStarts = sentences.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1.count) }
    index.features = PairTable.Builder(capacity: min(1 << 19, 2 * sentenceStarts[sentences.count]))
    let extractor = TemplateExtractor(templates: templates, gazetteer: gazetteer, numbering: index)
    featuresPerToken = extractor.featuresPerToken
    features = MutableBuffer(uninitializedCount: sentenceStarts[sentences.count] * featuresPerToken)
    for (number, sentence) in sentences.enumerated() {
      if number % 1024 == 0 { try monitor.report("Finding features", number, of: sentences.count) }
      extractor.read(sentence)
      extractor.writeFeatures(
        of: sentence.indices, to: features.start + sentenceStarts[number] * featuresPerToken)
    }
    keys = index.features.keys
    index.features = PairTable.Builder()
  }

  /// Numbers the features anew, the commonest first, so that their weights share cache lines. Nothing may have
  /// used the old numbers.
  func sortByFrequency() {
    // A sample finds the common features well enough. The last entry takes the absent ones, here and below.
    let absent = featureCount
    var counts = [UInt32](repeating: 0, count: absent + 1)
    counts.withUnsafeMutableBufferPointer { counts in
      for token in stride(from: 0, to: tokenCount, by: 1 + tokenCount / 50_000) {
        for feature in features(of: token) { counts[min(Int(clamping: feature), absent)] &+= 1 }
      }
    }
    counts.removeLast()
    let order = descendingOrder(of: counts)
    let memory = MutableBuffer<UInt32>(uninitializedCount: absent + 1)
    for (rank, feature) in order.enumerated() { memory[feature] = UInt32(rank) }
    memory[absent] = TemplateExtractor.absent
    keys = order.map { [keys] in keys[$0] }
    Parallel.forEachBlock(of: features.count, size: 1 << 18) { block in
      let numbers = features.start
      let ranks = memory.start
      for place in block { numbers[place] = ranks[min(Int(clamping: numbers[place]), absent)] }
    }
  }

  var sentenceCount: Int { sentenceStarts.count - 1 }
  var tokenCount: Int { sentenceStarts[sentenceCount] }
  var featureCount: Int { keys.count }

  func tokens(of sentence: Int) -> Range<Int> { sentenceStarts[sentence]..<sentenceStarts[sentence + 1] }

  /// Asks for the memory that holds a sentence's features.
  func prefetch(_ sentence: Int) {
    let start = features.start + sentenceStarts[sentence] * featuresPerToken
    for offset in stride(from: 0, to: min(tokens(of: sentence).count, 64) * featuresPerToken, by: 16) {
      glossa_prefetch(start + offset)
    }
  }

  func features(of token: Int) -> UnsafeBufferPointer<UInt32> {
    UnsafeBufferPointer(start: features.start + token * featuresPerToken, count: featuresPerToken)
  }
}

extension [FeatureTemplate] {
  /// What every tagger and lemmatizer sees: the word, its parts and shapes, and the words around it.
  static let standard: [FeatureTemplate] =
    [FeatureTemplate((.word, 0)), FeatureTemplate()]
    + (-2...2).flatMap { [FeatureTemplate((.lowercase, $0)), FeatureTemplate((.shape, $0))] }
    + [
      .prefix1, .prefix2, .prefix3, .prefix4, .prefix5, .suffix1, .suffix2, .suffix3, .suffix4, .suffix5,
      .longShape, .lastPart, .length, .forms,
    ].map { FeatureTemplate(($0, 0)) }
    + [
      FeatureTemplate((.suffix3, -1)), FeatureTemplate((.suffix3, 1)),
      FeatureTemplate((.lowercase, -1), (.lowercase, 0)), FeatureTemplate((.lowercase, 0), (.lowercase, 1)),
      FeatureTemplate((.shape, -1), (.shape, 0)), FeatureTemplate((.shape, 0), (.shape, 1)),
      FeatureTemplate((.sentenceCase, 0), (.shape, 0)),
    ]

  /// The words of a short sentence, wherever they stand. They tell what a request is about, and so whether
  /// a name in it is a song or a film.
  static let topical = [FeatureTemplate((.lowercase, 0), reach: 6)]

  /// What a tagger sees of its gazetteer.
  static let listed =
    (-1...1).map { FeatureTemplate((.listed, $0)) } + [FeatureTemplate((.listed, 0), (.shape, 0))]
}
