/// A stretch of one sequence of word pieces that is short enough for the network to read at once.
package struct PieceWindow: Equatable {
  /// Which sequence it is part of.
  package let sequence: Int
  /// The pieces that the network reads.
  package let context: Range<Int>
  /// The pieces that this window answers for. The cores of a sequence's windows cover it exactly once.
  package let core: Range<Int>

  /// Cuts a sequence into the fewest windows of at most `capacity` pieces, all of about one size.
  ///
  /// Where a sequence is cut, a core gets `margin` pieces of context beyond it; `2 * margin < capacity`.
  /// An empty sequence has one empty window.
  package static func covering(sequence: Int, length: Int, capacity: Int, margin: Int) -> [PieceWindow] {
    let longestCore = capacity - 2 * margin
    let count = length <= capacity ? 1 : (length + longestCore - 1) / longestCore
    return (0..<count).map { index in
      let core = length * index / count..<length * (index + 1) / count
      let context = max(0, core.lowerBound - margin)..<min(length, core.upperBound + margin)
      return PieceWindow(sequence: sequence, context: context, core: core)
    }
  }

  /// Groups consecutive items so that each group but the last has at least `size` rows in all.
  package static func groups(ofRowCounts counts: [Int], size: Int) -> [Range<Int>] {
    var groups: [Range<Int>] = []
    var start = 0
    var rows = 0
    for (index, count) in counts.enumerated() {
      rows += count
      if rows >= size || index == counts.count - 1 {
        groups.append(start..<index + 1)
        start = index + 1
        rows = 0
      }
    }
    return groups
  }
}
