import Glossa

/// Reads one file, or one folder, of one format.
protocol RowReader: AnyObject {
  var detection: Detection { get }

  /// The next rows, which may be none, or `nil` at the end.
  func nextBatch() throws -> [DataRow]?
}

/// What a reader found its input to be.
struct Detection {
  var format: DataFormat
  /// Particulars for the summary, such as "semicolons".
  var details: [String] = []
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

/// What the rows are wanted for, which settles some guesses.
enum Purpose: Equatable {
  /// To train or evaluate one kind of model.
  case examples(ExampleKind)
  /// To check or convert whatever is there.
  case inspection
  /// To run a model on each row. Labels and tags do not matter.
  case prediction

  var wantsLabels: Bool { self == .examples(.labeledText) || self == .inspection }
  var wantsTags: Bool { self == .examples(.taggedSentence) || self == .inspection }
}

/// What every reader of one input shares.
struct ReadingContext {
  let options: ReadingOptions
  let purpose: Purpose
  let log: WarningLog
  let budget: ExpansionBudget
}

/// Hands out rows that were all made at once.
final class LoadedReader: RowReader {
  let detection: Detection
  private var rows: [DataRow]?

  init(_ rows: [DataRow], detection: Detection) {
    self.rows = rows
    self.detection = detection
  }

  func nextBatch() -> [DataRow]? { rows.take() }
}
