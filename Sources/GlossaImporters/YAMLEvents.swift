import CYAML
import Glossa

/// libyaml's parser, which hands out one event at a time.
final class YAMLEvents {
  enum Kind {
    case scalar(String, isPlain: Bool)
    case alias
    case sequenceStart, mappingStart
    /// The end of a sequence or a mapping.
    case end
    case documentStart
  }

  struct Event {
    let kind: Kind
    /// The anchor that the event defines or, for an alias, refers to.
    var anchor: String?
    var line: Int
  }

  private let file: String
  /// libyaml keeps pointers to the parser and to the text, so both stay in memory that this object owns.
  private let parser = UnsafeMutablePointer<yaml_parser_t>.allocate(capacity: 1)
  private let text: UnsafeMutablePointer<UInt8>

  init(_ bytes: [UInt8], file: String) {
    self.file = file
    text = .allocate(capacity: bytes.count + 1)
    text.initialize(from: bytes, count: bytes.count)
    parser.initialize(to: yaml_parser_t())
    yaml_parser_initialize(parser)
    yaml_parser_set_input_string(parser, text, bytes.count)
  }

  deinit {
    yaml_parser_delete(parser)
    parser.deallocate()
    text.deallocate()
  }

  /// The next event, or `nil` at the end.
  func next() throws -> Event? {
    while true {
      var event = yaml_event_t()
      guard yaml_parser_parse(parser, &event) != 0 else { throw problem }
      defer { yaml_event_delete(&event) }
      let line = Int(event.start_mark.line) + 1
      switch event.type {
      case YAML_SCALAR_EVENT:
        let scalar = event.data.scalar
        let value = String(
          decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
        let isBlock = scalar.style == YAML_LITERAL_SCALAR_STYLE || scalar.style == YAML_FOLDED_SCALAR_STYLE
        return Event(
          kind: .scalar(value, isPlain: scalar.style == YAML_PLAIN_SCALAR_STYLE),
          anchor: Self.name(scalar.anchor),
          line: isBlock ? line + 1 : line)
      case YAML_ALIAS_EVENT:
        return Event(kind: .alias, anchor: Self.name(event.data.alias.anchor), line: line)
      case YAML_SEQUENCE_START_EVENT:
        return Event(kind: .sequenceStart, anchor: Self.name(event.data.sequence_start.anchor), line: line)
      case YAML_MAPPING_START_EVENT:
        return Event(kind: .mappingStart, anchor: Self.name(event.data.mapping_start.anchor), line: line)
      case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT:
        return Event(kind: .end, line: line)
      case YAML_DOCUMENT_START_EVENT:
        return Event(kind: .documentStart, line: line)
      case YAML_STREAM_END_EVENT, YAML_NO_EVENT:
        return nil
      default:
        continue
      }
    }
  }

  private static func name(_ anchor: UnsafeMutablePointer<UInt8>?) -> String? {
    anchor.map { String(cString: $0) }
  }

  private var problem: GlossaError {
    let state = parser.pointee
    let cause = state.problem.map { String(cString: $0) } ?? "it is too large"
    guard state.error != YAML_READER_ERROR else {
      // A character that YAML forbids is found before lines are counted.
      let line =
        UnsafeBufferPointer(start: text, count: state.problem_offset).count { $0 == UInt8(ascii: "\n") } + 1
      return GlossaError("broken YAML: \(cause)", remedy: "Remove that character.", file: file, line: line)
    }
    return GlossaError(
      "broken YAML: \(cause)",
      remedy: "Indent with spaces, evenly, and put quotes around a text that has a colon.",
      file: file, line: Int(state.problem_mark.line) + 1)
  }
}
