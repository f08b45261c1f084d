/// A span as an annotation tool gives it: by offsets in a unit that the file does not name.
struct OffsetSpan: Sendable {
  let start: Int
  let end: Int
  let label: String
  /// The text that the tool says the span covers, if it says.
  let text: String?
}
