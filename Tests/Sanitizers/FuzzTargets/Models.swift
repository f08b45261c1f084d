import GlossaWorkflows

/// Texts with words that the seeds' models know, and words that they do not.
private let texts = ["A good film in Paris. It's not bad!", "", "<b>Cafés</b> 中文 unheard-of 42 👍🏽"]

/// Loads a model, and asks of it all that the commands do.
func runModel(_ given: ModelFile) throws {
  var file = given
  file.root = isolatingSections(of: file.root)
  try require(
    try ModelFile(data: file.data).fingerprint == file.fingerprint, "a copy has the same fingerprint")
  try tolerating { _ = try DriftDetector(file: file).drift(of: texts) }
  switch file.kind {
  case "assistant":
    let assistant = try Assistant(file: file)
    for prediction in assistant.predictions(for: texts) { _ = prediction.slots.map(\.value) }
    try run(assistant.classifier)
  case "tagger":
    let tagger = try WordTagger(file: file)
    for prediction in try run(tagger) { _ = tagger.explanations(for: prediction) }
    _ = tagger.strongestFeatures(count: 2)
  case "gazetteer": _ = try run(Gazetteer(file: file))
  case "lemmatizer":
    let lemmatizer = try Lemmatizer(file: file)
    for text in texts { _ = lemmatizer.tokens(in: text) }
  default: try run(TextClassifier(file: file))
  }
}

func runEncoder(at url: URL) throws {
  let encoder = try TextEncoder(contentsOf: url)
  let vectors = try encoder.vectors(for: texts) + encoder.quantized().vectors(for: texts)
  try require(vectors.allSatisfy { $0.count == encoder.dimension }, "vectors have the encoder's dimension")
}

private func run(_ classifier: TextClassifier) throws {
  for (text, prediction) in zip(texts, classifier.predictions(for: texts)) {
    try require(prediction.hypotheses().count == classifier.labels.count, "every label has a probability")
    _ = (prediction.labels, classifier.explanation(for: text), classifier.features(of: text))
  }
  _ = classifier.strongestFeatures(count: 2)
  _ = try CoreMLExport(classifier)
}

private func run(_ tagger: some Tagger) throws -> [TaggedText] {
  let tokens = ["good", "", "Paris"]
  try require(tagger.tags(for: tokens).count == tokens.count, "every token gets one tag")
  return tagger.predictions(for: texts, markup: .html)
}

/// Gives each section an allocation of its own, so that AddressSanitizer sees a read past its end.
private func isolatingSections(of component: ModelComponent) -> ModelComponent {
  var component = component
  component.sections = component.sections.mapValues { StoredArray(Array($0)) }
  component.children = component.children.mapValues(isolatingSections)
  return component
}
