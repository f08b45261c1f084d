import Glossa
import GlossaCorpora

extension LabelScale {
  /// The most labels that can be put in order.
  static let mostLabels = 50

  /// The scale of a corpus whose labels are numbers.
  ///
  /// - Parameter binCount: Into how many bins, of about as many examples each, to put the numbers. Equal numbers
  ///   share a bin. With none, each number is a label.
  init(of corpus: Corpus<LabeledText>, binCount: Int?) throws {
    var counts: [Double: Int] = [:]
    var spellings: [Double: String] = [:]
    for (example, place) in zip(corpus, corpus.locations) where !example.labels.isEmpty {
      guard example.labels.count == 1, let number = Self.number(in: example.label) else {
        throw Self.notANumber(example).located(file: place.file, line: place.line)
      }
      counts[number, default: 0] += 1
      if spellings[number] == nil { spellings[number] = example.label }
    }
    let numbers = counts.keys.sorted()
    guard let binCount, binCount < numbers.count else {
      guard numbers.count <= Self.mostLabels else {
        throw GlossaError(
          "there are \(numbers.count.grouped) different numbers, and ordered labels can be \(Self.mostLabels)",
          remedy: "Put them in bins with \(setting: "binCount", "5").", file: corpus.name)
      }
      let edges = zip(numbers, numbers.dropFirst()).map { ($0 + $1) / 2 }
      self.init(
        labels: numbers.compactMap { spellings[$0] }, values: numbers, edges: binCount == nil ? nil : edges)
      return
    }
    let bins = Self.bins(of: numbers, counts: counts, count: binCount)
    let labels = bins.map { bin in
      let ends = [bin[0], bin[bin.count - 1]].compactMap { spellings[$0] }
      return bin.count == 1 ? ends[0] : ends.joined(separator: " to ")
    }
    let means = bins.map { bin -> Double in
      let sizes = bin.map { Double(counts[$0, default: 0]) }
      return zip(bin, sizes).map(*).reduce(0, +) / sizes.reduce(0, +)
    }
    let edges = zip(bins, bins.dropFirst()).map { ($0[$0.count - 1] + $1[0]) / 2 }
    self.init(labels: labels, values: means, edges: edges)
  }

  /// Each bin in turn takes its share of the examples that are left, and leaves a number for each later bin.
  private static func bins(of numbers: [Double], counts: [Double: Int], count: Int) -> [[Double]] {
    var rest = numbers[...]
    var left = counts.values.reduce(0, +)
    return (1...count).reversed().map { binsLeft in
      let share = Double(left) / Double(binsLeft)
      var bin: [Double] = []
      var size = 0
      while let next = rest.first, rest.count >= binsLeft {
        let added = counts[next, default: 0]
        guard bin.isEmpty || Double(size) + Double(added) / 2 <= share else { break }
        bin.append(rest.removeFirst())
        size += added
      }
      left -= size
      return bin
    }
  }

  private static func notANumber(_ example: LabeledText) -> GlossaError {
    guard example.labels.count == 1 else {
      return GlossaError(
        "a text has several labels, so they have no order", remedy: "Give each text one number.")
    }
    return GlossaError(
      "the label \(example.label.quoted()) is not a number, so it has no place in an order",
      remedy: """
        Give each label its number, as in \(setting: "labelMap", "\(example.label)=1"), or leave it out with \
        \(setting: "excludedLabels").
        """)
  }

  /// The corpus with this scale's own labels.
  func relabeling(_ corpus: Corpus<LabeledText>) -> Corpus<LabeledText> {
    corpus.mapExamples { example in
      var example = example
      example.labels = example.labels.map(label(for:))
      return example
    }
  }
}
