/// Decides which row each person sees next: every fourth at random, and the rest as the model chose them.
///
/// The random rows are taken in one fixed order, that of their texts' hashes. Whatever start of that order is done
/// is a random sample of the pool, even where the model chose some of its rows first, and a session that resumes
/// finds the same sample with nothing stored.
struct LabelingQueue {
  /// A row that someone is looking at.
  struct Lease {
    let row: Int
    let isRandom: Bool
    var renewal = ContinuousClock.now
  }

  /// One row in so many is drawn at random.
  static let randomPeriod = 4
  /// A browser lets a hidden tab speak up once a minute.
  private static let leaseTime = Duration.seconds(150)

  /// The rows that the model wants labelled, first ones first.
  var chosen: [Int] = []

  private let randomOrder: [Int]
  private var leases: [String: Lease] = [:]
  private var turn = 0

  init(texts: [String]) {
    let hashes = texts.map { text in
      var hasher = ContentHasher()
      hasher.combine(text)
      return hasher.value
    }
    randomOrder = texts.indices.sorted { hashes[$0] < hashes[$1] }
  }

  var leasedRows: [Int] { leases.values.map(\.row) }

  /// The rows that count as drawn at random.
  func sample(isDone: (Int) -> Bool) -> [Int] { Array(randomOrder.prefix(while: isDone)) }

  /// The next rows that will be drawn at random.
  func nextRandomRows(_ count: Int, isDone: (Int) -> Bool) -> [Int] {
    let leased = Set(leasedRows)
    var rows: [Int] = []
    for row in randomOrder where !isDone(row) && !leased.contains(row) {
      rows.append(row)
      if rows.count == count { break }
    }
    return rows
  }

  /// The row that `client` has until it is done, or else one that nobody has. Nil if all are done.
  mutating func lease(for client: String, isDone: (Int) -> Bool) -> Lease? {
    let now = ContinuousClock.now
    leases[client]?.renewal = now
    leases = leases.filter { !isDone($1.row) && now - $1.renewal < Self.leaseTime }
    if let lease = leases[client] { return lease }

    let leased = Set(leasedRows)
    chosen.removeAll { isDone($0) || leased.contains($0) }
    turn += 1
    if turn % Self.randomPeriod != 0, !chosen.isEmpty {
      leases[client] = Lease(row: chosen.removeFirst(), isRandom: false)
    } else {
      // The last rows are shared, since whoever has them may have gone.
      let random = nextRandomRows(1, isDone: isDone).first.map { Lease(row: $0, isRandom: true) }
      leases[client] = random ?? leases.values.first
    }
    return leases[client]
  }

  /// Shows `row` to `client` again, and what they were looking at after it.
  mutating func reopen(_ row: Int, for client: String, isDone: (Int) -> Bool) {
    if let current = leases[client], !current.isRandom { chosen.insert(current.row, at: 0) }
    let place: Int = randomOrder.firstIndex(of: row) ?? 0
    leases[client] = Lease(row: row, isRandom: randomOrder.prefix(place).allSatisfy(isDone))
    turn = 0
  }
}
