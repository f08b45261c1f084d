import Glossa
import GlossaCorpora
import GlossaEvaluation

extension Trainer {
  /// Holds out each of `foldCount` parts of `corpus` in turn, and measures a model trained on the rest.
  ///
  /// Each model chooses its settings without seeing its held-out part, so the result is an honest estimate
  /// for the whole procedure. The parts are those of ``GlossaCorpora/Splitter``.
  ///
  /// - Throws: A `GlossaError` if there are more folds than distinct examples, or, where each text has one
  ///   label, than examples of some label.
  /// - Complexity: About `foldCount` times that of training once.
  public func crossValidation(
    on corpus: Corpus<Model.Example>, foldCount: Int, monitor: ProgressMonitor = ProgressMonitor()
  ) throws -> CrossValidation<Model.Result> {
    let labeled = try withFinalLabels(corpus)
    try labeled.checkLabelsFill(foldCount: foldCount)
    let splits = Splitter(labeled, seed: seed).folds(foldCount)
    guard foldCount >= 2, splits.count == foldCount else {
      throw GlossaError(
        "its distinct examples cannot be cut into \(foldCount.counted("fold"))",
        remedy: "Use at least 2 folds, and no more than there are distinct examples.", file: corpus.name)
    }
    let trainer = try withBins(of: corpus)
    let folds = try splits.enumerated().map { index, split in
      let stage = monitor.part("Fold \(index + 1) of \(foldCount)")
      var evaluation = try trainer.train(on: corpus.subset(split.training), monitor: stage)
        .evaluation(on: corpus.subset(split.heldOut))
      evaluation.allow(forLearnedShare: 1 - 1 / Double(foldCount))
      return evaluation
    }
    return CrossValidation(folds: folds)
  }

}

extension Corpus {
  /// Throws unless every fold can hold every label. Rare tags, and rare labels beside others, are the rule.
  fileprivate func checkLabelsFill(foldCount: Int) throws {
    guard Example.kind == .labeledText, allSatisfy({ $0.answers.count == 1 }) else { return }
    let rare = labelCounts.filter { $0.value < foldCount }.sorted { ($0.value, $0.key) < ($1.value, $1.key) }
    guard let rarest = rare.first else { return }
    let names = rare.map { "\($0.key.quoted()) has \($0.value.grouped)" }.listed(limit: 5)
    let remedy: Message =
      rarest.value >= 2 ? "Use \(setting: "foldCount", String(rarest.value))" : "Add examples"
    throw GlossaError(
      "\(foldCount.grouped) folds need \(foldCount.grouped) examples of every label, but \(names)",
      remedy: "\(remedy), or leave a rare label out with \(setting: "excludedLabels").",
      file: name)
  }
}
