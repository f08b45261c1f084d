import Glossa
import GlossaCorpora

extension ClassifierTrainer {
  /// The examples whose labels their out-of-fold predictions contradict, the most doubtful first.
  ///
  /// The predictions come from a linear model, held more tightly than usual so that wrong labels sway it less.
  public func suspects(in corpus: Corpus<LabeledText>, monitor: ProgressMonitor = ProgressMonitor()) throws
    -> [Suspect]
  {
    let task = try ClassificationTask(
      corpus, validation: nil, classWeights: classWeights, seed: seed, heldOutCount: .max)
    guard !task.splits.isEmpty else {
      throw GlossaError(
        "there are too few examples to check their labels against one another",
        remedy: "Give ten or more, and at least two for each label.", file: corpus.name)
    }
    var options = self
    options.cost = cost ?? 0.2
    let validation = try LinearTrials(task, options: options, monitor: monitor).choice(tuning: nil).trial
      .validation
    let suspects = zip(task.heldOutRows, validation.predictions()).compactMap {
      row, prediction -> Suspect? in
      let (given, shares) = (task.targets[row], prediction.distribution)
      guard !given.contains(prediction.bestIndex), let weakest = given.min(by: { shares[$0] < shares[$1] })
      else { return nil }
      return Suspect(
        index: row, text: task.texts[row], label: task.labels[weakest], probability: Double(shares[weakest]),
        suggestion: prediction.bestLabel, suggestionProbability: prediction.probability)
    }
    return suspects.sorted {
      $0.probability / $0.suggestionProbability < $1.probability / $1.suggestionProbability
    }
  }
}
