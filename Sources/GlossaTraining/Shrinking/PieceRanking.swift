import Glossa

/// An encoder's pieces, from those that a model needs most to those that it needs least.
///
/// The essential pieces come first, then those that two or more of the texts use. The rest are ranked by how likely
/// new texts of the same languages are to use them:
///
///     log P(piece | languages) ≈ −log(its place in the published list) + log P(spelling | used) / P(spelling)
///
/// since vocabularies list common pieces first. A piece earns no place by one text alone. Otherwise every held-out
/// text would find all its pieces kept, as new texts do not, and the model's estimate would be too kind.
struct PieceRanking {
  /// Only so many texts are read.
  private static let largestSample = 20_000

  /// Each piece comes after its ingredients.
  private var ids: [Int] = []
  private var isRanked: [Bool]
  private(set) var essentialCount = 0
  /// How many pieces the texts use.
  let usedCount: Int

  init(_ inventory: any PieceInventory, texts: [String]) {
    let counts = Self.textCounts(of: inventory, in: texts)
    let names = (0..<inventory.pieceCount).map { inventory.name(ofPiece: UInt32($0)) }
    let isUsed = counts.map { $0 > 0 }
    usedCount = isUsed.count { $0 }
    let letters = Self.likeness(of: names, to: isUsed, runLength: 1)
    let runs = Self.likeness(of: names, to: isUsed, runLength: 3)
    let merits = names.indices.map { (id: Int) -> Double in
      counts[id] > 1 ? 1000 + Double(counts[id]) : letters[id] + runs[id] - log(Double(id + 100))
    }
    let ingredients = inventory.ingredients
    isRanked = names.map { _ in false }
    for id in inventory.essentialPieces { append(id, ingredients: ingredients, names: names) }
    essentialCount = ids.count
    for id in names.indices.sorted(by: { merits[$0] > merits[$1] }) {
      append(id, ingredients: ingredients, names: names)
    }
  }

  var count: Int { ids.count }

  /// The ids of the `count` pieces that are needed most, in rising order.
  func best(_ count: Int) -> [Int] { ids.prefix(count).sorted() }

  private mutating func append(_ id: Int, ingredients: [Int: [Int]], names: [String]) {
    var needed: [Int] = []
    var pending = [id]
    while let next = pending.popLast() {
      guard !isRanked[next] else { continue }
      isRanked[next] = true
      needed.append(next)
      pending += ingredients[next] ?? []
    }
    ids += needed.sorted { names[$0].utf8.count < names[$1].utf8.count }
  }

  /// For each piece, how many texts use it.
  private static func textCounts(of inventory: any PieceInventory, in texts: [String]) -> [Int] {
    let sample = stride(from: 0, to: texts.count, by: 1 + texts.count / largestSample).map { texts[$0] }
    let blocks = Parallel.mapBlocks(of: sample.count, size: 256) { block in
      sample[block].flatMap { Set(inventory.pieces(of: $0)) }
    }
    var counts = [Int](repeating: 0, count: inventory.pieceCount)
    for id in blocks.joined() { counts[Int(id)] += 1 }
    return counts
  }

  /// For each name, the mean over its runs of characters of log(how often the used names have that run / how often
  /// as many names at random would), with 1 added to both.
  private static func likeness(of names: [String], to isUsed: [Bool], runLength: Int) -> [Double] {
    var inAll: [UInt64: Double] = [:]
    var inUsed: [UInt64: Double] = [:]
    for (name, isUsed) in zip(names, isUsed) {
      for run in runs(in: name, length: runLength) {
        inAll[run, default: 0] += 1
        if isUsed { inUsed[run, default: 0] += 1 }
      }
    }
    let usedShare = inUsed.values.reduce(0, +) / max(1, inAll.values.reduce(0, +))
    return names.map { name in
      let ratios = runs(in: name, length: runLength).map { (run: UInt64) -> Double in
        log((inUsed[run, default: 0] + 1) / (usedShare * inAll[run, default: 0] + 1))
      }
      return ratios.reduce(0, +) / Double(max(1, ratios.count))
    }
  }

  /// Each run of up to three characters, as one number. Runs of several also mark where the name starts and ends.
  private static func runs(in name: String, length: Int) -> [UInt64] {
    let edge: [UInt64] = length > 1 ? [0] : []
    let characters = edge + name.lowercased().unicodeScalars.map { UInt64($0.value) } + edge
    return characters.indices.dropLast(length - 1).map { start in
      characters[start..<start + length].reduce(0) { $0 << 21 | $1 }
    }
  }
}
