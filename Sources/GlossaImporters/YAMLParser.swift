import Glossa

/// Builds the documents of a YAML file from libyaml's events, within limits on nesting and on aliases.
///
/// An alias shares its anchor's memory, but whoever walks the document meets each copy. So a copy counts with
/// its whole size and depth, and a few lines cannot stand for billions of values.
struct YAMLParser {
  /// A node, with what walking it costs.
  private struct Measured {
    let node: YAMLNode
    /// Its bytes of text, and a few for each value.
    var size = 16
    var depth = 1
  }

  private static let depthLimit = 128
  /// Aliases may add this many bytes, plus `aliasRatio` times the size of the file.
  private static let freeAliasSize = 16 << 20
  private static let aliasRatio = 10

  private let events: YAMLEvents
  private let file: String
  private var anchors: [String: Measured] = [:]
  private var aliasAllowance: Int

  static func documents(in bytes: [UInt8], file: String) throws -> [YAMLNode] {
    let allowance = Int(clamping: Int64(freeAliasSize) + Int64(aliasRatio) * Int64(bytes.count))
    var parser = YAMLParser(events: YAMLEvents(bytes, file: file), file: file, aliasAllowance: allowance)
    var documents: [YAMLNode] = []
    while try parser.events.next() != nil {
      parser.anchors = [:]
      if let document = try parser.nextNode(depth: 0) { documents.append(document.node) }
    }
    return documents
  }

  /// The next node, or `nil` at the end of the sequence or mapping that is being read.
  private mutating func nextNode(depth: Int) throws -> Measured? {
    guard let event = try events.next() else { return nil }
    var measured: Measured
    switch event.kind {
    case .end, .documentStart:
      return nil
    case .alias:
      return try alias(event, depth: depth)
    case .scalar(let text, let isPlain):
      measured = Measured(node: YAMLNode(.scalar(text, isPlain: isPlain), line: event.line))
      measured.size += text.utf8.count
    case .sequenceStart, .mappingStart:
      try requireDepth(depth + 1, at: event.line)
      var children: [Measured] = []
      while let child = try nextNode(depth: depth + 1) { children.append(child) }
      let nodes = children.map(\.node)
      let content: YAMLNode.Content =
        if case .sequenceStart = event.kind { .sequence(nodes) } else { .mapping(Self.members(from: nodes)) }
      measured = Measured(node: YAMLNode(content, line: event.line))
      measured.size += children.reduce(0) { $0 + $1.size }
      measured.depth += children.map(\.depth).max() ?? 0
    }
    if let anchor = event.anchor { anchors[anchor] = measured }
    return measured
  }

  private mutating func alias(_ event: YAMLEvents.Event, depth: Int) throws -> Measured {
    guard let target = anchors[event.anchor ?? ""] else {
      throw GlossaError(
        "broken YAML: the alias \((event.anchor ?? "").quoted()) has no whole anchor before it",
        remedy: "Define the anchor first, or put quotes around a text that starts with *.", file: file,
        line: event.line)
    }
    try requireDepth(depth + target.depth - 1, at: event.line)
    aliasAllowance -= target.size
    guard aliasAllowance >= 0 else {
      throw GlossaError(
        "its aliases expand past the limit of \(Self.freeAliasSize >> 20) MB plus \(Self.aliasRatio) times its size",
        remedy: "Write the values out.", file: file, line: event.line)
    }
    return target
  }

  private func requireDepth(_ depth: Int, at line: Int) throws {
    guard depth > Self.depthLimit else { return }
    throw GlossaError(
      "YAML nests deeper than the limit of \(Self.depthLimit)", remedy: "Flatten it.", file: file, line: line)
  }

  /// Pairs keys with values. The key `<<` merges other mappings in, whose members yield to this one's own.
  private static func members(from nodes: [YAMLNode]) -> [(key: String, value: YAMLNode)] {
    let pairs = stride(from: 1, to: nodes.count, by: 2).map {
      (key: nodes[$0 - 1].text ?? "", value: nodes[$0])
    }
    let own = pairs.filter { $0.key != "<<" }
    guard own.count < pairs.count else { return own }
    var seen = Set(own.map(\.key))
    let merged = pairs.filter { $0.key == "<<" }.flatMap { [$0.value] + $0.value.elements }.flatMap(\.members)
    return own + merged.filter { seen.insert($0.key).inserted }
  }
}
