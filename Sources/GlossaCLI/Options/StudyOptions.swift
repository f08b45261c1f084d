import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTraining

/// What a `train` command can find out beside the model.
struct StudyOptions {
  @Option("--folds", "K", help: "Measure by cross-validation, which trains K more times.", limits: 2...1000)
  var foldCount: Int? = nil
  @Flag("--learning-curve", help: "Train on ever less of DATA, to tell whether more would help.")
  var drawsCurve
  @Option("--report", "FILE", help: "Write a page to explore (.html) or a summary for a pull request (.md).")
  var reportPath: String? = nil

  /// What the studies that were asked for found.
  struct Findings<Result: Evaluation> {
    let folds: CrossValidation<Result>?
    let curve: LearningCurve?
  }

  func run<T: Trainer>(
    _ trainer: T, on splits: CorpusSplits<T.Model.Example>, console: Console
  ) throws -> Findings<T.Model.Result> {
    let (corpus, monitor) = (splits.training, console.monitor)
    return try Findings(
      folds: foldCount.map { try trainer.crossValidation(on: corpus, foldCount: $0, monitor: monitor) },
      curve: drawsCurve ? trainer.learningCurve(on: corpus, test: splits.test, monitor: monitor) : nil)
  }
}
