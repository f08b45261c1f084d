/// A kind of feature: up to two attributes of tokens near the one that is being tagged.
///
/// `lowercase[-1] + lowercase[0]` gives "York" in "New York" the feature ("new", "york").
package struct FeatureTemplate: Hashable, Codable, Sendable {
  package struct Part: Hashable, Codable, Sendable {
    package var attribute: TokenAttribute
    package var offset: Int
  }

  /// A feature's key keeps its template's number in this many bits.
  private static let numberWidth: UInt32 = 6
  /// How far a template may look from its token.
  static var farthestOffset: Int { 8 }
  /// The value of every attribute beyond the edges of the sentence.
  package static var edge: UInt32 { .max >> numberWidth }

  /// With none, the template gives every token the same feature: the bias.
  package let parts: [Part]
  /// If set, the one part applies to every other token this near, all with the same weights.
  package let reach: Int?

  package init(_ parts: (attribute: TokenAttribute, offset: Int)..., reach: Int? = nil) {
    self.parts = parts.map { Part(attribute: $0.attribute, offset: $0.offset) }
    self.reach = reach
  }

  /// Whether a feature depends on one word alone, so that it can be found once for each distinct word.
  var describesOneWord: Bool { parts.count <= 1 && parts.first?.attribute.dependsOnSentence != true }

  /// The offsets at which a template that describes one word applies.
  var offsets: [Int] { reach.map { (-$0...$0).filter { $0 != 0 } } ?? [parts.first?.offset ?? 0] }

  /// The first half of a feature's key. The second half is the second part's value, or zero.
  package static func key(template: Int, value: UInt32) -> UInt32 {
    value &<< numberWidth | UInt32(truncatingIfNeeded: template)
  }

  /// The inverse of `key(template:value:)`.
  package static func split(key: UInt32) -> (template: Int, value: UInt32) {
    (Int(key & (1 << numberWidth - 1)), key >> numberWidth)
  }

  /// Whether an extractor can follow `templates`.
  static func areUsable(_ templates: [FeatureTemplate]) -> Bool {
    (1...1 << Int(numberWidth)).contains(templates.count)
      && templates.allSatisfy { template in
        template.parts.count <= 2 && template.parts.allSatisfy { $0.offset.magnitude <= farthestOffset }
          && template.reach.map { (1...farthestOffset).contains($0) && template.describesOneWord } != false
      }
  }

  /// A feature as people read it, such as `suffix3[0]=ing`. A value is nil beyond the sentence's edges.
  func name(values: [String?]) -> String {
    guard !parts.isEmpty else { return "bias" }
    return zip(parts, values).map { part, value in
      let place = reach.map { "±\($0)" } ?? (part.offset > 0 ? "+\(part.offset)" : "\(part.offset)")
      return "\(part.attribute.rawValue)[\(place)]=\(value ?? (part.offset < 0 ? "<start>" : "<end>"))"
    }.joined(separator: " ")
  }
}

/// Gives attributes' texts and features their numbers: a growing index in training, a model's tables later.
package protocol FeatureNumbering: AnyObject {
  func value(_ text: UnsafeBufferPointer<UInt8>) -> UInt32?
  /// Appends the number of each `PairTable` key, or `TemplateExtractor.absent`, as the key `.max` always gets.
  ///
  /// Taking many keys at once lets their cache misses overlap.
  func appendFeatures(for keys: [UInt64], to output: inout [UInt32])
}
