import Glossa

/// Turns learned weights into a model's tables, without the weights and features that matter too little.
struct ScorerPacker {
  /// How much to keep.
  struct Budget {
    /// Smaller weights are dropped.
    var leastWeight: Float = 0.04
    /// A feature is dropped when its largest weight times the root of its count is below this.
    var leastImportance: Float = 0.17
    /// Whether to remember the words that no feature needs, so that the model can tell that it met them.
    var keepsEveryWord = true

    /// The budget that keeps the same weights once they are multiplied by `factor`.
    func scaled(by factor: Float) -> Budget {
      Budget(
        leastWeight: factor * leastWeight, leastImportance: factor * leastImportance,
        keepsEveryWord: keepsEveryWord)
    }
  }

  /// What a size limit leaves for the metadata and scores that are added after training.
  static let roomForMetadata = 2000

  private let corpus: FeatureCorpus
  private let weights: GrowingMatrix
  /// What every weight is multiplied by.
  private let factor: Float
  /// Whether the training data, as it was given, has each feature.
  private let isMet: [Bool]
  private let importances: [Float]

  /// The weights were learned from `sentences`, and from any retyped `copies` of them.
  init(
    _ weights: GrowingMatrix, times factor: Float, corpus: FeatureCorpus, sentences: [Int], copies: [Int] = []
  ) {
    self.weights = weights
    self.factor = factor
    self.corpus = corpus
    // The last counter takes the absent features.
    var counts = [UInt32](repeating: 0, count: corpus.featureCount + 1)
    func count(_ sentences: [Int]) {
      counts.withUnsafeMutableBufferPointer { counts in
        for token in sentences.lazy.flatMap(corpus.tokens(of:)) {
          for feature in corpus.features(of: token) { counts[min(Int(feature), counts.count &- 1)] &+= 1 }
        }
      }
    }
    count(sentences)
    isMet = counts.map { $0 > 0 }
    count(copies)
    importances = (0..<weights.rowCount).map { feature in
      var largest: Float = 0
      weights.forEachWeight(inRow: feature) { _, weight in largest = max(largest, weight.magnitude) }
      return factor * largest * Float(counts[feature]).squareRoot()
    }
  }

  /// How many features a budget keeps.
  func count(within budget: Budget) -> Int { importances.count { $0 >= budget.leastImportance } }

  /// The most generous budget that keeps the file within `limit` bytes.
  func budget(forSize limit: Int, file: (Budget) -> ModelFile) throws -> Budget {
    let levels = 0..<1024
    let usual = Budget()
    func budget(_ level: Int) -> Budget {
      let importance = usual.leastImportance * exp(Float(level) / 100)
      return .init(
        leastWeight: min(0.15, usual.leastWeight * importance / usual.leastImportance),
        leastImportance: importance, keepsEveryWord: false)
    }
    let level = levels.partitionPoint { file(budget($0)).byteCount + Self.roomForMetadata <= limit }
    // A model with a handful of features would fit, but would be of no use.
    let smallest = levels.partitionPoint {
      count(within: budget($0)) <= 2 * corpus.featuresPerToken
    }
    guard level < levels.upperBound, level <= smallest else {
      let size = file(budget(smallest)).byteCount + Self.roomForMetadata
      throw GlossaError(
        "no useful \(file(budget(smallest)).kind) of this data fits in \(limit.asFileSize)",
        remedy: "Allow at least \((size + size / 20 + 1000).asFileSize).", kind: .option)
    }
    return budget(level)
  }

  func scorer(within budget: Budget) -> TokenScorer {
    let stride = weights.stride
    var frequent: [Int] = []
    var rare: [Int] = []
    var denseValues: [Float] = []
    var rowStarts: [UInt32] = [0]
    var columns: [UInt16] = []
    var values: [Float] = []
    for feature in importances.indices where importances[feature] >= budget.leastImportance {
      let start = values.count
      weights.forEachWeight(inRow: feature) { column, weight in
        guard (factor * weight).magnitude >= budget.leastWeight else { return }
        columns.append(UInt16(column))
        values.append(factor * weight)
      }
      let count = values.count - start
      guard count > 0 else { continue }
      // A dense row takes a byte a column and a sparse one four an entry.
      guard 4 * count >= stride else {
        rare.append(feature)
        rowStarts.append(UInt32(values.count))
        continue
      }
      frequent.append(feature)
      denseValues += repeatElement(0, count: stride)
      for entry in start..<values.count {
        denseValues[denseValues.count - stride + Int(columns[entry])] = values[entry]
      }
      columns.removeLast(count)
      values.removeLast(count)
    }
    let tables = tables(of: frequent + rare, keepingEveryWord: budget.keepsEveryWord)
    return TokenScorer(
      templates: corpus.templates, gazetteer: corpus.gazetteer, values: tables.values,
      knownWordCount: tables.wordCount, features: tables.features,
      frequent: WeightMatrix(denseValues, columnCount: stride, precision: .int8),
      rare: WeightMatrix(
        rowStarts: rowStarts, columns: columns, weights: values, columnCount: stride, precision: .int16))
  }

  /// Numbers the kept features in order, and the texts that they need, with the training words first.
  private func tables(of kept: [Int], keepingEveryWord: Bool) -> (
    values: StringTable, wordCount: Int, features: PairTable
  ) {
    let known = corpus.index.values
    let keys = corpus.keys
    func parts(of feature: Int) -> (template: Int, values: (UInt32, UInt32), count: Int) {
      let (template, first) = FeatureTemplate.split(key: UInt32(keys[feature] >> 32))
      return (
        template, (first, UInt32(truncatingIfNeeded: keys[feature])), corpus.templates[template].parts.count
      )
    }
    var values = StringTable.Builder()
    var numbers = [UInt32?](repeating: nil, count: known.count)
    func renumbered(_ value: UInt32) -> UInt32 {
      guard value != FeatureTemplate.edge else { return value }
      let number = numbers[Int(value)] ?? known.withBytes(at: Int(value)) { values.insert($0) }
      numbers[Int(value)] = number
      return number
    }
    for feature in keepingEveryWord ? Array(keys.indices) : kept
    where isMet[feature] && parts(of: feature).template == 0 {
      _ = renumbered(parts(of: feature).values.0)
    }
    let wordCount = values.count
    let newKeys = kept.map { feature in
      let (template, (first, second), count) = parts(of: feature)
      let key = FeatureTemplate.key(template: template, value: count > 0 ? renumbered(first) : 0)
      return PairTable.key(key, count > 1 ? renumbered(second) : 0)
    }
    return (values.table(), wordCount, PairTable(keys: newKeys))
  }
}
