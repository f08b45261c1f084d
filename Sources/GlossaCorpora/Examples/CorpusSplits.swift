import Glossa

/// A corpus with the validation and test parts that it comes with, if any.
///
/// A folder or an archive holds its own split when it has `train` beside `test` or `dev`, as folders or as
/// files. Any other input is all training data.
public struct CorpusSplits<Example: CorpusExample>: Sendable {
  /// The examples to train on.
  public var training: Corpus<Example>

  /// The examples to choose settings on, if the data sets some aside.
  public var validation: Corpus<Example>?

  /// The examples to measure on, if the data sets some aside.
  public var test: Corpus<Example>?

  package init(training: Corpus<Example>) { self.training = training }

  /// Reads a file, a folder or an archive.
  public init(contentsOf url: URL, options: ReadingOptions = ReadingOptions()) throws {
    try self.init(contentsOf: [url], options: options)
  }

  /// Reads several inputs, and joins their like parts.
  ///
  /// - Parameters:
  ///   - urls: The files, folders or archives.
  ///   - options: How to read them.
  ///   - parts: The parts to read besides the training data, where the inputs have them.
  public init(
    contentsOf urls: [URL], options: ReadingOptions = ReadingOptions(),
    parts: [ReadingOptions.Part] = [.validation, .test]
  ) throws {
    try self.init(contentsOf: urls, options: options, parts: parts) { _ in nil }
  }

  /// The same, keeping only what passes each part's sieve. The part is `nil` for the training data.
  package init(
    contentsOf urls: [URL], options: ReadingOptions, parts: [ReadingOptions.Part],
    sieve: (ReadingOptions.Part?) throws -> Corpus<Example>.Sieve?
  ) throws {
    let stream = try ExampleStream<Example>(urls.map(Input.init), options: options)
    training = try Corpus(draining: stream, through: sieve(nil))
    var options = options.matching(training)
    let read = options.part
    var unanswered: [DataWarning] = []
    func corpus(_ part: ReadingOptions.Part) throws -> Corpus<Example>? {
      let inputs = stream.rows.splitInputs.filter {
        $0.parts.contains(part) && $0.parts.contains(read) && $0.input.canBeReadAgain
      }
      guard parts.contains(part), part != read, !inputs.isEmpty else { return nil }
      options.part = part
      let stream = try ExampleStream<Example>(inputs.map(\.input), options: options)
      do {
        return try Corpus(draining: stream, through: sieve(part))
      } catch let error as GlossaError {
        guard let (name, found) = stream.rows.detections.first, !found.hasLabels, !found.hasTags else {
          throw error
        }
        // A competition's test part comes without its answers.
        unanswered.append(
          DataWarning(
            kind: "unlabeled_part", wording: "\(name) has no labels or tags, so nothing is measured on it"))
        return nil
      }
    }
    validation = try corpus(.validation)
    test = try corpus(.test)
    training.warnings += unanswered
  }
}

extension ReadingOptions {
  /// These options for data that goes with `training`: its text columns and its labels' spellings are preferred.
  public func matching<Example>(_ training: Corpus<Example>) -> ReadingOptions {
    var options = self
    options.preferredTextColumns = training.textColumns
    options.requiresGroupColumn = false
    if Example.kind == .labeledText {
      options.knownLabels = (training.labelCounts.keys.sorted() + knownLabels).distinct
    }
    if let utterances = training as? Corpus<Utterance> { return matching(utterances.intents) }
    return options
  }
}
