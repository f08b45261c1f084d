import Glossa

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
  /// Whether each row has one span, so that rows with the same text belong together.
  var hasSpanPerRow = false
  /// The names of the rows' fields. There are none where no sound row could tell.
  var columns = ["text"]
  /// The names of the text's columns, where they have names.
  var textColumns: [String] = []
  var labelColumn: String?
  var tagColumn: String?
  var idColumn: String?
  var groupColumn: String?
  /// The names of the columns that serve for nothing.
  var otherColumns: [String] = []
  /// Which column serves for what, for the summary.
  var roles: [String] = []
  /// The parts that the input holds, if it comes already split.
  var parts: [ReadingOptions.Part] = []
  /// The values that an assistant's export lists for its slots.
  var slotValues: [SlotValue] = []

  /// The description of its columns that a Hugging Face data set keeps in the file itself.
  var features: JSONValue?
  /// Whether every label or tag is -1, as in the test part of a benchmark that keeps its answers secret.
  var hidesAnswers = false

  /// What the data is where no command or model decides.
  var kind: ExampleKind { hasTags && (hasTokens || !hasLabels) ? .taggedSentence : .labeledText }

  /// "CSV (semicolons); text in "body", label in "stars"".
  var summary: String {
    format.title + (details.isEmpty ? "" : " (\(details.joined(separator: ", ")))")
      + (roles.isEmpty ? "" : "; " + roles.joined(separator: ", "))
  }
}

extension Detection {
  /// Throws if the options ask for groups, and the input has no such column.
  func checkGroupColumn(in file: String, context: ReadingContext) throws {
    guard let name = context.options.groupColumn, groupColumn == nil, !columns.isEmpty,
      context.options.requiresGroupColumn, context.purpose != .prediction
    else { return }
    let choices = otherColumns.map { Column(name: $0).title }.listed(conjunction: "or", limit: 30)
    throw GlossaError(
      "there is no column \(name.quoted())",
      remedy: otherColumns.isEmpty
        ? "Leave out \(setting: "groupColumn"), or give a table that has the column."
        : "Give \(setting: "groupColumn") one of \(choices).", file: file)
  }
}

extension Detection {
  /// Whether the input has the answers that `purpose` is after.
  func hasAnswers(for purpose: Purpose) -> Bool {
    purpose == .utterances
      ? hasLabels && hasTags : purpose.wantsLabels && hasLabels || purpose.wantsTags && hasTags
  }
}
