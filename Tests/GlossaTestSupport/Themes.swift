import Glossa
import GlossaPretrained

/// Made-up texts on four themes, and word vectors in which each theme's words lie together.
package enum Themes {
  /// The words of each theme, of which the first is its name.
  package static let words: [[String]] = [
    "fruit apple pear plum fig lime mango peach grape melon cherry lemon",
    "tool saw drill axe file hammer chisel wrench pliers clamp spanner rasp",
    "bird owl wren crow swan finch heron robin gull stork lark dove",
    "boat yacht ferry canoe barge sloop kayak punt dinghy raft skiff tug",
  ].map { $0.split(separator: " ").map(String.init) }
  /// Words that belong to no theme, and lie together too.
  package static let filler = "sent from my phone kind regards this message is private please delete it"

  package static var names: [String] { words.map { $0[0] } }

  /// The vectors as GloVe writes them.
  package static let vectorFile: String = {
    var generator = SeededGenerator(seed: 7)
    let groups = words + [filler.split(separator: " ").map(String.init)]
    return groups.enumerated().flatMap { theme, words in
      words.map { word in
        let numbers = (0..<16).map { ($0 == theme ? 1 : 0) + 0.2 * generator.normal() }
        return "\(word) \(numbers.map { $0.fixed(3) }.joined(separator: " "))\n"
      }
    }.joined()
  }()

  package static func encoder() throws -> TextEncoder {
    let folder = try TemporaryFolder()
    defer { withExtendedLifetime(folder) {} }
    return try TextEncoder(contentsOf: folder.write("themes.txt", vectorFile))
  }

  /// Different texts of three words, which take the themes in turn: the theme of text `n` is `n % 4`.
  package static func texts(count: Int, seed: UInt64 = 0) -> [String] {
    var generator = SeededGenerator(seed: seed)
    var seen: Set<String> = []
    var texts: [String] = []
    while texts.count < count {
      var choices = Array(words[texts.count % words.count].dropFirst())
      generator.shuffle(&choices)
      let text = choices.prefix(3).joined(separator: " ")
      if seen.insert(text).inserted { texts.append(text) }
    }
    return texts
  }
}
