/// How far the examples of one group are right or wrong together, which makes them worth fewer examples.
///
/// The design effect (Kish, 1965) is the variance of a rate where groups are the independent draws, over its
/// variance where examples are. Only groups of several examples make the two differ.
struct Clustering: Sendable {
  private(set) var exampleCount = 0
  private(set) var groupCount = 0
  /// The scores of the examples that have company, one by one and group by group.
  private var members = Ratio()
  private var groups = Ratio()
  /// The sum of the squares of the groups' sizes.
  private var squaredSizes = 0.0

  init() {}

  /// - Parameters:
  ///   - numbers: The group of each example.
  ///   - score: What an example adds to the rate.
  init(numbers: [Int], score: (Int) -> Ratio) {
    var sizes: [Int: Int] = [:]
    for number in numbers { sizes[number, default: 0] += 1 }
    var sums: [Int: Ratio] = [:]
    for (position, number) in numbers.enumerated() where sizes[number] != 1 {
      let score = score(position)
      members += score
      sums[number, default: Ratio()] += score
    }
    for sum in sums.values { groups += Ratio(sum.part, of: sum.whole) }
    exampleCount = numbers.count
    groupCount = sizes.count
    squaredSizes = sizes.values.reduce(0) { $0 + Double($1) * Double($1) }
  }

  /// The design effect, which is at least 1.
  ///
  /// - Parameters:
  ///   - scores: The scores of all the examples, of which those that were grouped may be a sample.
  ///   - count: How many those are.
  ///   - rate: The rate around which they vary.
  func designEffect(on scores: Ratio, count: Int, around rate: Double) -> Double {
    guard groupCount < exampleCount else { return 1 }
    let independent = scores.squaredResiduals(around: rate) * exampleCount.share(of: max(count, exampleCount))
    // With no mistakes, or too few groups, to show how members go together, they are taken to go wholly so.
    guard independent > 1e-9, groupCount >= 10 else { return squaredSizes / Double(exampleCount) }
    let excess = groups.squaredResiduals(around: rate) - members.squaredResiduals(around: rate)
    // The variance of Student's t makes up for a variance that few groups had to show.
    return 1 + max(0, excess / independent) * groupCount.share(of: groupCount - 2)
  }

  /// Adds examples that share no group with these.
  static func += (sum: inout Clustering, other: Clustering) {
    sum.exampleCount += other.exampleCount
    sum.groupCount += other.groupCount
    sum.members += other.members
    sum.groups += other.groups
    sum.squaredSizes += other.squaredSizes
  }
}
