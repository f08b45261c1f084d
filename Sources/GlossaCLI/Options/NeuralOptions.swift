import GlossaWorkflows

/// The choice of a pretrained encoder. Loading one is the only thing that Glossa uses the network for.
struct EmbeddingOptions {
  @Option(
    "--embedding", "NAME|PATH",
    help: "The pretrained encoder: a Hugging Face name, which is downloaded once, a folder, a text file of "
      + "word2vec or GloVe vectors, or a transfer model. By default \(TextEncoder.defaultName), or, to train on "
      + "another language, \(TextEncoder.multilingualName), or, to fine-tune an English tagger, "
      + "\(TextEncoder.taggingName).")
  var name: String? = nil
}

/// The options of the `transfer` classifier.
struct TransferOptions {
  @OptionGroup("For transfer and finetune") var embedding = EmbeddingOptions()
  @Option(
    "--term-weight", "F", help: "How much terms count beside the encoder's vector; 0 for not at all.",
    limits: 0...10)
  var termWeight: Double? = nil
}

/// What a classifier can learn from beside examples.
struct LabelNameOptions {
  @Option(
    "--label-names", "FILE",
    help:
      "Learn from the labels' names, with or without DATA: a name a line, and any description after a tab.")
  var path: String? = nil
  @Option("--unlabeled", "DATA", help: "With --label-names: texts like those that the model will be given.")
  var unlabeled: [String] = []
}

/// The options of the `mlp` classifier.
struct NetworkFlags {
  @Option(
    "--hidden-layers", "SIZES", help: "The units in each hidden layer, such as 256,128; by default 128.")
  var hiddenLayers: LayerSizes? = nil
  @Option(
    "--dropout", "F", help: "The share of features and units that each step leaves out.", limits: 0...0.9)
  var dropout: Double? = nil
}

/// How fast and how long a network learns.
struct ScheduleFlags {
  @Option("--learning-rate", "R", help: "Adam's step size.", limits: 1e-6...1) var learningRate: Double? = nil
  @Option(
    "--epochs", "N", help: "Make N passes, rather than let the examples decide.", limits: 1...10_000)
  var epochs: Int? = nil
}

/// The options of `finetune` alone.
struct FineTuningFlags {
  @Option(
    "--tuned-layers", "N", help: "Train the encoder's top N layers; by default half of them.",
    limits: 1...1000)
  var tunedLayers: Int? = nil

  func options(isAsked: Bool, schedule: ScheduleFlags? = nil) -> FineTuningOptions? {
    FineTuningOptions(
      isAsked: isAsked, tunedLayers: tunedLayers, learningRate: schedule?.learningRate,
      epochs: schedule?.epochs)
  }
}
