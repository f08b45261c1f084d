import Glossa
import GlossaCorpora

extension Trainer {
  /// The options of a trainer of classifiers, whether or not it fine-tunes.
  private var classifierOptions: ClassifierTrainer? {
    (self as? FineTuningClassifierTrainer)?.transfer ?? self as? ClassifierTrainer
  }

  /// Whether the labels are taken as numbers.
  package var ordersLabels: Bool { classifierOptions.map { $0.isOrdered || $0.binCount != nil } ?? false }

  /// This trainer with the bins that all of `corpus` gives, if it makes any, so that the parts share their labels.
  func withBins(of corpus: Corpus<Model.Example>) throws -> Self {
    guard var options = classifierOptions, let texts = corpus as? Corpus<LabeledText> else { return self }
    options.earlierScale = try options.scale(of: texts)
    let tuner = (self as? FineTuningClassifierTrainer).map {
      FineTuningClassifierTrainer(options, options: $0.options)
    }
    return tuner.flatMap { $0 as? Self } ?? options as? Self ?? self
  }

  /// `corpus` with the labels that a model would have, where numbers are put in bins.
  ///
  /// - Parameter training: The examples that decide the bins, if not `corpus` itself.
  package func withFinalLabels(_ corpus: Corpus<Model.Example>, for training: Corpus<Model.Example>? = nil)
    throws -> Corpus<Model.Example>
  {
    guard let texts = corpus as? Corpus<LabeledText>,
      let scale = try classifierOptions?.scale(of: training as? Corpus<LabeledText> ?? texts)
    else { return corpus }
    return scale.relabeling(texts) as? Corpus<Model.Example> ?? corpus
  }
}
