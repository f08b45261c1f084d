import Glossa
import GlossaCorpora
import GlossaEvaluation
import GlossaTraining

/// A distiller as a trainer, so that it can be held to the trainers' laws.
struct DistillingTrainer<Model: StoredModel & Evaluable>: Trainer {
  var seed: UInt64 = 0
  var language: String?
  let distill: @Sendable (Distiller, Corpus<Model.Example>, ProgressMonitor) throws -> Distillation<Model>

  func outcome(on corpus: Corpus<Model.Example>, validation: Corpus<Model.Example>?, monitor: ProgressMonitor)
    throws -> TrainingOutcome<Model>
  {
    TrainingOutcome(model: try distill(Distiller(seed: seed), corpus, monitor).student, validation: nil)
  }
}
