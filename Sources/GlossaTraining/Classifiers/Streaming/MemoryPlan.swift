import Glossa

/// How a budget of memory is shared among the stages of training from disk.
///
/// It follows from the data and the options alone, never from what the machine has or how many threads run, so
/// that those cannot change the model. The sizes are measured ones, rounded up.
struct MemoryPlan {
  /// The program itself, its readers' buffers, and the allocator's slack.
  private static let baseSize = 26_000_000
  private static let leastUsable = 22_000_000
  /// A row's place on disk and its role.
  private static let indexSize = 16
  /// What the search for near-copies takes for each text.
  private static let sketchSize = 1800
  private static let fewestFeatures = 2000
  private static let fewestHeldOut = 200

  /// What is known of the data before any term is counted.
  struct Corpus {
    /// Of every part: training, validation and test.
    var rowCount: Int
    var byteCount: Int
    var longestText: Int
    var labelCount: Int
    var columnCount: Int
    /// How many terms of each kind start in a byte of text.
    var wordTermRate: Double
    var characterTermRate: Double
  }

  let budget: Int
  private let corpus: Corpus
  /// What is left for the stages.
  private let usable: Int
  /// The bytes that a feature takes throughout, and while one strip is fitted.
  private let featureSize: Int
  private let stripSize: Int

  /// - Parameter otherSize: What else is held throughout, such as a lemmatizer.
  init(budget: Int, corpus: Corpus, recipes: [LinearRecipe], shrinks: Bool, otherSize: Int) throws {
    self.budget = budget
    self.corpus = corpus
    let columns = corpus.columnCount
    // Its key and slots, its tally and rarity, its packed weights, and what ranking it takes.
    featureSize = 40 + (columns <= 16 ? 6 * columns + 4 : 80) + (shrinks ? 48 : 0)
    stripSize = recipes.map { BlockFit.featureSize(for: $0.method, columnCount: columns) }.max() ?? 0
    let longest = corpus.size(ofRows: 1, bytes: corpus.longestText)
    let fixed = Self.baseSize + otherSize + Self.indexSize * corpus.rowCount + longest
    let least = [
      Self.leastUsable, 2 * Self.fewestFeatures * (featureSize + stripSize),
      6 * min(Self.fewestHeldOut, corpus.rowCount / 5) * corpus.heldOutRowSize,
    ].reduce(0, max)
    usable = budget - fixed
    guard usable >= least else {
      let megabytes = (fixed + least + 999_999) / 1_000_000
      throw GlossaError(
        cause:
          "training on this data takes at least \(megabytes) MB, and \(setting: "maximumMemory") allows \(max(0, budget).asFileSize)",
        remedy: "Give \(setting: "maximumMemory", "\(megabytes)MB") or more.", kind: .option)
    }
  }

  /// Each thread has a stack and scratch memory of its own.
  var threadCount: Int { max(2, usable / 16_000_000) }

  /// How many texts can be searched for near-copies at once.
  var windowRowCount: Int { usable / Self.sketchSize }

  /// The same, while a model of some size is in memory.
  func windowRowCount(besides byteCount: Int) -> Int { (usable - usable / 6 - byteCount) / Self.sketchSize }

  var heldOutLimit: Int { max(1, usable / 6 / corpus.heldOutRowSize) }

  /// Larger blocks would save no time, and fall out of the cache.
  var blockSize: Int { min(usable / 5, 96_000_000) }

  var termTableSize: Int { usable - usable / 10 - blockSize }

  var featureLimit: Int { usable / 5 * 3 / (featureSize + stripSize) }

  /// What a block of these rows takes, as text, terms or features.
  func size(ofRows count: Int, bytes: Int) -> Int { corpus.size(ofRows: count, bytes: bytes) }

  /// The most bytes for the model's packed weights.
  func weightBudget(featureCount: Int) -> Int {
    let usual = LinearFit.usualBudget(featureCount: featureCount, columnCount: corpus.columnCount)
    return min(usual, 16 * featureCount + spare(featureCount) / 2 / StripPacker.overhead)
  }

  /// The memory for the strips that are fitted at once.
  func stripBudget(featureCount: Int) -> Int {
    let packing = corpus.columnCount <= 16 ? 0 : weightBudget(featureCount: featureCount) - 16 * featureCount
    return featureCount * stripSize + spare(featureCount) - packing * StripPacker.overhead
  }

  private func spare(_ featureCount: Int) -> Int {
    max(0, usable - usable / 6 - blockSize - featureCount * (featureSize + stripSize))
  }

  /// How many threads can train with everything in memory and surely stay within the budget, if any can.
  var inMemoryThreadCount: Int? {
    let terms = Double(corpus.byteCount) * (corpus.wordTermRate + corpus.characterTermRate)
    // A vocabulary grows about as the square root of the text (Heaps's law).
    let features = min(terms, 250 * terms.squareRoot())
    let rows = Double(corpus.rowCount) * Double(Self.sketchSize + 64 * corpus.labelCount)
    let shared = 4e7 + rows + 3 * Double(corpus.byteCount) + 100 * terms
    let weights = features * Double(featureSize + 4 * corpus.columnCount)
    let threads = (Double(usable) - shared - weights) / (features * Double(stripSize) + 4e6)
    return threads >= 4 ? Int(min(threads, 1024)) : nil
  }
}

extension MemoryPlan.Corpus {
  fileprivate func size(ofRows count: Int, bytes: Int) -> Int {
    count * (400 + 4 * columnCount) + Int(Double(bytes) * (3 + 40 * wordTermRate + 24 * characterTermRate))
  }

  /// A held-out example's text, its features, its judgement, and the copies of its scores.
  fileprivate var heldOutRowSize: Int {
    let bytes = Double(byteCount) / Double(max(1, rowCount))
    return 800 + 48 * labelCount + Int(bytes * (1 + 12 * (wordTermRate + characterTermRate)))
  }
}
