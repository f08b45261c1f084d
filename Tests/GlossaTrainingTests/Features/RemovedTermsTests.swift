import Glossa
import Testing

@testable import GlossaTraining

struct RemovedTermsTests {
  /// Every choice of known terms among six.
  @Test(arguments: 0..<64) func takesOutWhatAFilterWouldAndPutsItBack(choice: Int) {
    let isKnown = (0..<6).map { choice >> $0 & 1 == 1 }
    let ids = MutableBuffer<UInt32>([4, 0, 5, 2, 1, 3])
    let counts = MutableBuffer<UInt16>([1, 2, 3, 4, 5, 6])
    func contents(of text: TermCounts) -> [Int] {
      (0..<text.count).flatMap { [Int(text.ids[$0]), Int(text.counts[$0])] } + [Int(text.words.unknown)]
    }
    let text = TermCounts(
      ids: ids.start, counts: counts.start, words: .init(known: 6, unknown: 7), characters: .init())
    let whole = contents(of: text)
    var filter = TermFilter(isKnown: isKnown, entryCount: 6)
    let expected = contents(of: filter.known(of: text))

    var removed = RemovedTerms()
    #expect(contents(of: removed.takeOut(of: text, keeping: isKnown)) == expected)
    removed.putBack()
    #expect(contents(of: text) == whole)
    withExtendedLifetime((ids, counts, filter)) {}
  }
}
