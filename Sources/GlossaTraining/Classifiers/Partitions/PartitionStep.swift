import Glossa
import GlossaCorpora

/// One step of training a linear SVM on examples that are spread over the partitions of a cluster.
///
/// A step is a function from some blocks of bytes to others, and keeps nothing. Whoever runs the cluster only
/// carries the blocks about, and may run any step again. No block that reaches the driver holds a text.
package enum PartitionStep: String, CaseIterable, Sendable {
  /// On the driver: nothing → the plan.
  case start
  /// The plan, rows → the rows for each partition.
  case deal
  /// The plan, the rows that were dealt to a partition → those rows in a settled order, its survey.
  case survey
  /// On the driver: the plan, every survey → the whole plan.
  case plan
  /// The plan, rows → their terms.
  case count
  /// Terms, and more terms → all those terms.
  case merge
  /// On the driver: the plan, all the terms → the vocabulary.
  case vocabulary
  /// The plan, the vocabulary, rows → the partition's blocks, its sums.
  case encode
  /// Sums, and more sums → their sum.
  case add
  /// On the driver: the plan, all the sums of `encode` → their totals, the first round, the driver's state.
  case begin
  /// The plan, the totals, a round, blocks, any duals → new duals, sums.
  case improve
  /// On the driver: the plan, the totals, its state, all the sums of a round → its state, and the next round if any.
  case advance
  /// On the driver: the plan, the totals, its state, the vocabulary. See ``outcome(of:by:textColumns:)``.
  case finish

  /// The plan for training with the options of `trainer`.
  package static func plan(for trainer: ClassifierTrainer, partitionCount: Int) throws -> StoredArray<UInt8> {
    try trainer.check()
    return PartitionPlan(settings: ClassifierTrainer.Settings(trainer), partitionCount: partitionCount)
      .component.packed()
  }

  /// The model, given what `finish` takes.
  package static func outcome(
    of inputs: [StoredArray<UInt8>], by trainer: ClassifierTrainer, textColumns: [String]
  ) throws
    -> TrainingOutcome<TextClassifier>
  {
    let inputs = Inputs(blocks: inputs)
    return try Coordinator(plan: inputs.part(0), totals: inputs.component(1), state: inputs.component(2))
      .outcome(by: trainer, vocabulary: inputs.part(3), textColumns: textColumns)
  }

  /// Runs any step but the first and the last, which need the trainer.
  package func outputs(
    from blocks: [StoredArray<UInt8>], partition index: Int = 0, monitor: ProgressMonitor = ProgressMonitor()
  )
    throws -> [StoredArray<UInt8>]
  {
    let inputs = Inputs(blocks: blocks)
    var plan: PartitionPlan { get throws { try inputs.part(0) } }
    var partition: Partition { get throws { try Partition(plan: plan, index: index) } }
    switch self {
    case .start, .finish: throw GlossaError("the step \(rawValue.quoted()) needs a trainer", kind: .option)
    case .merge: return [try PartitionPlan.merged(inputs.components(from: 0)).component.packed()]
    case .add: return [try ModelComponent(summing: inputs.components(from: 0)).packed()]
    case .deal: return try inputs.rows(1).dealt(into: plan.partitionCount).map(\.bytes)
    case .survey:
      let rows = try inputs.rows(1).settled
      return [rows.bytes, ModelComponent(kind: "survey", settings: try partition.survey(rows)).packed()]
    case .plan:
      var whole = try plan
      try whole.adopt(inputs.components(from: 1).map { try $0.settings(ofKind: "survey") })
      return [whole.component.packed()]
    case .count:
      return [
        try CountedTerms(of: inputs.rows(1).examples().map(\.text), rules: plan.rules).component.packed()
      ]
    case .vocabulary:
      let terms = try PartitionPlan.merged(inputs.components(from: 1))
      let vocabulary = try terms.commonest(plan.featureLimit, minimumCount: plan.survey.minimumCount)
        .vocabulary
      try vocabulary.checkHasTerms(file: PartitionPlan.dataName)
      return [vocabulary.component.packed()]
    case .encode:
      let (kept, sums) = try partition.encode(inputs.rows(2), over: inputs.part(1))
      return [kept.packed(), sums.packed()]
    case .begin:
      let totals = try ModelComponent(summing: inputs.components(from: 1))
      let coordinator = try Coordinator(plan: plan, totals: totals, state: nil)
      return [totals.packed(), coordinator.firstRound.component.packed(), coordinator.state.packed()]
    case .improve:
      let (duals, sums) = try inputs.part(2, as: Round.self).improve(
        partition, blocks: inputs.component(3), duals: inputs.components(from: 4).first,
        statistics: CorpusStatistics(inputs.component(1), plan: plan), monitor: monitor)
      return [duals.packed(), sums.packed()]
    case .advance:
      var coordinator = try Coordinator(plan: plan, totals: inputs.component(1), state: inputs.component(2))
      let round = try coordinator.advance(with: ModelComponent(summing: inputs.components(from: 3)))
      return [coordinator.state.packed()] + (coordinator.isDone ? [] : [round.component.packed()])
    }
  }

  private struct Inputs {
    let blocks: [StoredArray<UInt8>]

    func rows(_ index: Int) throws -> PartitionRows { PartitionRows(try block(index)) }
    func component(_ index: Int) throws -> ModelComponent { try ModelComponent(packed: block(index)) }
    func components(from index: Int) throws -> [ModelComponent] {
      try blocks.dropFirst(index).map(ModelComponent.init(packed:))
    }

    func part<Part: StoredComponent>(_ index: Int, as type: Part.Type = Part.self) throws -> Part {
      try Part(component: component(index))
    }

    private func block(_ index: Int) throws -> StoredArray<UInt8> {
      guard index < blocks.count else {
        throw GlossaError("a step of training lacks an input", kind: .option)
      }
      return blocks[index]
    }
  }
}
