/// What a lemmatizer is trained with, where files are named by their paths.
package struct LemmatizerSettings: Sendable {
  /// The most bytes that the model's file may take.
  package var maximumSize: Int?
  /// The path of a gazetteer, or of a file of terms, to use as features and store in the model.
  package var gazetteer: String?
  /// The path of another language's lemmatizer, to store in the model.
  package var include: String?

  package init() {}
}

extension TrainingRequest {
  /// Trains a lemmatizer.
  package func run(_ settings: LemmatizerSettings, in context: WorkflowContext) throws -> TrainingResult {
    try checkOutputs(resources: [settings.gazetteer, settings.include])
    var trainer = LemmatizerTrainer()
    trainer.maximumSize = settings.maximumSize
    trainer.gazetteer = try settings.gazetteer.map { try Gazetteer(modelOrTermsAt: $0, in: context) }
    trainer.included = try settings.include.map { try Lemmatizer(file: ModelFile(named: $0)) }
    return try train(trainer, in: context)
  }
}
