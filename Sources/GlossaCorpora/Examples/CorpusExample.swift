/// One item of a ``Corpus``: a ``LabeledText``, a ``TaggedSentence`` or an ``Utterance``.
public protocol CorpusExample: Sendable {
  /// What the readers look for in a file.
  static var kind: ExampleKind { get }

  /// Creates the example that `row` holds.
  init(_ row: borrowing DataRow)

  /// The example as a row, ready to be written.
  var row: DataRow { get }

  /// The text that decides whether two examples are the same.
  var plainText: String { get }

  /// What a model should answer: a text's labels, or a sentence's tags.
  var answers: [String] { get }

  /// The template that the example was filled from, if any.
  var template: String? { get }

  /// What the example has in common with others, such as its customer or its thread, if that is known.
  var group: String? { get }
}

extension CorpusExample {
  /// No group.
  public var group: String? { nil }
}
