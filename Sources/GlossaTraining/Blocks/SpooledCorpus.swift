import Glossa
import GlossaCorpora

/// Labelled texts that wait in a temporary file, to be read again in any order. Memory holds eight bytes of each.
///
/// A record is its line, its position in a document, the number of its labels and those labels; and then its
/// file, id, template, group and text, each after its length. All numbers have 32 bits, and -1 stands for none.
package final class SpooledCorpus {
  private let file: ScratchFile
  /// Where each record starts, and where the last one ends.
  private var offsets = [0]
  private var labelNumbers: [String: Int] = [:]
  /// Each label in a list, which all examples with just that label share.
  private var labels: [[String]] = []
  private let failure = Locked<(any Error)?>(nil)

  /// What reading found out, with one example for each label.
  private(set) var header = Corpus<LabeledText>([])
  private(set) var textByteCount = 0
  private(set) var longestText = 0
  private(set) var isMultiLabel = false

  package init() throws { file = try ScratchFile() }

  package var count: Int { offsets.count - 1 }
  package var name: String { header.name }
  var labelCount: Int { labels.count }

  /// Stores a batch, and returns an example for each label that is new.
  package func append(_ batch: Corpus<LabeledText>) throws -> Corpus<LabeledText> {
    var bytes: [UInt8] = []
    var firsts: [LabeledText] = []
    var places: [RowLocation] = []
    let start = offsets[count]
    func put(_ number: Int?) { withUnsafeBytes(of: Int32(clamping: number ?? -1)) { bytes += $0 } }
    for (example, place) in zip(batch.examples, batch.locations) {
      put(place.line)
      put(place.record)
      put(example.labels.count)
      for label in example.labels {
        if labelNumbers[label] == nil {
          labelNumbers[label] = labelNumbers.count
          firsts.append(LabeledText(text: "", label: label))
          places.append(place)
        }
        put(labelNumbers[label])
      }
      for var string in [place.file, example.id, example.template, example.group, example.text] {
        put(string?.utf8.count)
        string?.withUTF8 { bytes += $0 }
      }
      offsets.append(start + bytes.count)
      textByteCount += example.text.utf8.count
      longestText = max(longestText, example.text.utf8.count)
      isMultiLabel = isMultiLabel || example.labels.count > 1
    }
    _ = try file.append(bytes)
    return Corpus(firsts, locations: places, name: batch.name)
  }

  /// Ends the writing.
  ///
  /// - Parameter header: All that `append` returned, with each label in the spelling that the whole data prefers.
  package func finish(header: Corpus<LabeledText>) {
    self.header = header
    labels = header.map(\.labels)
  }

  /// Stores the examples of another corpus, whose labels are spelled as this one's are.
  func append(contentsOf other: SpooledCorpus) throws {
    labelNumbers = Dictionary(zip(header.map(\.label), 0...)) { first, _ in first }
    try other.forEachBatch(where: { _ in true }) { _, batch in finish(header: try header + append(batch)) }
  }

  /// How many bytes some consecutive examples take.
  func byteCount(of rows: Range<Int>) -> Int { offsets[rows.upperBound] - offsets[rows.lowerBound] }

  /// All the examples in memory, as if they had been read straight there.
  package func loaded() throws -> Corpus<LabeledText> { try header.subset([]) + corpus(of: 0..<count) }

  /// Some of the examples, in memory.
  func corpus(of rows: some Sequence<Int>) throws -> Corpus<LabeledText> {
    try corpus(of: rows) { example, text, _ in
      var example = example
      example.text = String(decoding: text, as: UTF8.self)
      return example
    }
  }

  /// What `use` makes of some examples whose texts stay on disk until each is asked for.
  func withTextsOnDisk<Result>(_ rows: [Int], _ use: (Corpus<SpooledExample>) throws -> Result) throws
    -> Result
  {
    let source = SpooledExample.Source(file: file, failure: failure)
    let result = try use(corpus(of: rows) { SpooledExample($0, at: $2, in: source) })
    if let error = failure.withLock({ $0 }) { throw error }
    return result
  }

  /// Calls `body` with each of the batches, of a megabyte or so, that the chosen rows make in order.
  func forEachBatch(
    where isChosen: (Int) -> Bool, _ body: (_ rows: [Int], _ batch: Corpus<LabeledText>) throws -> Void
  ) throws {
    var rows: [Int] = []
    var size = 0
    // A prediction has a probability for each label.
    let overhead = 256 + 4 * labelCount
    for row in 0..<count where isChosen(row) {
      rows.append(row)
      size += byteCount(of: row..<row + 1) + overhead
      guard size >= 1 << 20 else { continue }
      try body(rows, corpus(of: rows))
      rows = []
      size = 0
    }
    if !rows.isEmpty { try body(rows, corpus(of: rows)) }
  }

  /// - Parameter make: Is given an example without its text, the text's bytes, and their place in the file.
  private func corpus<Example>(
    of rows: some Sequence<Int>, make: (LabeledText, UnsafeRawBufferPointer, Range<Int>) -> Example
  ) throws -> Corpus<Example> {
    var examples: [Example] = []
    var places: [RowLocation] = []
    examples.reserveCapacity(rows.underestimatedCount)
    places.reserveCapacity(rows.underestimatedCount)
    func load(_ run: Range<Int>) throws {
      let start = offsets[run.lowerBound]
      let memory: MutableBuffer<UInt8> = try file.read(start..<offsets[run.upperBound])
      var record = Record(bytes: UnsafeRawBufferPointer(memory.elements))
      for _ in run {
        var place = RowLocation(file: "", line: record.number(), record: record.number())
        let count = record.number() ?? 0
        let names =
          count == 1
          ? labels[record.number() ?? 0] : (0..<count).flatMap { _ in labels[record.number() ?? 0] }
        let name = record.string() ?? ""
        place.file = name == places.last?.file ? places[places.count - 1].file : name
        var example = LabeledText(text: "", labels: names, id: record.string(), template: record.string())
        example.group = record.string()
        let text = record.field() ?? UnsafeRawBufferPointer(start: nil, count: 0)
        examples.append(make(example, text, start + record.position - text.count..<start + record.position))
        places.append(place)
      }
      withExtendedLifetime(memory) {}
    }
    var run = 0..<0
    for row in rows {
      if row == run.upperBound, byteCount(of: run) < 1 << 18 {
        run = run.lowerBound..<row + 1
      } else {
        try load(run)
        run = row..<row + 1
      }
    }
    try load(run)
    return Corpus(examples, locations: places, name: header.name, labelColumn: header.labelColumn)
  }

  private struct Record {
    let bytes: UnsafeRawBufferPointer
    var position = 0

    mutating func number() -> Int? {
      let number = bytes.loadUnaligned(fromByteOffset: position, as: Int32.self)
      position += 4
      return number < 0 ? nil : Int(number)
    }

    mutating func field() -> UnsafeRawBufferPointer? {
      guard let count = number() else { return nil }
      position += count
      return UnsafeRawBufferPointer(rebasing: bytes[position - count..<position])
    }

    mutating func string() -> String? { field().map { String(decoding: $0, as: UTF8.self) } }
  }
}
