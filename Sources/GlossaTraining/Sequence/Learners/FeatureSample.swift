import Glossa

/// The features of one sentence's tokens, of which training leaves some out at random.
///
/// Leaving features out makes the weak ones learn what the strong ones would otherwise explain alone. That
/// matters for words that were never seen, where the strong ones are missing.
final class FeatureSample {
  private let corpus: FeatureCorpus
  private var generator: SeededGenerator
  /// What makes up for the features that are left out, when a sum of weights is multiplied by it.
  let dropoutScale: Float
  /// Random numbers, each `absent` or zero. Each token reads its own from a random place in them.
  private let masks: MutableBuffer<UInt32>
  private let noMasks: MutableBuffer<UInt32>
  private static let maskCount = 2048
  @exclusivity(unchecked) private var kept = MutableBuffer<UInt32>(zeros: 0)
  @exclusivity(unchecked) private var starts = MutableBuffer<Int>(zeros: 1)

  /// How many tokens the sentence has.
  @exclusivity(unchecked) private(set) var length = 0

  init(_ corpus: FeatureCorpus, dropout: Float, generator: SeededGenerator) {
    var generator = generator
    masks = MutableBuffer(zeros: Self.maskCount + corpus.featuresPerToken)
    noMasks = MutableBuffer(zeros: masks.count)
    for index in 0..<masks.count where generator.uniform() < Double(dropout) {
      masks[index] = TemplateExtractor.absent
    }
    self.corpus = corpus
    self.generator = generator
    dropoutScale = 1 / (1 - dropout)
  }

  /// Takes a sentence's features, and returns the positions of its tokens in the corpus.
  func load(_ sentence: Int, dropping: Bool) -> Range<Int> {
    let tokens = corpus.tokens(of: sentence)
    let width = corpus.featuresPerToken
    if starts.count <= tokens.count {
      starts = MutableBuffer(zeros: tokens.count + 1)
      kept = MutableBuffer(uninitializedCount: tokens.count * width)
    }
    let kept = kept.start
    let starts = starts.start
    let masks = dropping ? masks.start : noMasks.start
    var count = 0
    var generator = generator
    for (index, token) in tokens.enumerated() {
      let features = corpus.features.start + token * width
      let mask = masks + generator.integer(below: Self.maskCount)
      for slot in 0..<width {
        let feature = features[slot] | mask[slot]
        kept[count] = feature
        count &+= feature != TemplateExtractor.absent ? 1 : 0
      }
      starts[index + 1] = count
    }
    length = tokens.count
    if dropping { self.generator = generator }
    return tokens
  }

  /// The features of all the sentence's tokens.
  var all: UnsafeBufferPointer<UInt32> { UnsafeBufferPointer(start: kept.start, count: starts[length]) }

  /// The features of one of the sentence's tokens.
  subscript(token: Int) -> UnsafeBufferPointer<UInt32> {
    UnsafeBufferPointer(start: kept.start + starts[token], count: starts[token &+ 1] &- starts[token])
  }
}
