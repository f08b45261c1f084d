import Glossa

extension DataRow {
  /// A row whose fields are those of one JSON value, with the shapes of annotation tools made plain.
  init(record: JSONValue, at location: RowLocation) {
    self.init(text: "", location: location)
    take(record)
  }

  /// Takes the fields of `record`.
  mutating func take(_ record: JSONValue) {
    switch record {
    case .object(let members):
      fields = members
      if let answer = record["answer"]?.string, answer.utf8.count < 10,
        answer == "reject" || answer == "ignore",
        record["_task_hash"] ?? record["spans"] ?? record["label"] ?? record["accept"] != nil
      {
        omission = .rejectedTask
        isRejected = answer == "reject" && record["spans"]?.array?.isEmpty != false
      } else if let data = record["data"]?.members,
        let work = (record["annotations"] ?? record["completions"])?.array
      {
        flattenLabelStudioTask(id: record["id"], data: data, annotations: work)
      } else if let messages = record["messages"]?.array {
        addExchange(in: messages)
      } else {
        fields.unzipTokens()
      }
    case .null:
      // Some tools leave this in place of a text that was skipped.
      break
    case .string:
      fields = [.init("text", record)]
    case .array(let values):
      fields = Self.fields(ofTuple: values)
    default:
      markDamaged(
        "expected an object, but found \(record.text().quoted())", remedy: "Write each row as a JSON object.")
    }
  }

  /// The annotation tool whose export has rows like `record`, if its keys tell.
  static func tool(exporting record: JSONValue) -> String? {
    if record["data"]?.members != nil, record["annotations"] ?? record["completions"] != nil {
      return "Label Studio"
    }
    if record["_task_hash"] != nil { return "Prodigy" }
    if record.array?.last?["entities"] ?? record.array?.last?["cats"] ?? record["ents"] != nil {
      return "spaCy"
    }
    let span = (record["entities"] ?? record["annotations"] ?? record["label"])?.array?.first
    return span?["start_offset"] != nil || record["label"] != nil && span?.array?.count == 3 ? "doccano" : nil
  }

  /// spaCy's `[text, {"entities": …}]`, NLTK's `[[word, tag], …]`, or unnamed columns.
  private static func fields(ofTuple values: [JSONValue]) -> [JSONValue.Member] {
    if values.count == 2, values[0].string != nil, let annotations = values[1].members {
      return [.init("text", values[0])] + annotations
    }
    let pairs = values.compactMap(\.array).filter { $0.count == 2 }
    if !pairs.isEmpty, pairs.count == values.count {
      return [.init("tokens", .array(pairs.map { $0[0] })), .init("tags", .array(pairs.map { $0[1] }))]
    }
    if values.first?.members != nil, let lists = JSONValue.unzipping(values) { return lists }
    return values.enumerated().map { .init(String($0 + 1), $1) }
  }

  /// Takes the question and the answer of a chat with one of each, as language models are tuned on.
  private mutating func addExchange(in messages: [JSONValue]) {
    let turns = messages.filter { $0["role"]?.string != "system" }
    guard turns.map({ $0["role"]?.string }) == ["user", "assistant"], let question = turns[0]["content"],
      let answer = turns[1]["content"]
    else { return }
    fields += [.init("input", question), .init("output", answer)]
  }

  /// Takes the spans and choices of a task's ground truth, or else of its last annotation.
  private mutating func flattenLabelStudioTask(
    id: JSONValue?, data: [JSONValue.Member], annotations: [JSONValue]
  ) {
    fields = (id.map { [.init("id", $0)] } ?? []) + data
    let finished = annotations.filter {
      $0["was_cancelled"]?.boolean != true && $0["skipped"]?.boolean != true
    }
    guard let chosen = finished.last(where: { $0["ground_truth"]?.boolean == true }) ?? finished.last else {
      omission = .unannotatedTask
      return
    }
    if finished.count > 1 { note(.severalAnnotations) }
    let results = chosen["result"]?.array ?? []
    let spans = results.compactMap { $0["value"] }.filter {
      $0["start"] != nil && $0["labels"]?.array?.isEmpty == false
    }
    choices = Self.choices(in: results)
    for span in spans {
      for label in span["labels"]?.scalarList?.dropFirst() ?? [] {
        note(.overlappingSpan, "\((span["text"]?.string ?? "").quoted()) (\(label))")
      }
    }
    // What the annotator chose replaces any label that the task was imported with.
    fields.removeAll { $0.key == "spans" || $0.key == "label" && !choices.isEmpty }
    fields.append(.init("spans", .array(spans)))
    if !choices.isEmpty { fields.append(.init("label", .array(choices.flatMap { $0.value.array ?? [] }))) }
    if choices.count > 1 { fields += choices.filter { $0.key != "label" } }
  }

  /// The choices, the paths of a taxonomy or the rating that answer each question about the whole text.
  private static func choices(in results: [JSONValue]) -> [JSONValue.Member] {
    var answers: [String: [String]] = [:]
    var questions: [String] = []
    for result in results {
      guard let value = result["value"], value["start"] == nil else { continue }
      let isChoice = value["choices"] ?? value["taxonomy"] != nil
      guard let labels = LabelCell.labels(in: isChoice ? value : value["rating"] ?? .null), !labels.isEmpty
      else {
        continue
      }
      let question = result["from_name"]?.string ?? "label"
      if answers[question] == nil { questions.append(question) }
      answers[question, default: []] += labels
    }
    return questions.map { .init($0, JSONValue(answers[$0] ?? [])) }
  }
}

extension Concern {
  static let rejectedTask = Concern(
    "rejected_task", "text", "left out for the answer \"reject\" or \"ignore\"")
  static let unannotatedTask = Concern(
    "unannotated_task", "task", "left out for having no finished annotation")
  static let severalAnnotations = Concern(
    "several_annotations", "task",
    "annotated more than once; the ground truth is read, or else the last annotation")
}
