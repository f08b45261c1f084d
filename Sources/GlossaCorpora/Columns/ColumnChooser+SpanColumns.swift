import Glossa

/// Finding a span in each row: a start, an end or a length, and a label, beside the text that they point into.
extension ColumnChooser {
  mutating func chooseSpanColumns() {
    guard context.purpose != .prediction, options.tokenColumn == nil,
      !profiles.contains(where: { $0.shape == .spans || $0.shape == .lists }), let found = spanColumns()
    else { return }
    // Where a tagger is not asked for, such numbers may as well be the seconds of a recording.
    let isLabelNamed = [options.labelColumn, options.preferredLabelColumn].contains { name in
      name.flatMap(profile(named:))?.column == found.columns.label
    }
    guard context.purpose.needsTags || found.isPlain && !isLabelNamed else { return }
    guard context.purpose.wantsTags else {
      let titles = found.columns.all.map(\.title).listed()
      return context.log.add(
        "span_rows",
        "\(file): \(titles) seem to give a span in each row, but each row was read as a labelled text; \(setting: "TaggerTrainer") learns the spans"
      )
    }
    mapping.texts = [found.text]
    mapping.spanColumns = found.columns
    if mapping.label == found.columns.label { mapping.label = nil }
  }

  /// - Returns: Also whether most spans start and end at the edges of words.
  private func spanColumns() -> (text: Column, columns: SpanColumns, isPlain: Bool)? {
    let scalars = profiles.filter { $0.shape == .scalars && !$0.name.contains(".") }
    let numbers = scalars.map { profile in
      JSONValue.Member(
        profile.name, profile.values.lazy.compactMap { $0 }.first { $0.offset != nil } ?? .null)
    }
    guard let offsets = SpanObject(numbers).offsetNames, mapping.texts.count <= 1,
      let start = profile(named: offsets.start), let end = profile(named: offsets.end)
    else { return nil }
    let others = scalars.filter { $0.column != start.column && $0.column != end.column }
    let longest = others.filter(\.looksLikeText).max { $0.meanLength < $1.meanLength }
    guard let text = others.first(where: { mapping.texts.contains($0.column) }) ?? longest else { return nil }
    let mention = others.first { $0.column != text.column && isQuoted($0, from: text.column) }?.column
    let free = others.filter { $0.column != text.column && $0.column != mention }
    let names = SpanObject(free.map { JSONValue.Member($0.name, .null) }).labelNames
    let candidates = names.compactMap(profile(named:)) + bestNamed(.label, among: free)
    // An utterance's intent is not the label of its slots.
    let given = options.tagColumn.map { [profile(named: $0)].compactMap { $0 } }
    let usable = (given ?? candidates).filter { context.purpose != .utterances || $0.column != mapping.label }
    // A table of tokens tags those outside every span too.
    guard let label = usable.first, !label.values.contains("O") else { return nil }

    let places = zip(text.values, zip(start.values, end.values)).compactMap { text, bounds in
      Place(text: text, start: bounds.0, end: bounds.1, isLength: offsets.presumed.end == .length)
    }
    guard places.share(where: \.isInText) >= 0.8 else { return nil }
    let columns = SpanColumns(
      start: start.column, end: end.column, label: label.column, mention: mention, presumed: offsets.presumed)
    return (text.column, columns, mention != nil || places.share(where: \.isOnEdges) >= 0.8)
  }
}

/// How two offsets lie in a text, by any of the usual ways to count.
private struct Place {
  let isInText: Bool
  let isOnEdges: Bool

  init?(text: JSONValue?, start: JSONValue?, end: JSONValue?, isLength: Bool) {
    guard let text = text?.string, let start = start?.offset, let second = end?.offset else { return nil }
    let positions = 0...text.utf8.count + 1
    guard positions.contains(start), positions.contains(second) else {
      isInText = false
      isOnEdges = false
      return
    }
    let end = isLength ? start + second : second
    let scalars = Array(text.unicodeScalars.prefix(end + 2))
    func isInWord(_ position: Int) -> Bool {
      // Scripts that put no spaces between words show no edges.
      scalars.indices.contains(position) && scalars[position].value < 0x2E80
        && Character(scalars[position]).isLetter
    }
    func isEdge(_ position: Int) -> Bool { !isInWord(position - 1) || !isInWord(position) }
    isInText = start <= end && positions.contains(end)
    isOnEdges = (isEdge(start) || isEdge(start - 1)) && (end - 1...end + 1).contains(where: isEdge)
  }
}
