import Glossa

/// Reading spans by one rule: they are things that have a start, an end or a length, and a label.
extension OffsetSpan {
  /// Keys that often hold a span's text.
  static let quoteKeys = ["value", "word", "mention", "body", "span", "surface", "entity_value"]

  /// Whether the values of a column are lists of spans.
  ///
  /// - Parameter isExpected: Whether spans are expected there, so that their keys may have any names at all.
  static func areListed(in values: [JSONValue], isExpected: Bool) -> Bool {
    let lists = values.compactMap(items)
    return 2 * lists.count > values.count
      && lists.lazy.joined().prefix(20).contains { spans(in: $0, isExpected: isExpected)?.isEmpty == false }
  }

  /// Creates a span with no label from `[start, end]`.
  init?(pair: JSONValue) {
    guard let numbers = pair.array, numbers.count == 2, let start = numbers[0].offset,
      let end = numbers[1].offset
    else { return nil }
    self.init(start: start, end: end, label: "")
  }

  /// The tuples or objects that `value` lists, each of which should be a span.
  fileprivate static func items(in value: JSONValue) -> [JSONValue]? {
    if let list = value.list ?? value.string.flatMap(packedItems) { return list }
    // A table's cell holds an object as text.
    let object =
      value.string.flatMap { value.opening == UInt8(ascii: "{") ? ListLiteral.value(of: $0) : nil } ?? value
    guard let members = object.members else { return nil }
    // Columns reach one level into JSON, but not into a cell, nor as far as SageMaker's spans.
    let holder = value.string == nil ? object["annotations"] : object
    if let list = holder?["entities"]?.array { return list }
    return itemsByField(members) ?? itemsByLabel(members)
  }

  /// `16:24:time,39:57:place`, as PyText writes spans into a cell.
  private static func packedItems(in cell: String) -> [JSONValue]? {
    guard cell.utf8.first?.isDigit == true else { return nil }
    var items: [JSONValue] = []
    for entry in cell.split(separator: ",") {
      let parts = entry.split(separator: ":", maxSplits: 2).map { String($0).trimmed }
      // A time of day has colons too.
      guard parts.count == 3, let start = Int(parts[0]), let end = Int(parts[1]),
        parts[2].first?.isLetter == true,
        !parts[2].contains(" "), !["am", "pm"].contains(parts[2].lowercased())
      else { return nil }
      items.append([JSONValue(start), JSONValue(end), .string(parts[2])])
    }
    return items
  }

  /// `{"start": [0, 9], "end": [4, 12], "label": ["PER", "LOC"]}`, as Hugging Face stores a list of objects.
  private static func itemsByField(_ members: [JSONValue.Member]) -> [JSONValue]? {
    let lists = members.compactMap(\.value.array)
    guard lists.count == members.count, lists.count >= 3,
      lists.allSatisfy({ $0.count == lists[0].count && $0.first?.array == nil && $0.first?.members == nil })
    else { return nil }
    return lists[0].indices.map { index in .object(zip(members, lists).map { .init($0.key, $1[index]) }) }
  }

  /// `{"PER": [[0, 4]]}`, or `{"PER": {"Mira": [[0, 4]]}}` with the texts.
  private static func itemsByLabel(_ members: [JSONValue.Member]) -> [JSONValue]? {
    var items: [JSONValue] = []
    for label in members {
      for mention in label.value.members ?? [label] {
        guard let pairs = mention.value.array, pairs.allSatisfy({ OffsetSpan(pair: $0) != nil }) else {
          return nil
        }
        let text = label.value.members == nil ? JSONValue.null : .string(mention.key)
        items += pairs.map { ["span": $0, "label": .string(label.key), "text": text] }
      }
    }
    return items
  }

  /// The spans of one item: none if it has a label but no offsets, and `nil` if it is no span at all.
  fileprivate static func spans(in item: JSONValue, isExpected: Bool, depth: Int = 4) -> [OffsetSpan]? {
    guard let members = item.members else { return item.array.flatMap(span(inTuple:)).map { [$0] } }
    let quote = item["text"] == nil ? quoteKeys.lazy.compactMap { item[$0]?.string }.first : nil
    // The commonest names need no search.
    if let start = item["start"]?.integer, let end = item["end"]?.integer, let label = item["label"]?.string,
      item["children"] == nil
    {
      return [OffsetSpan(start: start, end: end, label: label, text: item["text"]?.string, quote: quote)]
    }
    let object = SpanObject(members)
    let labels =
      object.labels(isExpected: isExpected)
      + (item["value"]?.members.map { SpanObject($0).labels(isExpected: false) } ?? [])
    var spans = object.places(depth: isExpected ? 2 : 0)
    if spans.isEmpty, !labels.isEmpty { return [] }
    if spans.isEmpty { return isExpected ? span(inTuple: members.map(\.value)).map { [$0] } : nil }
    let unnamed = labels.isEmpty && isExpected ? stringMembers(of: members) : []
    let strings = labels + unnamed.compactMap(\.value.string)
    // Label Studio puts the labels beside the offsets, and the kind of its control under `type`.
    guard let label = item["value"]?["labels"]?.array?.first?.string ?? strings.first else { return nil }
    // In `{"entity": "Mira", "type": "PER"}`, the first of two names for a label holds the text.
    let mayBeText = item["text"] == nil && item["value"] == nil
    let other =
      strings.dropFirst().first { mayBeText && !$0.isBlank && !$0.isNumeral } ?? keyOfWords(among: unnamed)
    for index in spans.indices {
      spans[index].label = label
      spans[index].quote = quote
      spans[index].otherString = other
    }
    // LUIS nests the parts of an entity in it.
    let children = depth > 0 ? item["children"]?.array ?? [] : []
    return spans + children.flatMap { self.spans(in: $0, isExpected: false, depth: depth - 1) ?? [] }
  }

  private static func stringMembers(of members: [JSONValue.Member]) -> [JSONValue.Member] {
    members.filter {
      $0.key != "text" && ColumnRole.id.rank(of: $0.key) == nil && $0.value.offset == nil
        && $0.value.string != nil
    }
  }

  /// The key that labels a span whose only string may be its own words, as in `{"term": "battery"}`.
  ///
  /// A true label can equal its words too, so the key has to be one for words, or stand beside a blank.
  private static func keyOfWords(among strings: [JSONValue.Member]) -> String? {
    guard let first = strings.first, strings.dropFirst().allSatisfy({ $0.value.string?.isBlank == true })
    else { return nil }
    let isForWords = (quoteKeys + ["term", "target", "phrase", "keyword"]).contains(first.key.lowercased())
    return isForWords || strings.count > 1 ? first.key : nil
  }

  /// Two numbers side by side, or a pair of them, with the label and perhaps the text before or after.
  private static func span(inTuple tuple: [JSONValue]) -> OffsetSpan? {
    let values = tuple.prefix(8).flatMap { OffsetSpan(pair: $0) == nil ? [$0] : $0.array ?? [] }
    let numbers = values.contains { $0.integer != nil } ? values.map(\.integer) : values.map(\.offset)
    guard
      let first = numbers.indices.dropLast().first(where: { numbers[$0] != nil && numbers[$0 + 1] != nil }),
      let start = numbers[first], let end = numbers[first + 1]
    else { return nil }
    let others = (values[(first + 2)...] + values[..<first].reversed()).map { $0.array?.first ?? $0 }
    let strings = others.compactMap(\.string)
    guard let label = strings.first ?? (first == 0 ? others.first?.scalarText : nil) else { return nil }
    return OffsetSpan(start: start, end: end, label: label, otherString: strings.dropFirst().first)
  }
}

extension DataRow {
  /// Takes the spans that `value` lists, or marks the row as damaged. `title` names the value in the error.
  mutating func setOffsetSpans(_ value: JSONValue, title: @autoclosure () -> String) {
    let items = value.isMissing ? [] : OffsetSpan.items(in: value)
    guard let items, case let parsed = items.compactMap({ OffsetSpan.spans(in: $0, isExpected: true) }),
      parsed.count == items.count
    else {
      return markDamaged(
        "\(title()) holds \(value.cellText.quoted()), which is no list of spans",
        remedy: "Give each span a start, an end and a label.")
    }
    if parsed.allSatisfy(\.isEmpty), case let quoted = items.compactMap(QuotedSpan.init), !quoted.isEmpty,
      quoted.count == items.count
    {
      let (placed, missing) = QuotedSpan.place(quoted, in: text)
      for span in missing { note(.unfoundSpan, span.text.quoted()) }
      return setSpans(placed)
    }
    offsetSpans = []
    let listed = items.isEmpty ? nil : ListedTokens(of: self)
    for (item, var spans) in zip(items, parsed) {
      if let listed, spans.count == 1 { spans[0].rangeOfTokens = listed.range(of: spans[0], in: item) }
      if spans.first?.label.isEmpty ?? true {
        note(.incompleteSpan, item.text().quoted())
      } else {
        offsetSpans?.append(contentsOf: spans)
      }
    }
  }
}

extension Concern {
  static let incompleteSpan = Concern("incomplete_span", "span", "left out for having no offsets or no label")
}
