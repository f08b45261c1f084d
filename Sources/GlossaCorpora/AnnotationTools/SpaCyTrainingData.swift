import Glossa

/// The JSON that spaCy 2 trained on: documents of paragraphs of sentences of tokens.
private enum SpaCyTrainingData {
  /// A record for each sentence or, where a paragraph has categories, for the paragraph.
  static func records(of paragraph: JSONValue) -> [JSONValue] {
    let sentences = (paragraph["sentences"]?.array ?? []).map { $0["tokens"]?.array ?? [] }
    guard let categories = paragraph["cats"]?.array, !categories.isEmpty else { return sentences.map(record) }
    let labels = categories.filter { $0["value"]?.boolean ?? ($0["value"]?.double ?? 0 >= 0.5) }
    let words = sentences.joined().compactMap { $0["orth"]?.string }
    let text = paragraph["raw"]?.string ?? words.joined(separator: " ")
    return [["text": .string(text), "label": .array(labels.compactMap { $0["label"] })]]
  }

  private static func record(of tokens: [JSONValue]) -> JSONValue {
    var record: JSONValue = ["tokens": .array(tokens.map { $0["orth"] ?? "" })]
    for (key, column) in [("ner", "ner"), ("pos", "upos"), ("tag", "xpos"), ("lemma", "lemmas")] {
      // spaCy writes a dash, or nothing, where a token was not annotated.
      let values = tokens.map { $0[key]?.string ?? "-" }
      if values.contains(where: { $0 != "-" && !$0.isEmpty }) { record[column] = JSONValue(values) }
    }
    return record
  }
}

extension NamedFormat {
  static let spaCy = NamedFormat("spacy2", title: "spaCy 2 training data")
}

extension JSONFormat {
  static let spaCy = JSONFormat(.spaCy) { document, context in
    let documents = document.root.array ?? [document.root]
    guard documents.first?["paragraphs"]?.array?.first?["sentences"]?.array?.first?["tokens"] != nil else {
      return nil
    }
    let records = documents.enumerated().flatMap { index, value in
      (value["paragraphs"]?.array ?? []).flatMap(SpaCyTrainingData.records).map {
        (record: $0, location: document.location(ofElement: index, at: []))
      }
    }
    let flat = JSONDocument(records: records, file: document.file)
    return RetitledReader(try JSONRows.reader(for: flat, details: [], context: context), as: .spaCy)
  }
}
