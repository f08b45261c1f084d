import CKernels
import Glossa

/// The features of one sentence's tokens, of which training leaves some out at random.
///
/// Leaving features out makes the weak ones learn what the strong ones would otherwise explain alone. That
/// matters for words that were never seen, where the strong ones are missing.
final class FeatureSample {
  /// Some features of each token.
  struct Lists {
    private let ids: MutableBuffer<UInt32>
    private let starts: MutableBuffer<Int>

    fileprivate init(tokenCapacity: Int, width: Int) {
      ids = MutableBuffer(uninitializedCount: tokenCapacity * width + 8)
      starts = MutableBuffer(zeros: tokenCapacity + 1)
    }

    /// The view that kernels take.
    var view: glossa_token_features { glossa_token_features(ids: ids.start, starts: starts.start) }

    subscript(tokens: Range<Int>) -> UnsafeBufferPointer<UInt32> {
      let start = starts[tokens.lowerBound]
      return UnsafeBufferPointer(start: ids.start + start, count: starts[tokens.upperBound] &- start)
    }

    subscript(token: Int) -> UnsafeBufferPointer<UInt32> { self[token..<token &+ 1] }
  }

  private let corpus: FeatureCorpus
  private let commonCount: UInt32
  private var generator: SeededGenerator
  /// What makes up for the features that are left out, when a sum of weights is multiplied by it.
  let dropoutScale: Float
  /// Random numbers, each `absent` or zero. Each token reads its own from a random place in them.
  private let masks: MutableBuffer<UInt32>
  private let noMasks: MutableBuffer<UInt32>
  private static let maskCount = 2048
  @exclusivity(unchecked) private var maskStarts = MutableBuffer<UInt32>(zeros: 0)
  /// The features that are set apart as common. `all` and the subscript give the others.
  @exclusivity(unchecked) private(set) var common = Lists(tokenCapacity: 0, width: 0)
  @exclusivity(unchecked) private(set) var others = Lists(tokenCapacity: 0, width: 0)

  /// How many tokens the sentence has.
  @exclusivity(unchecked) private(set) var length = 0

  /// - Parameter commonCount: How many features, from the first, are to be listed apart.
  init(_ corpus: FeatureCorpus, dropout: Float, generator: SeededGenerator, commonCount: Int = 0) {
    var generator = generator
    masks = MutableBuffer(zeros: Self.maskCount + corpus.featuresPerToken)
    noMasks = MutableBuffer(zeros: masks.count)
    for index in 0..<masks.count where generator.uniform() < Double(dropout) {
      masks[index] = TemplateExtractor.absent
    }
    self.corpus = corpus
    self.commonCount = UInt32(commonCount)
    self.generator = generator
    dropoutScale = 1 / (1 - dropout)
  }

  /// Takes a sentence's features, and returns the positions of its tokens in the corpus.
  func load(_ sentence: Int, dropping: Bool) -> Range<Int> {
    let tokens = corpus.tokens(of: sentence)
    let width = corpus.featuresPerToken
    length = tokens.count
    if maskStarts.count < length {
      maskStarts = MutableBuffer(zeros: length)
      common = Lists(tokenCapacity: length, width: width)
      others = Lists(tokenCapacity: length, width: width)
    }
    if dropping {
      var generator = generator
      for token in 0..<length { maskStarts[token] = UInt32(generator.integer(below: Self.maskCount)) }
      self.generator = generator
    }
    glossa_sample_features(
      corpus.features.start + tokens.lowerBound * width, width, length,
      dropping ? masks.start : noMasks.start,
      maskStarts.start, commonCount, common.view, others.view)
    return tokens
  }

  /// The features of all the sentence's tokens.
  var all: UnsafeBufferPointer<UInt32> { others[0..<length] }

  /// The features of one of the sentence's tokens.
  subscript(token: Int) -> UnsafeBufferPointer<UInt32> { others[token] }
}
