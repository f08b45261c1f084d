import Glossa
import GlossaCorpora
import Testing

@testable import GlossaTraining

struct TokenizationTests {
  /// Cuts `text` by the rules learned from `corpus`: tokens with spaces between them, or | where they touched.
  private func cut(_ text: String, like corpus: String, scheme: TagScheme = TagScheme(.plain)) -> String {
    let tokens = corpus.split { $0 == " " || $0 == "|" }
    var sentence = TaggedSentence(
      tokens: tokens.map { String($0.replacing("␣", with: " ")) }, tags: tokens.map { _ in "O" })
    if corpus.contains("|") {
      var end = 0
      sentence.tokenRanges = tokens.map { token in
        defer { end += token.utf8.count + (corpus[token.endIndex...].first == " " ? 1 : 0) }
        return end..<end + token.utf8.count
      }
    }
    let rules = TokenizationRules(learningFrom: [sentence], scheme: scheme)
    return SegmentedText(text, markup: .plain, rules: rules).tokens.joined(separator: "·")
  }

  @Test(arguments: [
    ("I do n't like Apple 's", "Pear’s can't", "Pear·’s·ca·n't"),
    ("I don't like Apple's", "Pear's can't", "Pear's·can't"),
    ("I don ' t , it ' s , we ' re", "can't", "can·'·t"),
    ("no apostrophes", "Pear's", "Pear·'s"),
    ("l' eau l' air l' or l' île l' an", "L'homme", "L'·homme"),
    ("a USB-C plug from AT&T in C++ .", "Wi-Fi, AT&T's c++.", "Wi-Fi·,·AT&T·'s·c++·."),
    ("a well - known and long - lived e-mail", "far-off e-mail", "far·-·off·e-mail"),
    ("hi @ann and @bo ... #tag", "@cy: #1 #fun.....", "@cy·:·#·1·#fun·....."),
    ("Mr. Li said no . It is no . 5 , no. 6", "Mr. Wu said no.", "Mr.·Wu·said·no·."),
    ("plain words", "See https://a.org/b?c=1, or jo-b@a.org.", "See·https://a.org/b?c=1·,·or·jo-b@a.org·."),
    ("I can|not|, you can|not", "Cannot can", "Can·not·can"),
    ("我们 喜欢 北京", "他喜欢北京", "他·喜欢·北京"),
    ("Hà␣Nội đẹp", "ở Hà Nội", "ở·Hà Nội"),
  ])
  func cutsRawTextAsTheCorpusWasCut(corpus: String, text: String, tokens: String) {
    #expect(cut(text, like: corpus) == tokens)
  }

  @Test func aPossessiveStaysOutOfSpansUnlessTheCorpusPutsItIn() {
    #expect(cut("it's Pear's", like: "it's what's", scheme: TagScheme(.iob2)) == "it's·Pear·'s")
  }

  @Test func tokensCoverAnyTextInOrder() {
    let pieces = [
      "a", "'s", "n't", "’", "-", ".", "@", " ", "é", "e\u{301}", "ß", "İ", "北", "🙂", "http://", "1", "\n",
      "l'",
    ]
    var generator = SeededGenerator(seed: 2)
    for _ in 0..<100 {
      func random(_ count: Int, separator: String) -> String {
        (0..<count).map { _ in
          pieces[generator.integer(below: pieces.count)] + (generator.uniform() < 0.5 ? separator : "")
        }.joined()
      }
      let text = random(20, separator: "")
      let tokens = cut(text, like: "x " + random(30, separator: " "))
      #expect(
        tokens.unicodeScalars.filter { !"· \n".unicodeScalars.contains($0) }.elementsEqual(
          text.unicodeScalars.filter { $0.value > 32 }))
    }
  }
}
