/// What a model says of one text. The model's kind decides which part is there; an assistant's has the first two.
public struct ModelAnswer: Sendable {
  /// A classifier's answer.
  public internal(set) var classification: ClassifierAnswer?
  /// A tagger's or a gazetteer's answer.
  public internal(set) var tagging: TaggerAnswer?
  /// A lemmatizer's answer.
  public internal(set) var lemmas: LemmatizerAnswer?
}

extension ModelAnswer: EncodableAnswer {
  func addMembers(to json: AnswerBuffer) {
    classification?.addMembers(to: json)
    tagging?.addMembers(to: json)
    lemmas?.addMembers(to: json)
  }

  func forEachLine(_ body: ([String]) -> Void) {
    if let classification, let tagging { return classification.forEachLine { body($0 + [tagging.slotCell]) } }
    classification?.forEachLine(body)
    tagging?.forEachLine(body)
    lemmas?.forEachLine(body)
  }
}
