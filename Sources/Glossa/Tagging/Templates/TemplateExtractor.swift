/// Turns sentences into feature numbers, for training and for prediction alike. One thread uses it at a time.
///
/// Most templates describe one word, so their features are found once for each distinct word and remembered.
@usableFromInline
package final class TemplateExtractor {
  /// What stands in a token's list where a template gives no feature, or one that has no number.
  @inlinable package static var absent: UInt32 { .max }

  let plan: TemplatePlan
  private let numbering: any FeatureNumbering
  private let gazetteer: TermList?

  /// The words met so far. Word n has record n + 1; record 0 is for the places beyond a sentence.
  @exclusivity(unchecked) private var words = StringTable.Builder()
  @exclusivity(unchecked) private(set) var records: [UInt32]
  private var description = WordDescription()
  private var sentenceAttributes: SentenceAttributes
  private var keys: [UInt64] = []

  /// The places of the sentence that was read last, between margins.
  @exclusivity(unchecked) private var places: [UInt32] = []
  /// Its tokens' features from `plan.jointTemplates`.
  @exclusivity(unchecked) private(set) var jointFeatures: [UInt32] = []

  private static var margin: Int { FeatureTemplate.farthestOffset }
  private static var placeSize: Int { 1 + SentenceAttributes.count }

  package init(templates: [FeatureTemplate], gazetteer: TermList?, numbering: any FeatureNumbering) {
    self.gazetteer = gazetteer
    self.numbering = numbering
    plan = TemplatePlan(templates)
    sentenceAttributes = SentenceAttributes(gazetteerLabels: gazetteer?.labels ?? [])
    records = [UInt32(WordForm.edge.rawValue)] + plan.attributes.map { _ in FeatureTemplate.edge }
    appendFeatures(ofRecordAt: 0)
  }

  /// How many numbers each token gets.
  package var featuresPerToken: Int { plan.wordSources.count + plan.jointTemplates.count }

  /// Finds the features of a sentence.
  package func read(_ tokens: [String]) {
    findPlaces(of: tokens)
    let templates = plan.jointTemplates.buffer
    let records = records
    let places = places
    var keys: [UInt64] = []
    keys.reserveCapacity(tokens.count * templates.count)
    for token in tokens.indices {
      func value(_ source: TemplatePlan.Source) -> UInt32 {
        let place = Self.place(of: token &+ source.offset)
        return source.isInRecord
          ? records[Int(places[place]) &+ source.column] : places[place &+ source.column]
      }
      for template in templates {
        keys.append(
          Self.key(template.number, value(template.first), template.hasSecond ? value(template.second) : 0))
      }
    }
    jointFeatures.removeAll(keepingCapacity: true)
    numbering.appendFeatures(for: keys, to: &jointFeatures)
  }

  /// Writes `featuresPerToken` numbers for each of some tokens of the sentence that was read last.
  package func writeFeatures(of tokens: Range<Int>, to output: UnsafeMutablePointer<UInt32>) {
    let sources = plan.wordSources.buffer
    let jointCount = plan.jointTemplates.count
    let records = records
    let places = places
    let jointFeatures = jointFeatures
    var output = output
    for token in tokens {
      for index in sources.indices {
        output[index] =
          records[Int(places[Self.place(of: token &+ sources[index].offset)]) &+ sources[index].column]
      }
      for index in 0..<jointCount {
        output[sources.count &+ index] = jointFeatures[token &* jointCount &+ index]
      }
      output += sources.count &+ jointCount
    }
  }

  /// Where the record of a token's word starts. The token may be beyond the sentence, as far as templates look.
  func recordStart(of token: Int) -> Int { Int(places[Self.place(of: token)]) }

  private static func place(of token: Int) -> Int { (token &+ margin) &* placeSize }

  private static func key(_ template: Int, _ first: UInt32, _ second: UInt32) -> UInt64 {
    first == absent || second == absent
      ? .max : PairTable.key(FeatureTemplate.key(template: template, value: first), second)
  }

  private func findPlaces(of tokens: [String]) {
    let starts = tokens.map { token in
      var token = token
      return token.withUTF8(recordStart(ofWord:))
    }
    let values = sentenceAttributes.values(
      forms: starts.map { WordForm(rawValue: Int(records[$0])) ?? .edge },
      matches: gazetteer?.matches(in: tokens) ?? [],
      numbering: numbering)
    let count = Self.place(of: tokens.count + Self.margin)
    places = Array(unsafeUninitializedCapacity: count) { places, initialized in
      places.initialize(repeating: FeatureTemplate.edge)
      for place in stride(from: 0, to: count, by: Self.placeSize) { places[place] = 0 }
      for (token, start) in starts.enumerated() {
        let place = Self.place(of: token)
        places[place] = UInt32(truncatingIfNeeded: start)
        (places[place + 1], places[place + 2], places[place + 3]) = values[token]
      }
      initialized = count
    }
  }

  private func recordStart(ofWord word: UnsafeBufferPointer<UInt8>) -> Int {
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
    keys.removeAll(keepingCapacity: true)
    for (number, column, appliesAtEdges) in plan.wordTemplates {
      keys.append(
        start == 0 && !appliesAtEdges ? .max : Self.key(number, column.map { records[start + $0] } ?? 0, 0))
    }
    numbering.appendFeatures(for: keys, to: &records)
  }
}
