import Glossa
import GlossaCorpora
import GlossaEvaluation

extension Trainer {
  /// Trains on all of `corpus`, on half of it, and so on down to a sixteenth, and measures each model.
  ///
  /// - Parameters:
  ///   - corpus: The examples to train on. Each smaller set is a stratified half of the one above it.
  ///   - test: The examples to measure on. Without them, a fifth of `corpus` is held out: each fifth in turn
  ///     if it is small.
  ///   - monitor: Hears of progress, and can cancel.
  /// - Returns: The scores, and what the last doubling gained.
  /// - Throws: A `GlossaError` if there are too few examples to halve.
  /// - Complexity: About twice that of training once, for each part that is held out.
  public func learningCurve(
    on corpus: Corpus<Model.Example>, test: Corpus<Model.Example>? = nil,
    monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> LearningCurve {
    let trials =
      test.map { [CurveTrial(training: corpus, heldOut: $0, seed: seed)] } ?? corpus.curveTrials(seed: seed)
    guard let stepCount = trials.map(\.halves.count).min(), stepCount >= 2 else {
      throw GlossaError(
        "there are too few examples for a learning curve",
        remedy: "Label more: with so few, more data is sure to help.", file: corpus.name)
    }
    let trainer = try withBins(of: corpus)
    var points: [LearningCurve.Point] = []
    var answers: [[JudgedExample]] = []
    for step in (0..<stepCount).reversed() {
      let stage = monitor.part("Learning curve, \(stepCount - step) of \(stepCount)")
      let results = try trials.map { trial in
        let model = try trainer.train(on: trial.halves[step], monitor: stage)
        var evaluation = model.emptyEvaluation
        let answers = try trial.heldOut.batches.flatMap { try model.judge($0, into: &evaluation) }
        evaluation.countGroups(trial.groups, of: answers)
        return (evaluation: evaluation, answers: answers)
      }
      let size = trials.reduce(0) { $0 + $1.halves[step].count } / trials.count
      let pooled = CrossValidation(folds: results.map(\.evaluation)).pooled
      points.append(LearningCurve.Point(trainingCount: size, scorecard: pooled.scorecard))
      answers = answers.suffix(1) + [results.flatMap(\.answers)]
    }
    var pairs = PairedAnswers()
    pairs.add(old: answers[0], new: answers[1])
    let groups = trials.enumerated().flatMap { index, trial in trial.groups.map { $0 * trials.count + index }
    }
    pairs.countGroups(groups, of: Array(zip(answers[0], answers[1])))
    return LearningCurve(points: points, lastGain: pairs.difference)
  }
}

/// Ever smaller training sets, and the examples that their models are measured on.
private struct CurveTrial<Example: CorpusExample> {
  /// The whole training set, then half of it, and so on.
  private(set) var halves: [Corpus<Example>]
  let heldOut: Corpus<Example>
  /// The group of each held-out example.
  let groups: [Int]

  init(training: Corpus<Example>, heldOut: Corpus<Example>, seed: UInt64) {
    halves = [training]
    self.heldOut = heldOut
    groups = ExampleGroups(heldOut.examples).numbers
    while halves.count < 5, let larger = halves.last {
      let half = larger.split(testFraction: 0.5, seed: seed).training
      // Every label keeps an example, so a set with few of each stops shrinking.
      guard half.count >= 4, 3 * half.count <= 2 * larger.count else { break }
      halves.append(half)
    }
  }
}

extension Corpus {
  fileprivate func curveTrials(seed: UInt64) -> [CurveTrial<Example>] {
    Splitter(self, seed: seed).folds(5).prefix(count < 5000 ? 5 : 1).map {
      CurveTrial(training: subset($0.training), heldOut: subset($0.heldOut), seed: seed)
    }
  }
}
