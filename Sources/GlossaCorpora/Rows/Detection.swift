/// What a reader found its input to be.
package struct Detection {
  package var format: NamedFormat
  /// Particulars for the summary, such as "semicolons".
  package var details: [String] = []
  var hasLabels = false
  /// Whether rows have tags or spans.
  var hasTags = false
  /// Whether the file gives the tokens.
  var hasTokens = false
  /// The names of the rows' fields. There are none where no sound row could tell.
  var columns = ["text"]
  /// The names of the text's columns, where they have names.
  var textColumns: [String] = []
  var labelColumn: String?
  /// The names of the columns that serve for nothing.
  var otherColumns: [String] = []
  /// Which column serves for what, for the summary.
  var roles: [String] = []
  /// The parts that the input holds, if it comes already split.
  var parts: [ReadingOptions.Part] = []

  /// What the data is where no command or model decides.
  var kind: ExampleKind { hasTags && (hasTokens || !hasLabels) ? .taggedSentence : .labeledText }

  /// "CSV (semicolons); text in "body", label in "stars"".
  var summary: String {
    format.title + (details.isEmpty ? "" : " (\(details.joined(separator: ", ")))")
      + (roles.isEmpty ? "" : "; " + roles.joined(separator: ", "))
  }
}

