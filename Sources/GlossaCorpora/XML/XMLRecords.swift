import Glossa

/// Finds the elements of an XML document that are its rows.
struct XMLRecords {
  private let givenTexts: [Column]

  /// An element, and the labels that it has from the elements around it.
  private struct Member {
    let node: XMLNode
    var labels: [(name: String, value: String)] = []

    /// The element, with the labels from around it unless it has one of its own.
    var record: XMLNode {
      let names = node.attributes.map(\.name) + node.children.map(\.name)
      guard !labels.isEmpty, !names.contains(where: { ColumnRole.label.rank(of: $0) ?? .max <= 5 }) else {
        return node
      }
      var record = node
      record.attributes += labels
      return record
    }

    var children: [Member] {
      guard !node.children.isEmpty else { return [] }
      let own = node.groupLabels
      let inherited = labels.filter { outer in !own.contains { $0.name == outer.name } } + own
      return node.children.map { Member(node: $0, labels: inherited) }
    }
  }

  init(options: ReadingOptions) {
    givenTexts = (options.textColumns + options.preferredTextColumns).map(Column.init)
  }

  /// The outermost elements that repeat and have a text: their own, or a field that is named as one.
  ///
  /// Bare elements with other names, such as an intent's `response`, are rows only if no named texts repeat.
  func all(in document: XMLNode) -> [XMLNode] {
    var level = document.children.map { Member(node: $0) }
    var bare: [Member] = []
    var lone: [Member] = []
    while !level.isEmpty {
      let groups = Set(level.lazy.map(\.node).filter(isGroup).map(\.name))
      let holders = level.map(\.node).filter { !groups.contains($0.name) && hasText($0) }
      let named = holders.filter { !isBare($0) }
      for (candidates, areBare) in [(named, false), (holders, true)] {
        let best = candidates.map(\.name).tally.max { ($0.value, $1.key) < ($1.value, $0.key) }
        let members = level.filter { $0.node.name == best?.key }
        if members.count > 1, !areBare, members.count >= bare.count { return members.map(\.record) }
        if members.count > 1, bare.isEmpty { bare = members }
        if lone.isEmpty { lone = members }
      }
      level = level.flatMap(\.children)
    }
    return (bare.isEmpty ? lone : bare).map(\.record)
  }

  private func isText(_ name: String) -> Bool {
    ColumnRole.text.rank(of: name) ?? .max <= 3 || givenTexts.contains { $0.matches(name) }
  }

  private func textNames(in element: XMLNode) -> [String] {
    element.children.filter { isText($0.name) && !$0.text.isBlank }.map(\.name)
  }

  private func hasText(_ element: XMLNode) -> Bool {
    let texts = textNames(in: element)
    return !element.text.isBlank || element.attributes.contains { isText($0.name) }
      || !texts.isEmpty && texts.distinct.count == texts.count
  }

  private func isBare(_ element: XMLNode) -> Bool {
    element.attributes.isEmpty && element.children.isEmpty && !isText(element.name)
  }

  /// Whether the element holds several texts, and either only wraps them or is named for a label, as `intent` is.
  private func isGroup(_ element: XMLNode) -> Bool {
    let wraps = element.attributes.isEmpty && element.children.map(\.name).distinct.count == 1
    guard wraps || ColumnRole.label.rank(of: element.name) ?? .max <= 2 else { return false }
    let texts = textNames(in: element) + (wraps ? [] : element.children.flatMap(textNames))
    return texts.distinct.count < texts.count
  }
}

extension XMLNode {
  /// The labels of all that is inside, as in `<intent name="greet">` and `<group category="sport">`.
  fileprivate var groupLabels: [(name: String, value: String)] {
    let leaves = children.filter { $0.children.isEmpty && !$0.text.isBlank }
    let counts = leaves.map(\.name).tally
    let fields = attributes + leaves.filter { counts[$0.name] == 1 }.map { ($0.name, $0.text.trimmed) }
    let labels = fields.filter { ColumnRole.label.rank(of: $0.name) ?? .max <= 2 }
    guard labels.isEmpty, ColumnRole.label.rank(of: name) ?? .max <= 2 else { return labels }
    let titles = ["name", "tag", "value", "id"].compactMap { key in
      fields.first { $0.name.lowercased() == key }
    }
    return titles.prefix(1).map { (name, $0.value) }
  }
}
