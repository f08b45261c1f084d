import Glossa

/// Reads one file, or one folder, of one format.
protocol RowReader: AnyObject {
  var detection: Detection { get }

  /// The next rows, which may be none, or `nil` at the end.
  func nextBatch() throws -> [DataRow]?

  /// The share of the rows that has been handed out, for a reader that knows their number.
  var fractionRead: Double? { get }
}

extension RowReader {
  var fractionRead: Double? { nil }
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
  /// Whether rows keep their original columns. Freeing those at once makes short rows much faster to read.
  var keepsFields = true
  let log = WarningLog()
  /// The budget of the input that is being read.
  var budget = ExpansionBudget()
}

/// Hands out rows that were all made at once.
final class LoadedReader: RowReader {
  let detection: Detection
  private var rows: ArraySlice<DataRow>

  init(_ rows: [DataRow], detection: Detection) {
    self.rows = rows[...]
    self.detection = detection
  }

  var fractionRead: Double? { rows.fractionDropped }

  func nextBatch() -> [DataRow]? { rows.popFirst(upTo: TextSource.batchSize).map(Array.init) }
}

extension ArraySlice {
  /// The share of the array that stands before this slice of its end.
  var fractionDropped: Double { Double(startIndex) / Double(Swift.max(endIndex, 1)) }

  /// Removes and returns the first elements, or returns `nil` if there are none.
  mutating func popFirst(upTo limit: Int) -> ArraySlice? {
    defer { self = dropFirst(limit) }
    return isEmpty ? nil : prefix(limit)
  }
}
