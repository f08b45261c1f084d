import Glossa

/// What is added to each label's margin where texts have several labels: strength · ln(commonest count / count).
///
/// An SVM for one label against the rest holds a rare label's weights more tightly than a common one's, so the
/// common label often comes first even where the text names the rare one.
struct LogitAdjustment: Hashable {
  var strength: Float = 0

  /// The adjustment that most often puts a true label first, given the margins of a task's held-out examples.
  static func best(for scores: MutableBuffer<Float>, task: ClassificationTask) -> LogitAdjustment {
    let candidates = [0, 0.02, 0.04, 0.06, 0.08].map { LogitAdjustment(strength: $0) }
    let rows = task.heldOutRows
    let hits = Parallel.map(candidates.count) { candidate in
      let offsets = candidates[candidate].offsets(for: task)
      return rows.indices.count { index in
        let row = scores.vector.part(index * offsets.count..<(index + 1) * offsets.count)
        var (first, highest) = (0, -Float.infinity)
        for label in offsets.indices where row[label] + offsets[label] > highest {
          (first, highest) = (label, row[label] + offsets[label])
        }
        return task.targets[rows[index]].contains(first)
      }
    }
    return candidates[hits.indices.max { hits[$0] < hits[$1] } ?? 0]
  }

  /// Adds the adjustment to rows of one margin a label, or to a model's biases.
  func add(to scores: VectorView, task: ClassificationTask) {
    guard strength > 0 else { return }
    let offsets = offsets(for: task)
    for start in stride(from: 0, to: scores.count, by: offsets.count) {
      for label in offsets.indices { scores[start + label] += offsets[label] }
    }
  }

  private func offsets(for task: ClassificationTask) -> [Float] {
    let commonest = Float(task.labelCounts.max() ?? 1)
    return task.labelCounts.map { strength * logf(commonest / Float($0)) }
  }
}
