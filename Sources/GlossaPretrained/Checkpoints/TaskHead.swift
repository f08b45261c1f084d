import Glossa

/// What a model's `config.json` says of the task that it was fine-tuned for.
struct TaskHead {
  enum Task { case oneLabel, severalLabels, tagging }

  let task: Task
  let labels: [String]

  init(in source: some ModelSource) throws {
    let json = try source.json("config.json") ?? [:]
    let name = json["architectures"]?.array?.first?.string ?? "not stated"
    let problem = json["problem_type"]?.string
    func refusal(_ reason: String) -> GlossaError {
      GlossaError(
        "\(source.name) cannot be imported: \(reason)",
        remedy: "Choose a model that was fine-tuned to classify texts or tokens. To train on an encoder, "
          + "give it as \(setting: "embedding").", kind: .model)
    }
    if name.hasSuffix("ForTokenClassification") {
      task = .tagging
    } else if name.hasSuffix("ForSequenceClassification") {
      task = problem == "multi_label_classification" ? .severalLabels : .oneLabel
    } else {
      throw refusal("its class is \(name.quoted())")
    }

    // A file leaves out what is the default: two labels, with these names.
    let names = json["id2label"] ?? ["0": "LABEL_0", "1": "LABEL_1"]
    let count = names.members?.count ?? 0
    guard count <= WeightMatrix.maximumColumnCount / 8 else {
      throw refusal("it has \(count.grouped) labels")
    }
    labels = (0..<count).compactMap { names[String($0)]?.string }
    guard problem != "regression", count > 1 else { throw refusal("it gives a number, not a label") }
    guard Set(labels).count == count else {
      throw refusal("its id2label does not give each label its own name")
    }
  }
}
