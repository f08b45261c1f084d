import Glossa
import GlossaDiscovery
import GlossaTestSupport
import GlossaTraining
import Testing

struct RowSelectorTests {
  @Test func theFirstRowsCoverEveryTheme() throws {
    let rows = try RowSelector(pool: .embedded(Themes.texts(count: 120))).next(4, model: nil)
    #expect(Set(rows.map { $0 % 4 }).count == 4)
  }

  @Test func variedRowsComeFromWhereNothingIsLabelled() throws {
    var selector = RowSelector(pool: try .embedded(Themes.texts(count: 120)))
    selector.labeled = [0: [0], 4: [0], 1: [1], 5: [1]]
    #expect(try selector.next(2, model: nil).map { $0 % 4 }.sorted() == [2, 3])
  }

  @Test(arguments: [false, true])
  func laterRowsLieBetweenLabels(isMultiLabel: Bool) throws {
    let mixed = ["apple saw", "pear owl", "drill yacht", "wren ferry", "plum canoe", "axe crow"]
    let pool = try TextPool.embedded(Themes.texts(count: 40) + Themes.texts(count: 12, seed: 1) + mixed)
    var selector = RowSelector(pool: pool)
    for row in 0..<40 { selector.labeled[row] = [row % 4] }
    let model = QuickClassifier(
      examples: try pool.vectors(ofRows: Array(0..<40)), labels: (0..<40).map { [$0 % 4] }, labelCount: 4,
      isMultiLabel: isMultiLabel)
    let rows = try selector.next(3, model: model)
    #expect(rows.count == 3 && rows.allSatisfy { mixed.contains(pool.texts[$0]) })
  }

  @Test func noNearCopyOfALabelledOrAnExcludedOrAChosenRowIsGiven() throws {
    let long = "apple pear plum fig lime mango peach grape melon"
    let texts = [long, long.uppercased() + "!", long + " please", "saw 17", "saw 18", "owl", "Owl.", "yacht"]
    var selector = RowSelector(pool: try .embedded(texts))
    selector.labeled = [0: [0]]
    selector.excluded = [3]
    #expect(try selector.next(10, model: nil) == [5, 7])
  }

  @Test func textsWithOneVectorStillFillTheCount() throws {
    let selector = RowSelector(pool: try .embedded(["xa", "xb", "xc", "xd", "xe", "xf"]))
    #expect(try Set(selector.next(4, model: nil)).count == 4)
  }

  @Test func onlyEmbeddedRowsAreGiven() throws {
    let pool = TextPool(Themes.texts(count: 60), encoder: CachedEncoder(try Themes.encoder(), cache: nil))
    try pool.embedMore(10)
    #expect(pool.embeddedCount == 10 && !pool.isComplete)
    #expect(try RowSelector(pool: pool).next(20, model: nil) == pool.embeddedRows)
  }

  @Test func anotherModelsDoubtsChoose() throws {
    let selector = RowSelector(pool: try .embedded(Themes.texts(count: 30)))
    let doubts = Dictionary(uniqueKeysWithValues: (0..<30).map { ($0, Float($0)) })
    let rows = try selector.next(3, uncertainties: doubts)
    #expect(rows.count == 3 && rows.allSatisfy { $0 >= 20 })
  }
}
