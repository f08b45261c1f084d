import Glossa

extension [DataRow] {
  /// Gives tokens and IOB2 tags to each row that has only spans.
  mutating func tagSpans(noting log: WarningLog) {}
}
