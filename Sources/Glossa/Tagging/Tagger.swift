/// A model that gives every token a tag: a ``WordTagger`` or a ``Gazetteer``.
public protocol Tagger: StoredModel {
  /// How the model's tags mark spans.
  var scheme: TagScheme { get }

  /// Whether the model met `word` in training.
  func knows(_ word: String) -> Bool

  /// Returns the best tags for each of several sentences, using every core. This is the fastest way to tag.
  func tags(for sentences: [[String]]) -> [[String]]

  /// Cuts each text into sentences and tokens as the training data was cut, and tags them, using every core.
  func predictions(for texts: [String], markup: Markup) -> [TaggedText]

  /// Tags sentences that are already cut into tokens, using every core.
  ///
  /// Each result's text is the sentence's tokens with a space between each two.
  func predictions(forTokens sentences: [[String]]) -> [TaggedText]
}

extension Tagger {
  /// Returns the best tags for one sentence's tokens.
  public func tags(for tokens: [String]) -> [String] { tags(for: [tokens])[0] }

  /// Cuts `text` into sentences and tokens as the training data was cut, and tags them.
  ///
  /// - Complexity: O(length of the text).
  public func prediction(for text: String, markup: Markup = .plain) -> TaggedText {
    predictions(for: [text], markup: markup)[0]
  }

  /// Tags one sentence that is already cut into tokens.
  public func prediction(forTokens tokens: [String]) -> TaggedText { predictions(forTokens: [tokens])[0] }

  /// Tags plain texts, using every core.
  public func predictions(for texts: [String]) -> [TaggedText] { predictions(for: texts, markup: .plain) }
}

extension Array {
  /// Transforms blocks of the elements on every core, and joins the results in order.
  package func flatMapBlocks<Result>(_ transform: (ArraySlice<Element>) -> [Result]) -> [Result] {
    let size = 64
    guard count > size else { return transform(self[...]) }
    return Parallel.mapBlocks(of: count, size: size) { transform(self[$0]) }.flatMap { $0 }
  }
}
