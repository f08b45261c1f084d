import Glossa
import GlossaCorpora
import GlossaTraining

/// The passages that many different texts repeat word for word, such as greetings, signatures and disclaimers.
///
/// A passage is a whole clause, or any run of eight words. Letter case and the values of numbers do not count.
package struct Boilerplate: Sendable {
  private static let runLength = 8
  /// How many texts are read to find the passages.
  private static let sampleSize = 4000
  /// A passage is boilerplate if one text in this many has it, and at least `leastCount` texts do.
  private static let rarity = 50
  private static let leastCount = 5

  private struct Passage {
    let hash: UInt64
    let words: Range<Int>
  }

  /// How many of the sampled texts have each passage that is boilerplate.
  private let counts: [UInt64: Int]

  package init(of texts: [String]) {
    let sample = Array(texts.shuffled(seed: 0).prefix(Self.sampleSize))
    let found = Word.map(sample) { _, words in Set(Self.passages(of: words).map(\.hash)) }
    // The copies of a text count once, or a question that is often asked would pass for boilerplate.
    let distinct = Set(found)
    let least = max(Self.leastCount, distinct.count / Self.rarity)
    counts = distinct.joined().tally.filter { $0.value >= least }
  }

  /// The texts without their boilerplate. A text that has little else keeps its least common passages.
  package func removed(from texts: [String]) -> [String] {
    counts.isEmpty ? texts : Word.map(texts, remainder)
  }

  private func remainder(of text: String, words: [Word]) -> String {
    var frequencies = [Int](repeating: 0, count: words.count)
    for passage in Self.passages(of: words) {
      guard let count = counts[passage.hash] else { continue }
      for word in passage.words { frequencies[word] = max(frequencies[word], count) }
    }
    guard frequencies.contains(where: { $0 > 0 }) else { return text }
    // A name or two are all that a form letter has of its own, and they are not what it is about.
    let leastKept = min(4, max(1, words.count / 4))
    let limit = 2 * frequencies.sorted()[leastKept - 1]
    let bytes = Array(text.utf8)
    // Each word takes along the marks and spaces after it.
    let starts = [0] + words.dropFirst().map(\.range.lowerBound) + [bytes.count]
    let kept = words.indices.filter { frequencies[$0] <= limit }
    guard kept.count < words.count else { return text }
    let rest = String(decoding: kept.flatMap { bytes[starts[$0]..<starts[$0 + 1]] }, as: UTF8.self)
    return rest.split(whereSeparator: \.isWhitespace).joined(separator: " ")
  }

  private static func passages(of words: [Word]) -> [Passage] {
    let hashes = words.map { word in
      var hasher = ContentHasher()
      if !word.isNumeric { hasher.combine(word.text) }
      return hasher.value
    }
    let starts = words.indices.filter { words[$0].joint == .pause }
    let clauses = zip(starts, starts.dropFirst() + [words.count]).map { $0..<$1 }
    let runs = words.indices.dropLast(runLength - 1).map { $0..<$0 + runLength }
    return (clauses + runs).map { range in
      var hasher = ContentHasher()
      for hash in hashes[range] { hasher.combine(hash) }
      return Passage(hash: hasher.value, words: range)
    }
  }
}
