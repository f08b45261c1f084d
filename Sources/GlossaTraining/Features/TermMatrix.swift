import CKernels
import Glossa

/// The term counts of many texts, from which any weighting's features are made without reading them again.
struct TermMatrix {
  /// One thread's memory, in which a block's rows are gathered until their size is known.
  private struct Scratch {
    var counter: TermCounter
    var ids: [UInt32] = []
    var counts: [UInt16] = []
  }

  /// Rows whose pointers lead into memory that the block owns.
  private final class Block {
    let ids: [MutableBuffer<UInt32>]
    /// Once this is nil, the rows' counts must not be read.
    var counts: [MutableBuffer<UInt16>]?
    let rows: [TermCounts]

    /// Another block's rows, in which only some terms are known. Those that cannot have another term are not copied.
    init(_ other: Block, keeping isKnown: [Bool], mayHaveOthers: (Int) -> Bool) {
      let copied = other.rows.indices.filter(mayHaveOthers)
      var filter = TermFilter(isKnown: isKnown, entryCount: copied.reduce(0) { $0 + other.rows[$1].count })
      var rows = other.rows
      for row in copied { rows[row] = filter.known(of: rows[row]) }
      let shares = copied.count < rows.count
      self.rows = rows
      ids = [filter.ids] + (shares ? other.ids : [])
      counts = [filter.counts] + (shares ? other.counts ?? [] : [])
    }

    /// The same, in the other block's own memory.
    init(borrowing other: Block, keeping isKnown: [Bool], removed: inout RemovedTerms) {
      rows = other.rows.map { removed.takeOut(of: $0, keeping: isKnown) }
      ids = other.ids
      counts = other.counts
    }

    init(rowCount: Int, scratch: inout Scratch, row: (Int, inout TermCounter) -> TermCounts) {
      scratch.ids.removeAll(keepingCapacity: true)
      scratch.counts.removeAll(keepingCapacity: true)
      var rows = (0..<rowCount).map { index in
        let row = row(index, &scratch.counter)
        scratch.ids += UnsafeBufferPointer(start: row.ids, count: row.count)
        scratch.counts += UnsafeBufferPointer(start: row.counts, count: row.count)
        return row
      }
      let kept = (ids: MutableBuffer(scratch.ids), counts: MutableBuffer(scratch.counts))
      var start = 0
      for index in rows.indices {
        (rows[index].ids, rows[index].counts) = (
          UnsafePointer(kept.ids.start + start), UnsafePointer(kept.counts.start + start)
        )
        start += rows[index].count
      }
      (self.ids, self.counts, self.rows) = ([kept.ids], [kept.counts], rows)
    }
  }

  let vocabulary: Vocabulary
  private let rules: WordReader.Rules
  private var blocks: [Block]
  /// The counts over the texts that shape the features.
  private var tally: TermTally
  private var hiddenCount = 0

  /// Counts the terms of `texts`, and then those of `others`, which do not shape the features.
  init(
    _ texts: TokenizedTexts, followedBy others: ArraySlice<String> = [], vocabulary: Vocabulary,
    rules: WordReader.Rules, monitor: ProgressMonitor
  ) throws {
    func makeBlocks(_ count: Int, _ make: (Int, inout Scratch) throws -> Block) rethrows -> [Block] {
      let made = Locked([Block?](repeating: nil, count: count))
      try Parallel.forEach(count, scratch: { Scratch(counter: TermCounter(vocabulary, rules: rules)) }) {
        index, scratch in
        let block = try make(index, &scratch)
        made.withLock { $0[index] = block }
      }
      return made.withLock { $0.compactMap { $0 } }
    }
    let words = WordTerms(of: texts.spellings, in: vocabulary, characterGrams: rules.settings.characterGrams)
    let done = Locked(0)
    let counted = try makeBlocks(texts.blocks.count) { index, scratch in
      try monitor.report("Counting terms", done.increment(), of: texts.blocks.count)
      let block = texts.blocks[index]
      return Block(rowCount: block.ends.count, scratch: &scratch) { row, counter in
        words.load(UnsafeBufferPointer(rebasing: block.text(row)), into: &counter)
        return counter.countTerms()
      }
    }
    let following = makeBlocks((others.count + 255) / 256) { index, scratch in
      let part = others.dropFirst(256 * index).prefix(256)
      return Block(rowCount: part.count, scratch: &scratch) { $1.countTerms(in: part[part.startIndex + $0]) }
    }
    self.vocabulary = vocabulary
    self.rules = rules
    blocks = counted + following
    tally = TermTally(of: counted.flatMap { $0.rows }, termCount: vocabulary.count)
  }

  /// The same texts, as a model would count them that had never seen some of the training texts.
  ///
  /// A term that the others have less than `minimumCount` times is unknown, and the inverse document frequencies
  /// are theirs. This needs the counts that `features` may let go of.
  func forgetting(_ forgotten: [Int], minimumCount: Int) -> TermMatrix {
    var result = self
    let isKnown = result.untally(forgotten, minimumCount: minimumCount)
    // Where one occurrence is enough, a training text that is not forgotten keeps all its terms.
    let starts = offsets(ofLengths: blocks.map(\.rows.count))
    var mayLoseTerms = (0..<starts[blocks.count]).map { minimumCount > 1 || $0 >= tally.textCount }
    for row in forgotten { mayLoseTerms[row] = true }
    result.blocks = Parallel.map(blocks.count) { block in
      Block(blocks[block], keeping: isKnown) { mayLoseTerms[starts[block] + $0] }
    }
    return result
  }

  /// The same with no copy, for terms that are all of words. This matrix cannot be read until the removed terms are put
  /// back, nor the result afterwards.
  func forgettingInPlace(_ forgotten: [Int], minimumCount: Int) -> (
    matrix: TermMatrix, removed: [RemovedTerms]
  ) {
    var result = self
    let isKnown = result.untally(forgotten, minimumCount: minimumCount)
    let parts = Parallel.map(blocks.count) { index in
      var removed = RemovedTerms()
      let block = Block(borrowing: blocks[index], keeping: isKnown, removed: &removed)
      return (block: block, removed: removed)
    }
    result.blocks = parts.map(\.block)
    return (result, parts.map(\.removed))
  }

  /// Takes some texts out of the tally, and returns whether each term is still known.
  private mutating func untally(_ forgotten: [Int], minimumCount: Int) -> [Bool] {
    let rows = blocks.flatMap(\.rows)
    let wasKnown = tally.terms(reaching: 1)
    tally.remove(forgotten.map { rows[$0] })
    let isKnown = tally.terms(reaching: minimumCount)
    hiddenCount = zip(wasKnown, isKnown).count { $0 && !$1 }
    return isKnown
  }

  /// Whether the counts are all at hand.
  var hasCounts: Bool { blocks.allSatisfy { $0.counts != nil } }

  /// Whether `features` can still give this weighting.
  func serves(_ weighting: TermWeighting) -> Bool {
    isUniform(weighting) || hasCounts
  }

  private func isUniform(_ weighting: TermWeighting) -> Bool {
    weighting == .presence && rules.settings.characterGrams == nil
  }

  /// Each text's features, and the extractor that gives any text the same.
  ///
  /// - Parameter savingMemory: Whether to let go of the counts as they become values, if presence needs none.
  func features(_ weighting: TermWeighting, normalized: Bool, savingMemory: Bool = false) -> (
    matrix: SparseMatrix, extractor: FeatureExtractor
  ) {
    let scaling = TermScaling(
      weighting: weighting, normalizes: normalized, frequencies: tally.inverseFrequencies)
    let (rows, values) =
      isUniform(weighting)
      ? uniformRows(scaling) : scaledRows(scaling, releasingCounts: savingMemory && isUniform(.presence))
    return (
      SparseMatrix(
        rows: rows, columnCount: vocabulary.count, owners: values + blocks.flatMap(\.ids),
        hiddenColumnCount: hiddenCount),
      FeatureExtractor(rules: rules, vocabulary: vocabulary, scaling: scaling)
    )
  }

  private func scaledRows(_ scaling: TermScaling, releasingCounts: Bool) -> (
    [SparseMatrix.Row], values: [MutableBuffer<Float>]
  ) {
    let starts = offsets(ofLengths: blocks.map { $0.rows.reduce(0) { $0 + $1.count } })
    let values = MutableBuffer<Float>(uninitializedCount: starts[blocks.count])
    let rows = Parallel.map(blocks.count) { index in
      defer { if releasingCounts { blocks[index].counts = nil } }
      var start = values.start + starts[index]
      return blocks[index].rows.map { row in
        defer { start += row.count }
        scaling.scale(row, into: start)
        return SparseMatrix.Row(ids: row.ids, values: start, count: row.count)
      }
    }
    return (Array(rows.joined()), [values])
  }

  /// Where a row's values are all one number, which its length decides, rows of one length share them.
  private func uniformRows(_ scaling: TermScaling) -> ([SparseMatrix.Row], values: [MutableBuffer<Float>]) {
    var shared: [Int: MutableBuffer<Float>] = [:]
    let rows = blocks.flatMap(\.rows).map { row in
      let length = row.count + Int(row.words.unknown)
      var values = shared[length] ?? MutableBuffer(uninitializedCount: 0)
      if values.count < length {
        values = MutableBuffer(uninitializedCount: length)
        var whole = row
        (whole.words.known, whole.words.unknown) = (Int32(length), 0)
        scaling.scale(whole, into: values.start)
      }
      shared[length] = values
      return SparseMatrix.Row(ids: row.ids, values: values.start, count: row.count)
    }
    return (rows, Array(shared.values))
  }
}
