import Glossa
import GlossaCorpora

/// An example whose text is read from disk whenever it is asked for.
///
/// Splits, audits and the search for near-copies take it as they take any other, and so hold no text.
struct SpooledExample: CorpusExample {
  /// A text cannot throw, so a failure to read one is kept for whoever made the examples.
  final class Source: Sendable {
    let file: ScratchFile
    let failure: Locked<(any Error)?>

    init(file: ScratchFile, failure: Locked<(any Error)?>) {
      self.file = file
      self.failure = failure
    }
  }

  private enum Text {
    case inMemory(String)
    case onDisk(Source, Range<Int>)
  }

  private let text: Text
  let answers: [String]
  let template: String?
  let group: String?

  static var kind: ExampleKind { .labeledText }

  init(_ row: borrowing DataRow) { self.init(LabeledText(row), text: .inMemory(row.text)) }

  init(_ example: LabeledText, at place: Range<Int>, in source: Source) {
    self.init(example, text: .onDisk(source, place))
  }

  private init(_ example: LabeledText, text: Text) {
    self.text = text
    answers = example.labels
    template = example.template
    group = example.group
  }

  var row: DataRow {
    var example = LabeledText(text: plainText, labels: answers, template: template)
    example.group = group
    return example.row
  }

  var plainText: String {
    switch text {
    case .inMemory(let text): return text
    case .onDisk(let source, let place):
      do {
        let bytes: MutableBuffer<UInt8> = try source.file.read(place)
        return withExtendedLifetime(bytes) { String(decoding: bytes.elements, as: UTF8.self) }
      } catch {
        source.failure.withLock { $0 = error }
        return ""
      }
    }
  }
}
