// The workflows that train a model.
extension RequestFields {
  var classifierTraining: JSONRequest.Job {
    let settings = classifierSettings
    let request = training(needsData: settings.labelNames == nil && settings.unlabeled.isEmpty)
    return { JSONOutput(training: try request.run(settings, in: $0)) }
  }

  /// One step of training over the partitions of a cluster. The first and the last take the classifier's settings.
  var partitionStep: JSONRequest.Job {
    let name = required("step")
    guard let step = PartitionStep(rawValue: name) else {
      refuse("there is no step \(name.quoted())")
      return { _ in JSONOutput() }
    }
    var request = PartitionStepRequest(step: step, inputs: list("inputs"), folder: self["folder"] ?? "")
    request.partition = self["partition", 0...1e9] ?? 0
    if step == .start || step == .finish {
      request.partitionCount = self["partitions", 1...100_000] ?? 1
      request.settings = classifierSettings
      request.training.output = output("output")
      request.training.language = self["language"]
      request.training.seed = self["seed"]
      request.training.metadata = metadata
      request.training.reading.textColumns = list("text_column")
      request.training.reading.labelColumn = self["label_column"]
    }
    return { [request] context in
      step == .finish
        ? JSONOutput(training: try request.finish(in: context)) : JSONOutput(try request.run(in: context))
    }
  }

  private var classifierSettings: ClassifierSettings {
    let algorithm: AlgorithmName<ClassifierAlgorithm>? = self["algorithm"]
    var settings = ClassifierSettings(algorithm: algorithm?.algorithm)
    settings.labelNames = self["label_names"]
    settings.unlabeled = list("unlabeled")
    settings.fineTuning = FineTuningOptions(isAsked: algorithm?.fineTunes == true, tunedLayers: tunedLayers)
    settings.classWeights = classWeights
    settings.isOrdered = flag("ordered")
    settings.binCount = self["bins", 2...50]
    settings.threshold = threshold
    settings.cost = self["cost", 1e-6...1e6]
    settings.contrast = self["contrast", 0...1]
    settings.smoothing = self["smoothing", 1e-6...1e6]
    settings.search = searchSettings
    settings.features = features
    settings.lemmatizes = flag("lemmatize")
    settings.lemmatizer = self["lemmatizer"]
    settings.embedding = self["embedding"]
    settings.termWeight = self["term_weight", 0...10]
    settings.hiddenLayers = (self["hidden_layers"] as LayerSizes?)?.values
    settings.dropout = self["dropout", 0...0.9]
    settings.learningRate = learningRate
    settings.epochs = epochs
    settings.maximumMemory = (self["max_memory"] as ByteCount?)?.bytes
    return settings
  }

  var taggerTraining: JSONRequest.Job {
    let algorithm: AlgorithmName<TaggerAlgorithm>? = self["algorithm"]
    var settings = TaggerSettings(algorithm: algorithm?.algorithm)
    settings.fineTuning = fineTuning(isAsked: algorithm?.fineTunes == true)
    settings.gazetteer = self["gazetteer"]
    settings.schemeKind = self["scheme"]
    settings.outsideTag = self["outside_tag"]
    settings.passCount = self["passes", 1...10_000]
    settings.l1 = self["l1", 0...1e6]
    settings.l2 = self["l2", 0...1e6]
    settings.embedding = self["embedding"]
    settings.search = searchSettings
    let request = training()
    return { JSONOutput(training: try request.run(settings, in: $0)) }
  }

  var assistantTraining: JSONRequest.Job {
    let algorithms: AlgorithmPair? = self["algorithm"]
    var settings = AssistantSettings()
    settings.intentAlgorithm = algorithms?.intents
    settings.slotAlgorithm = algorithms?.slots
    settings.fineTuning = fineTuning(isAsked: algorithms?.fineTunes == true)
    settings.classWeights = classWeights
    settings.threshold = threshold
    settings.gazetteer = self["gazetteer"]
    settings.embedding = self["embedding"]
    settings.search = searchSettings
    let request = training()
    return { JSONOutput(training: try request.run(settings, in: $0)) }
  }

  var lemmatizerTraining: JSONRequest.Job {
    var settings = LemmatizerSettings()
    settings.maximumSize = maximumSize
    settings.gazetteer = self["gazetteer"]
    settings.include = self["include"]
    let request = training()
    return { JSONOutput(training: try request.run(settings, in: $0)) }
  }

  var gazetteerTraining: JSONRequest.Job {
    let trainer = GazetteerTrainer(ignoresCase: flag("ignore_case"))
    let request = training()
    return { JSONOutput(training: try request.run(trainer, in: $0)) }
  }

  var distillation: JSONRequest.Job {
    var request = DistillationRequest(teacher: required("model"), data: data, output: requiredOutput)
    request.maximumSize = maximumSize ?? request.maximumSize
    request.test = self["test"]
    request.ignoresLabels = flag("ignore_labels")
    request.seed = self["seed"] ?? request.seed
    request.metadata = metadata
    request.reading = reading
    request.markup = markup
    return { context in
      let result = try request.run(in: context)
      return JSONOutput(result, result.passages(spelling: context.spelling))
    }
  }

  private func training(needsData: Bool = true) -> TrainingRequest {
    var request = TrainingRequest(data: needsData ? data : list("data"), output: requiredOutput)
    request.test = self["test"]
    request.testFraction = self["test_fraction", 0.001...0.9]
    request.refits = flag("refit")
    request.validation = self["validation"]
    request.language = self["language"]
    request.seed = self["seed"]
    request.foldCount = self["folds", 2...1000]
    request.drawsLearningCurve = flag("learning_curve")
    request.report = output("report")
    request.metadata = metadata
    request.reading = reading
    return request
  }

  private var features: FeatureSettings {
    var settings =
      attempt { try FeatureSettings(kind: self["features"], usesPresence: flag("presence")) }
      ?? FeatureSettings()
    settings.preset = (self["preset"] as FeaturePreset?)?.options
    settings.wordNGrams = (self["word_ngrams"] as Lengths?)?.range
    settings.characterNGrams = (self["char_ngrams"] as Lengths?)?.range
    settings.minimumCount = self["min_count", 1...Double.infinity]
    settings.vocabularySize = self["vocabulary_size", 1...Double.infinity]
    settings.minimumWordLength = self["min_word_length", 1...1000]
    settings.foldsCase = flag("keep_case") ? false : nil
    settings.normalizes = flag("no_normalize") ? false : nil
    settings.stopWords = self["stop_words"]
    settings.markup = markup
    return settings
  }

  private var searchSettings: SearchSettings {
    let tuning = attempt {
      try Tuning(
        isAsked: flag("tune"), metric: self["metric"], trials: self["trials", 1...Double.infinity],
        seconds: self["seconds", 0...Double.infinity])
    }
    return SearchSettings(like: self["like"], tuning: tuning, maximumSize: maximumSize)
  }

  private var classWeights: ClassWeights? {
    isObject("class_weights")
      ? ClassWeights(pairs("class_weights")) : attempt { try ClassWeights(spelled: list("class_weights")) }
  }

  private func fineTuning(isAsked: Bool) -> FineTuningOptions? {
    FineTuningOptions(isAsked: isAsked, tunedLayers: tunedLayers, learningRate: learningRate, epochs: epochs)
  }

  private var tunedLayers: Int? { self["tuned_layers", 1...1000] }

  private var learningRate: Double? { self["learning_rate", 1e-6...1] }

  private var epochs: Int? { self["epochs", 1...10_000] }
}

extension JSONOutput {
  fileprivate init(training result: TrainingResult) {
    self.init(result, result.passages + result.verdict)
    summary = (result.opening + [summary]).joined(separator: "\n").trimmed
  }
}
