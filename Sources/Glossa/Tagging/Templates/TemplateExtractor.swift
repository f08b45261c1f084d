/// Turns sentences into feature numbers, for training and for prediction alike. One thread uses it at a time.
///
/// Most templates describe one word, so their features are found once for each distinct word and remembered.
@usableFromInline
package final class TemplateExtractor {
  /// What stands in a token's list where a template gives no feature, or one that has no number.
  @inlinable package static var absent: UInt32 { .max }

  /// How many numbers each token gets.
  package let featuresPerToken: Int

  private let templates: [FeatureTemplate]
  private let numbering: any FeatureNumbering
  private let gazetteer: TermList?
  private let plan: Plan

  /// The words met so far. Word n has record n + 1; record 0 is for places beyond the sentence.
  private var words = StringTable.Builder()
  /// For each word: its form, the values of `plan.attributes`, then the features of `plan.wordTemplates`.
  private var records: [UInt32] = []
  private var description = WordDescription()
  /// For each place in the sentence and its margins: where its record starts, then its `SentenceAttributes`.
  private var places: [UInt32] = []
  private var sentenceAttributes: SentenceAttributes

  private static let margin = FeatureTemplate.farthestOffset
  private static let placeSize = 1 + SentenceAttributes.count

  package init(templates: [FeatureTemplate], gazetteer: TermList?, numbering: any FeatureNumbering) {
    (self.templates, self.gazetteer, self.numbering) = (templates, gazetteer, numbering)
    plan = Plan(templates)
    featuresPerToken = plan.wordSlots.count + plan.jointSlots.count
    sentenceAttributes = SentenceAttributes(gazetteerLabels: gazetteer?.labels ?? [])
    records = [UInt32(WordForm.edge.rawValue)] + plan.attributes.map { _ in FeatureTemplate.edge }
    appendFeatures(ofRecordAt: 0)
  }

  /// How many distinct words are remembered.
  var wordCount: Int { words.count }

  /// Writes `featuresPerToken` numbers for each token to `output`. A token's first is the first template's.
  package func extract(_ tokens: [String], into output: UnsafeMutablePointer<UInt32>) {
    findPlaces(of: tokens)
    let (wordSlots, jointSlots, numbering) = (plan.wordSlots.buffer, plan.jointSlots.buffer, numbering)
    let (records, places) = (records, places)
    var output = output
    for token in tokens.indices {
      func place(_ offset: Int) -> Int { (token &+ Self.margin &+ offset) &* Self.placeSize }
      func read(_ source: Plan.Source) -> UInt32 {
        source.isInRecord
          ? records[Int(places[place(source.offset)]) &+ source.column]
          : places[place(source.offset) &+ source.column]
      }
      for slot in wordSlots {
        output.pointee = records[Int(places[place(slot.offset)]) &+ slot.column]
        output += 1
      }
      for slot in jointSlots {
        let (first, second) = (read(slot.first), slot.hasSecond ? read(slot.second) : 0)
        output.pointee =
          first == Self.absent || second == Self.absent
          ? Self.absent
          : numbering.feature(FeatureTemplate.key(template: slot.template, value: first), second)
            ?? Self.absent
        output += 1
      }
    }
  }

  private func findPlaces(of tokens: [String]) {
    let starts = tokens.map { token in
      var token = token
      return token.withUTF8(record(for:))
    }
    let values = sentenceAttributes.values(
      forms: starts.map { WordForm(rawValue: Int(records[$0])) ?? .edge },
      matches: gazetteer?.matches(in: tokens) ?? [], numbering: numbering)
    let count = (tokens.count + 2 * Self.margin) * Self.placeSize
    places = Array(unsafeUninitializedCapacity: count) { places, initialized in
      places.initialize(repeating: FeatureTemplate.edge)
      for place in stride(from: 0, to: count, by: Self.placeSize) { places[place] = 0 }
      for (token, start) in starts.enumerated() {
        let place = (token + Self.margin) * Self.placeSize
        places[place] = UInt32(truncatingIfNeeded: start)
        (places[place + 1], places[place + 2], places[place + 3]) = values[token]
      }
      initialized = count
    }
  }

  /// Where a word's record starts.
  private func record(for word: UnsafeBufferPointer<UInt8>) -> Int {
    let start = (Int(words.insert(word)) + 1) * plan.recordSize
    guard start == records.count else { return start }
    description.describe(word)
    records.append(UInt32(description.form.rawValue))
    for attribute in plan.attributes {
      records.append(description.withValue(of: attribute) { numbering.value($0) } ?? Self.absent)
    }
    appendFeatures(ofRecordAt: start)
    return start
  }

  private func appendFeatures(ofRecordAt start: Int) {
    for (template, column) in plan.wordTemplates {
      let value = column.map { records[start + $0] } ?? 0
      let hasNone = value == Self.absent || (start == 0 && templates[template].reach != nil)
      let key = FeatureTemplate.key(template: template, value: value)
      records.append(hasNone ? Self.absent : numbering.feature(key, 0) ?? Self.absent)
    }
  }
}

extension TemplateExtractor {
  /// Where the extractor finds what each template needs.
  private struct Plan {
    /// A column of a neighbour's record, or of its place.
    struct Source {
      var offset: Int
      var column: Int
      var isInRecord = true
    }

    /// A feature that is looked up for each token, from one or two values.
    struct JointSlot {
      var template: Int
      var first: Source
      var second: Source
      var hasSecond: Bool
    }

    let attributes: [TokenAttribute]
    /// The templates that describe one word, each with the column of its value unless it is the bias.
    let wordTemplates: [(template: Int, column: Int?)]
    let wordSlots: StoredArray<Source>
    let jointSlots: StoredArray<JointSlot>

    var recordSize: Int { 1 + attributes.count + wordTemplates.count }

    init(_ templates: [FeatureTemplate]) {
      let used = Set(templates.flatMap(\.parts).map(\.attribute))
      let attributes = TokenAttribute.allCases.filter { used.contains($0) && !$0.dependsOnSentence }
      func source(of part: FeatureTemplate.Part) -> Source {
        let index = attributes.firstIndex(of: part.attribute)
        let column = 1 + (index ?? SentenceAttributes.column(of: part.attribute))
        return Source(offset: part.offset, column: column, isInRecord: index != nil)
      }
      let simple = templates.indices.filter { templates[$0].describesOneWord }
      self.attributes = attributes
      wordTemplates = simple.map { ($0, templates[$0].parts.first.map { source(of: $0).column }) }
      wordSlots = StoredArray(
        simple.enumerated().flatMap { index, template in
          templates[template].offsets.map { Source(offset: $0, column: 1 + attributes.count + index) }
        })
      jointSlots = StoredArray(
        templates.indices.filter { !simple.contains($0) }.map { template in
          let sources = templates[template].parts.map(source(of:))
          return JointSlot(
            template: template, first: sources[0], second: sources[sources.count - 1],
            hasSecond: sources.count > 1)
        })
    }
  }
}
