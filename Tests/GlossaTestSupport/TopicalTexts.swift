import Glossa

/// Made-up texts, each with a few words that hint at its labels among many that tell nothing.
///
/// They come sorted by label, as many real corpora do.
package func topicalTexts(count: Int, labelCount: Int, labelsPerText: Int = 1, seed: UInt64) -> [(
  text: String, labels: [String]
)] {
  var generator = SeededGenerator(seed: seed, stream: 1)
  let hints = madeUpTexts(count: labelCount, length: 8, seed: 99).map { $0.split(separator: " ") }
  return madeUpTexts(count: count, length: 6, seed: seed).enumerated().map { index, filler in
    let labels = (0...index % labelsPerText).map { (index * labelCount / count + $0) % labelCount }
    // One hint in six is another label's, so that no model is always right.
    let words = labels.flatMap { label in
      (0..<3).map { _ in
        let source = generator.integer(below: 6) == 0 ? generator.integer(below: labelCount) : label
        return hints[source][generator.integer(below: 8)] + "x\(String(source, radix: 36))"
      }
    }
    return (filler + " " + words.joined(separator: " "), labels.map { "topic\($0)" })
  }
}
