import GlossaTestSupport
import GlossaWorkflows

extension FuzzInput {
  /// Trains a classifier from the bytes as a file of labels' names.
  func trainFromNames(in folder: TemporaryFolder) throws {
    var settings = ClassifierSettings()
    settings.labelNames = try folder.write(variant & 1 == 0 ? "names.txt" : "names.csv", bytes: bytes).path
    settings.embedding = try folder.write("vectors.txt", Themes.vectorFile).path
    try runModel(TrainingRequest(data: []).run(settings, in: .uncached).file)
  }

  /// Fine-tunes a tiny encoder for one pass over the bytes as examples, of whichever kinds they hold.
  func fineTune(in folder: TemporaryFolder) throws {
    let url = try folder.write("examples.jsonl", bytes: bytes)
    let encoder = try TinyEncoder.encoder()
    var options = FineTuningOptions()
    options.epochs = 1
    var assistant = AssistantTrainer(encoder: encoder)
    assistant.fineTuning = options
    func run(_ trainer: some Trainer) throws { try runModel(trainer.train(on: Corpus(contentsOf: url)).file) }
    switch variant % 3 {
    case 0: try run(FineTuningClassifierTrainer(encoder: encoder, options: options))
    case 1: try run(FineTuningTaggerTrainer(encoder: encoder, options: options))
    default: try run(assistant)
    }
  }
}

extension WorkflowContext {
  /// A context that keeps no vectors on the disk.
  static var uncached: WorkflowContext {
    var context = WorkflowContext()
    context.vectorCache = { nil }
    return context
  }
}
