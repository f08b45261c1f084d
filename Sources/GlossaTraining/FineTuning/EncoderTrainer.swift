import Glossa

/// A trainer that can start from a pretrained encoder.
package protocol EncoderTrainer: Trainer {
  var encoder: TextEncoder? { get set }

  /// Whether its algorithm needs ``encoder``.
  var usesEncoder: Bool { get }

  /// Whether it fine-tunes the encoder to tag words, with no bound on time or size.
  var tunesWordsFreely: Bool { get }

  /// Makes the encoder's vectors outlast the process, if it is a whole text's vector that the trainer reads.
  mutating func keepVectors(in cache: VectorCache)
}

extension EncoderTrainer {
  package var tunesWordsFreely: Bool { false }

  package mutating func keepVectors(in cache: VectorCache) {}
}

/// A trainer whose `transfer` model another can go on to fine-tune.
protocol TransferTrainer: EncoderTrainer {
  associatedtype FineTuner: Trainer where FineTuner.Model == Model

  func fineTuning(with options: FineTuningOptions) -> FineTuner
}
