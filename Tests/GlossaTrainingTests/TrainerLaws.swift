import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTraining
import Testing

/// What holds for every trainer: it fits a toy set, the same seed gives the same bytes at any thread count, a
/// reloaded model answers the same, and training can be cancelled.
func checkLaws<T: Trainer>(
  of trainer: T, on corpus: Corpus<T.Model.Example>, sourceLocation: SourceLocation = #_sourceLocation
) throws {
  let model = try withThreadLimit(1) { try trainer.train(on: corpus) }
  let evaluation = try model.evaluation(on: corpus)
  #expect(evaluation.accuracy == 1, sourceLocation: sourceLocation)
  #expect(
    try withThreadLimit(3) { try trainer.train(on: corpus) }.file.data == model.file.data,
    sourceLocation: sourceLocation)
  #expect(
    try T.Model(data: model.file.data).evaluation(on: corpus).json == evaluation.json,
    sourceLocation: sourceLocation)

  let monitor = ProgressMonitor()
  monitor.cancel()
  #expect(throws: CancellationError.self, sourceLocation: sourceLocation) {
    try trainer.train(on: corpus, monitor: monitor)
  }
}
