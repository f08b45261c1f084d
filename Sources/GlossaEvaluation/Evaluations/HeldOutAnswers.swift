/// The answers to held-out examples under their positions, kept so that two models' can be paired.
struct HeldOutAnswers: Sendable {
  fileprivate var byPosition: [Int: JudgedExample] = [:]

  mutating func add(_ other: HeldOutAnswers) { byPosition.merge(other.byPosition) { first, _ in first } }
}

/// The evaluation of a model that can be a part of a larger one.
protocol PartEvaluation: Evaluation {
  var heldOutAnswers: HeldOutAnswers { get set }
}

extension Evaluation {
  /// Keeps the answers to some held-out examples, if this is a classifier's evaluation or a tagger's.
  package mutating func keep(_ answers: [JudgedExample], at positions: [Int]) {
    guard var evaluation = self as? any PartEvaluation else { return }
    evaluation.heldOutAnswers.byPosition.merge(zip(positions, answers)) { first, _ in first }
    self = evaluation as? Self ?? self
  }

  /// The answers that were kept, in the order of their positions.
  package var keptAnswers: [JudgedExample] {
    let answers = (self as? any PartEvaluation)?.heldOutAnswers.byPosition ?? [:]
    return answers.sorted { $0.key < $1.key }.map(\.value)
  }
}
