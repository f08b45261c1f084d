/// What the rows are wanted for, which settles some guesses.
package enum Purpose: Equatable {
  /// To train or evaluate one kind of model.
  case examples(ExampleKind)
  /// To train or evaluate an assistant, which needs each text's labels and its spans.
  case utterances
  /// To check or convert whatever is there.
  case inspection
  /// To run a model on each row. Labels and tags do not matter.
  case prediction

  var needsLabels: Bool { self == .examples(.labeledText) || self == .utterances }
  var needsTags: Bool { self == .examples(.taggedSentence) || self == .utterances }
  var wantsLabels: Bool { needsLabels || self == .inspection }
  var wantsTags: Bool { needsTags || self == .inspection }
}

/// What every reader of one input shares.
package struct ReadingContext {
  package let options: ReadingOptions
  package let purpose: Purpose
  /// The formats that can be read, in the order that they are tried.
  let formats: [any FormatDefinition]
  /// Whether rows keep their original columns. Freeing those at once makes short rows much faster to read.
  var keepsFields = true
  let log = WarningLog()
  /// The budget of the input that is being read.
  var budget = ExpansionBudget()

  /// The definitions of one kind, with those of the format that the options name first.
  func definitions<Kind: FormatDefinition>(_ kind: Kind.Type) -> [Kind] {
    let all = formats.compactMap { $0 as? Kind }
    return all.filter { $0.format == options.namedFormat } + all.filter { $0.format != options.namedFormat }
  }
}
