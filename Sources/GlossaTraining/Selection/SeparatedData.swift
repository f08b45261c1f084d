import Glossa
import GlossaCorpora

/// Training and validation examples that have no text, near-copy or group in common.
///
/// What they shared is left out of training, so that the validation data stays whole and still measures the
/// saved model. But where it is a small part of the validation data, or training cannot spare it, it is left
/// out of validation instead.
struct SeparatedData<Example: CorpusExample> {
  private(set) var training: Corpus<Example>
  private(set) var validation: Corpus<Example>?
  private(set) var warnings: [DataWarning] = []

  /// - Parameter plan: One that was made for these very examples, which must then stay as they are.
  init(training: Corpus<Example>, validation: Corpus<Example>?, plan: HoldOutPlan? = nil) {
    self.training = training
    self.validation = validation
    guard plan == nil, let validation, case let overlap = Overlap(training: training, heldOut: validation),
      !overlap.isEmpty
    else { return }
    let rest = training.subset(Set(training.indices).subtracting(overlap.trainingRows).sorted())
    let canSpare = 2 * rest.count >= training.count && rest.labelCounts.count == training.labelCounts.count
    let consequence: Message
    if canSpare, 10 * overlap.heldOutRows.count >= validation.count {
      self.training = rest
      consequence = "; \(overlap.trainingRows.count.counted("example")) left out of training for that"
    } else if overlap.heldOutRows.count < validation.count {
      self.validation = validation.subset(Set(validation.indices).subtracting(overlap.heldOutRows).sorted())
      consequence = "; only the others choose settings and give the estimate"
    } else {
      self.validation = nil
      consequence = "; part of the training data is held out instead"
    }
    warnings = [overlap.warning(part: "validation", consequence: consequence)]
  }
}
