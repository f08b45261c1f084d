import Glossa

/// An element of an XML document, with all that is inside it.
struct XMLNode {
  private static let depthLimit = 128

  let name: String
  let line: Int
  var attributes: [(name: String, value: String)] = []
  var children: [XMLNode] = []
  /// The text that stands in the element itself, rather than in its children.
  var text = ""

  /// Parses a whole file into a nameless element that holds its outermost ones.
  static func document(in source: TextSource) throws -> XMLNode {
    try source.extendToEnd()
    let bytes = Array(source.unread)
    var scanner = XMLScanner(bytes)
    var open = [XMLNode(name: "", line: source.line)]
    var line = source.line
    func error(_ problem: String) -> GlossaError {
      GlossaError(
        "broken XML: \(problem)", remedy: "Mend it, or export its texts and labels as CSV.",
        file: source.name, line: line)
    }
    var position = 0
    while let event = scanner.next() {
      switch event {
      case .start(let tag):
        guard open.count <= depthLimit else {
          throw error("elements nest deeper than the limit of \(depthLimit)")
        }
        open.append(XMLNode(name: tag.name, line: line, attributes: tag.allAttributes))
      case .text(let text):
        open[open.count - 1].text += XMLScanner.decode(text)
      case .end(let name):
        guard open.count > 1, let element = open.popLast(), element.name.hasSameBytes(as: name) else {
          throw error("the end tag \(name.quoted()) does not match the element that is open")
        }
        open[open.count - 1].children.append(element)
      }
      line += bytes.withUnsafeBufferPointer { $0.lineEndCount(in: position..<scanner.position) }
      position = scanner.position
    }
    guard open.count == 1, scanner.isAtEnd else { throw error("it ends inside an element") }
    return open[0]
  }

  /// Whether text stands beside elements anywhere inside, as where spans are marked with tags.
  var hasMixedContent: Bool {
    !children.isEmpty && !text.isBlank || children.contains(where: \.hasMixedContent)
  }

  /// A copy of this element for each line of its text that is not blank.
  var lines: [XMLNode] {
    guard !text.isBlank else { return [self] }
    return text.split(separator: "\n", omittingEmptySubsequences: false).enumerated()
      .map { XMLNode(name: name, line: line + $0, attributes: attributes, text: String($1)) }
      .filter { !$0.text.isBlank }
  }

  /// The attributes, the children and the text as a row's fields. Children of one name make a list.
  var fields: [JSONValue.Member] {
    let groups = Dictionary(grouping: children, by: \.name)
    let inner = children.map(\.name).distinct.map { name -> JSONValue.Member in
      let values = groups[name, default: []].map(\.value)
      return .init(name, values.count == 1 ? values[0] : .array(values))
    }
    let own: [JSONValue.Member] = text.isBlank ? [] : [.init("text", .string(text.trimmed))]
    return attributes.map { .init($0.name, .string($0.value)) } + inner + own
  }

  /// A text for a plain element, a list for one that only wraps others of one name, and otherwise an object.
  private var value: JSONValue {
    if children.isEmpty, attributes.isEmpty || !text.isBlank { return .string(text.trimmed) }
    let isList = attributes.isEmpty && children.allSatisfy { $0.name == children[0].name }
    return isList ? .array(children.map(\.value).flatMap { $0.array ?? [$0] }) : .object(fields)
  }
}
