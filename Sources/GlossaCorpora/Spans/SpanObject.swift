import Glossa

/// An object that describes a span, with its members sorted by what their names mean.
struct SpanObject {
  /// One member, and the words of its name.
  private struct Entry {
    let name: String
    let words: [String]
    let value: JSONValue
  }

  private static let startWords: Set = ["start", "begin", "beginning", "from", "starts"]
  private static let endWords: Set = ["end", "stop", "to", "ends"]
  private static let lengthWords: Set = ["length", "len"]
  private static let positionWords: Set = ["offset", "position", "pos", "index", "idx"]
  private static let placeWords: Set = [
    "location", "locations", "offset", "offsets", "span", "spans", "range", "ranges", "position", "pos",
    "indices", "index", "points", "value", "extraction", "segment",
  ]
  /// From the surest to the least sure. A name counts if its last word is one of these.
  private static let labelWords = [
    "label", "labels", "entity", "type", "tag", "category", "class", "slot", "kind", "types", "tags", "ner",
    "display", "name", "group",
  ]

  private let entries: [Entry]

  init(_ members: [JSONValue.Member]) {
    entries = members.prefix(64).map { Entry(name: $0.key, words: Self.words(of: $0.key), value: $0.value) }
  }

  /// The strings that may be the label, the surest first. An empty list of labels gives an empty string.
  ///
  /// - Parameter isExpected: Whether a span is expected here. Many other things have a `name` too.
  func labels(isExpected: Bool) -> [String] {
    labelEntries(isExpected: isExpected).map(\.value).compactMap { value in
      value.array.map { $0.first?.scalarText ?? "" } ?? value.scalarText
        ?? (value["name"] ?? value["text"])?.string
    }
  }

  /// The names of the members that may be the label, the surest first.
  var labelNames: [String] { labelEntries(isExpected: false).map(\.name) }

  /// The names of the start and of the end or the length, and the reading that they suggest.
  var offsetNames: (start: String, end: String, presumed: OffsetReading)? {
    guard let bounds = bounds(countingTokens: false) ?? bounds(countingTokens: true), let start = bounds.start
    else { return nil }
    return (start.name, bounds.end.name, bounds.presumed)
  }

  /// The two numbers that count tokens, if the object has such.
  var tokenPositions: (start: Int, end: Int)? {
    guard let bounds = bounds(countingTokens: true), let start = bounds.start?.value.offset,
      let end = bounds.end.value.offset
    else { return nil }
    return (start, end)
  }

  private func labelEntries(isExpected: Bool) -> [Entry] {
    let ranked = entries.compactMap { entry -> (rank: Int, entry: Entry)? in
      let isID = entry.words.last == "id"
      let isQualified = isID || entry.words.count > 1 && entry.words.last == "name"
      let word = isQualified ? entry.words.dropLast().last : entry.words.last
      guard let rank = word.flatMap(Self.labelWords.firstIndex), isExpected || word != "name" else {
        return nil
      }
      // A number serves only where there is no name, as in doccano's old `label_id`.
      return ((isID ? 10_000 : 0) + 100 * rank + entry.words.count, entry)
    }
    return ranked.sorted { $0.rank < $1.rank }.map(\.entry)
  }

  /// The places that the object gives, as spans with no label yet. There are several if it is in pieces.
  ///
  /// - Parameter depth: How far to look into members such as `points` or `location`.
  func places(depth: Int) -> [OffsetSpan] {
    let text = entries.first { $0.words == ["text"] }?.value.string
    if let bounds = bounds(countingTokens: false) ?? bounds(countingTokens: true) {
      let start = bounds.start?.value.offset ?? 0
      let end = bounds.end.value.offset ?? 0
      return [OffsetSpan(start: start, end: end, label: "", text: text, presumed: bounds.presumed)]
    }
    for entry in entries where depth > 0 && entry.words.last.map(Self.placeWords.contains) == true {
      // W2NER lists the position of each token.
      if let tokens = entry.value.array?.compactMap(\.integer), entry.words == ["index"],
        let first = tokens.min(), let last = tokens.max()
      {
        let presumed = tokens.count == 2 ? OffsetReading() : OffsetReading(unit: .words, end: .inclusive)
        return [OffsetSpan(start: first, end: last, label: "", text: text, presumed: presumed)]
      }
      let isList = entry.value.array?.first.map { $0.scalarText == nil } ?? false
      var places = (isList ? entry.value.array ?? [] : [entry.value]).flatMap { value in
        value.members.map { SpanObject($0).places(depth: depth - 1) } ?? OffsetSpan(pair: value).map { [$0] }
          ?? []
      }
      if places.count == 1, places[0].text == nil { places[0].text = text }
      if !places.isEmpty { return places }
    }
    return []
  }

  /// Prodigy gives offsets both in characters and in tokens.
  private func bounds(countingTokens: Bool) -> (start: Entry?, end: Entry, presumed: OffsetReading)? {
    let numbers = entries.filter { entry in
      entry.value.offset != nil && entry.words.last != "id"
        && entry.words.contains { ["token", "tok", "word"].contains($0) } == countingTokens
    }
    func number(_ names: Set<String>, without others: Set<String> = []) -> Entry? {
      numbers.filter { !names.isDisjoint(with: $0.words) && others.isDisjoint(with: $0.words) }
        .min { $0.words.count < $1.words.count }
    }
    let end = number(Self.endWords)
    let start = number(Self.startWords) ?? number(Self.positionWords, without: Self.endWords)
    // Google's JSON leaves out a number that is 0.
    let omitsStart = entries.count == 1 && end?.words == ["end", "offset"]
    guard start != nil || omitsStart, let second = end ?? number(Self.lengthWords) else { return nil }
    var presumed = OffsetReading()
    if countingTokens { presumed.unit = .words }
    if end == nil { presumed.end = .length }
    // These are the names that LUIS and Prodigy give to inclusive ends.
    if end?.name == "endPos" || end?.name == "token_end" { presumed.end = .inclusive }
    return (start, second, presumed)
  }

  /// The words of a name such as `start_offset` or `endPos`, in lower case.
  private static func words(of name: String) -> [String] {
    var spaced: [UInt8] = []
    var followsLowercase = false
    for byte in name.utf8.prefix(100) {
      let isCapital = byte.isLetter && byte & 0x20 == 0
      if isCapital && followsLowercase { spaced.append(.space) }
      spaced.append(byte.isLetter ? byte | 0x20 : .space)
      followsLowercase = byte.isLetter && !isCapital
    }
    return spaced.split(separator: .space).map(\.text)
  }
}

extension JSONValue {
  /// A whole number, which a table or an XML converter may have put in quotes, and may have written as `4.0` or `4E+00`.
  var offset: Int? {
    guard integer == nil, let text = scalarText else { return integer }
    return text.utf8.contains(where: ".+".utf8.contains)
      ? Double(text).flatMap(Int.init(exactly:)) : Int(text)
  }
}
