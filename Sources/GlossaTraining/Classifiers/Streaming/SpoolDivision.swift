import Glossa
import GlossaCorpora

/// Divides spooled examples among training, held-out and test data, with near-copies on one side.
///
/// The search for near-copies takes a window of as many rows as memory allows. Where one window holds them all,
/// the groups are those of a corpus in memory. Otherwise each window is compared with the held-out examples.
struct SpoolDivision {
  enum Role: UInt8 {
    case training
    /// The final model learns from it, but trials do not: it is held out, or like an example that is.
    case withheld
    case test
  }

  let data: SpooledCorpus
  /// How many rows are searched at once.
  var windowSize: Int
  private let seed: UInt64
  private let monitor: ProgressMonitor
  private(set) var roles: [Role]
  private(set) var warnings: [DataWarning] = []

  init(_ data: SpooledCorpus, windowSize: Int, seed: UInt64, monitor: ProgressMonitor) {
    self.data = data
    self.windowSize = windowSize
    self.seed = seed
    self.monitor = monitor
    roles = Array(repeating: .training, count: data.count)
  }

  var hasOneWindow: Bool { data.count <= windowSize }

  /// Sets a share of each window aside. Windows are then chosen to hold their rows' near-copies too.
  mutating func setAside(testFraction: Double) throws {
    var keys: [UInt32] = []
    if !hasOneWindow {
      keys.reserveCapacity(data.count)
      try data.forEachBatch(where: { _ in true }) { rows, batch in
        try monitor.report("Sorting near-copies", rows[0], of: data.count)
        keys += PlacementKey.keys(of: batch.examples).map(UInt32.init(truncatingIfNeeded:))
      }
    }
    let windowCount = hasOneWindow ? 1 : data.count / (windowSize / 4 * 3) + 1
    for window in 0..<windowCount {
      try monitor.report("Setting test examples aside", window, of: windowCount)
      let members = roles.indices.lazy.filter { [keys] in
        windowCount == 1 || keys[$0] % UInt32(windowCount) == window
      }
      try forEachPart(of: members, size: windowSize) { rows in
        let split = try data.withTextsOnDisk(rows) {
          Splitter($0.examples, seed: seed).split(heldOutFraction: testFraction)
        }
        for position in split.heldOut { roles[rows[position]] = .test }
      }
    }
  }

  /// Withholds a fold of the training examples and its near-copies, and returns the fold with its groups.
  ///
  /// - Parameter limit: About the most examples that the fold may have. If that and the window allow, it is the
  ///   fold that training in memory would choose by.
  mutating func holdOut(atMost limit: Int) throws -> (rows: [Int], groups: [Int]) {
    try monitor.report("Holding examples out")
    let total = roles.count { $0 == .training }
    let window = Self.sample(windowSize, where: roles.map { $0 == .training }, seed: seed)
    // Each fold lists every row, so they cannot be very many.
    let foldCount = min(100, max(5, window.count / 10_000, (window.count + limit - 1) / limit))
    let plan = try data.withTextsOnDisk(window) {
      HoldOutPlan($0, trainingCount: $0.count, design: .folds(foldCount, heldOutCount: 1), seed: seed)
    }
    let heldOut = plan.heldOutRows.map { window[$0] }
    warnings += plan.warnings
    for row in heldOut { roles[row] = .withheld }
    releaseFreedMemory()
    if window.count < total, !heldOut.isEmpty {
      try withholdCopies(of: heldOut, besides: window, total: total)
    }
    return (heldOut, plan.groups)
  }

  private mutating func withholdCopies(of heldOut: [Int], besides window: [Int], total: Int) throws {
    var isOther = roles.map { $0 == .training }
    for row in window { isOther[row] = false }
    var divided = roles
    var copyCount = 0
    _ = try overlap(of: heldOut, in: data, with: isOther.indices.lazy.filter { [isOther] in isOther[$0] }) {
      row in
      copyCount += 1
      divided[row] = .withheld
    }
    guard 4 * (heldOut.count + copyCount) <= 3 * total else {
      let wording: Message =
        "most examples are near-copies of the held-out ones, so they stand on both sides of the split, and a score holds only for more of the same"
      return warnings.append(DataWarning(kind: "near_copies_parted", wording: wording))
    }
    roles = divided
  }

  /// What some examples share with the training data.
  func overlap(of probes: [Int], in other: SpooledCorpus) throws -> Overlap {
    try overlap(of: probes, in: other, with: roles.indices.lazy.filter { roles[$0] != .test }) { _ in }
  }

  /// - Parameter found: Is told of each of `rows` that is like one of the probes.
  private func overlap(
    of probes: [Int], in other: SpooledCorpus, with rows: some Sequence<Int>, found: (Int) -> Void
  )
    throws -> Overlap
  {
    try other.withTextsOnDisk(probes) { probes in
      var whole = Overlap(merging: [])
      try forEachPart(of: rows, size: max(windowSize - probes.count, windowSize / 2)) { rows in
        try monitor.report("Looking for near-copies", rows[0], of: data.count)
        let part = try data.withTextsOnDisk(rows) { Overlap(training: $0, heldOut: probes) }
        for position in part.trainingRows { found(rows[position]) }
        whole = Overlap(merging: [part, whole])
      }
      return whole
    }
  }

  /// `count` of the eligible rows, each as likely as another, in order (Knuth's selection sampling).
  static func sample(_ count: Int, where isEligible: [Bool], seed: UInt64) -> [Int] {
    var generator = SeededGenerator(seed: seed, stream: 1)
    var left = isEligible.count { $0 }
    var chosen: [Int] = []
    for row in isEligible.indices where isEligible[row] {
      if generator.integer(below: left) < count - chosen.count { chosen.append(row) }
      left -= 1
    }
    return chosen
  }
}

private func forEachPart(of rows: some Sequence<Int>, size: Int, _ body: ([Int]) throws -> Void) rethrows {
  var part: [Int] = []
  for row in rows {
    part.append(row)
    guard part.count == size else { continue }
    try body(part)
    part = []
    releaseFreedMemory()
  }
  if !part.isEmpty { try body(part) }
  releaseFreedMemory()
}
