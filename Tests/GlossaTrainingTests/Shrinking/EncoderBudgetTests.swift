import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaTraining

@Suite struct EncoderBudgetTests {
  private let encoder: TextEncoder
  private let texts = ["qqp qqn good", "qqp good film", "qqm"]

  init() throws { encoder = try TinyEncoder.larger.load() }

  private func fit(_ limit: Int, tuning: FineTuningOptions? = nil) throws -> FittedEncoder {
    try EncoderBudget(limit: limit, leastRest: 0, hasTerms: false).fit(encoder, to: texts, tuning: tuning)
  }

  private func pieceCount(_ encoder: TextEncoder) -> Int { encoder.embedder.inventory.pieceCount }

  @Test func bitsGoBeforePieces() throws {
    let whole = try fit(.max)
    let narrow = try fit(whole.byteCount - 1)
    let pruned = try fit(narrow.byteCount - 20_000)
    #expect(!whole.frozen.isQuantized && whole.notes.isEmpty)
    #expect(narrow.frozen.isQuantized && pieceCount(narrow.frozen) == pieceCount(encoder))
    #expect((narrow.byteCount - 21_000...narrow.byteCount - 20_000).contains(pruned.byteCount))
    #expect(pieceCount(pruned.frozen) < pieceCount(encoder) && pruned.frozen.layerCount == 4)
    let vectors = [pruned, narrow].map { $0.frozen.vector(for: texts[1]) }
    #expect(zip(vectors[0], vectors[1]).allSatisfy { abs($0 - $1) < 1e-3 })
  }

  @Test func layersGoLastAndOnlyWithFineTuning() throws {
    let tuning = FineTuningOptions()
    var fitted = try fit(.max, tuning: tuning)
    var shapes: [String] = []
    while let smaller = try? fit(fitted.byteCount - 5000, tuning: tuning) {
      #expect(smaller.byteCount <= fitted.byteCount - 5000)
      fitted = smaller
      let shape = "\(fitted.frozen.layerCount) + \(fitted.plan.tunedCount)"
      if shapes.last != shape { shapes.append(shape) }
    }
    #expect(shapes.first == "4 + 2" && shapes.contains("2 + 2") && shapes.last == "1 + 1")
    #expect(throws: GlossaError.self) { try fit(fitted.byteCount) }
  }

  @Test(arguments: [false, true])
  func theSizeIsThatOfTheEncoderOnceItIsTuned(replaces: Bool) throws {
    let plan = LayerPlan(depth: 4, tunedCount: 2, replacesPretrained: replaces)
    let fitted = FittedEncoder(encoder.quantized(), plan: plan)
    let others = try #require(TunableEncoder(TinyEncoder.encoder())).network.layers
    let saved = try #require(fitted.tunable).adding(branch: others)
    #expect((0...2000).contains(fitted.byteCount - saved.component.fileByteCount))
  }

  @Test func piecesAreRankedByUseAndThenByLikeness() throws {
    let inventory = encoder.embedder.inventory
    let ranking = PieceRanking(inventory, texts: texts)
    func best(_ count: Int) -> Set<String> {
      Set(ranking.best(ranking.essentialCount + count).map { inventory.name(ofPiece: UInt32($0)) })
    }
    #expect(ranking.count == inventory.pieceCount && best(0).isSuperset(of: ["[CLS]", "q", "##q", "中"]))
    #expect(best(2).subtracting(best(0)) == ["qqp", "good"])
    // Of two pieces that no text has, the one that is spelled like the texts wins, though it is listed later.
    #expect(best(600).contains("qqk") && !best(600).contains("hjk"))
  }

  @Test func aPieceComesAfterItsIngredients() {
    struct Merged: PieceInventory {
      let names = ["a", "b", "bb", "ab", "abab"]
      let essentialPieces = [0, 1]
      let ingredients = [2: [1, 1], 3: [0, 1], 4: [3, 3]]
      var pieceCount: Int { names.count }

      func name(ofPiece id: UInt32) -> String { names[Int(id)] }
      func pieces(of text: String) -> [UInt32] { [4] }
    }
    let ranking = PieceRanking(Merged(), texts: ["abab", "abab"])
    #expect(ranking.best(3) == [0, 1, 3] && ranking.best(4) == [0, 1, 3, 4])
  }

  @Test func aTableOfWordVectorsKeepsTheWordsInUse() throws {
    let words = TinyEncoder.extraWords
    let values = (0..<8 * words.count).map { Float($0 % 11 + 1) }
    let table = WordVectors(
      words: StringTable(words), vectors: WeightMatrix(values, columnCount: 8, precision: .int16))
    let whole = TextEncoder(table, name: "words")
    let fitted = try EncoderBudget(limit: 30_000, leastRest: 0).fit(whole, to: texts)
    #expect(fitted.byteCount <= 30_000 && pieceCount(fitted.frozen) < words.count)
    #expect(
      zip(fitted.frozen.vector(for: "qqp"), whole.vector(for: "qqp")).allSatisfy { abs($0 - $1) < 0.05 })
  }
}
