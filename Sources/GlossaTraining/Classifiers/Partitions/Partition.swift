import Glossa
import GlossaCorpora
import GlossaEvaluation

/// One partition's steps before the rounds of training: its survey, its terms, and its rows as counts.
struct Partition {
  let plan: PartitionPlan
  let index: Int

  func survey(_ rows: PartitionRows) throws -> PartitionPlan.Survey {
    let all = try rows.allExamples()
    let examples = all.filter(\.isComplete)
    var survey = PartitionPlan.Survey(sampled: index)
    survey.census.add(examples)
    survey.missingTextCount = all.count { !$0.hasText }
    survey.missingLabelCount = all.count - examples.count - survey.missingTextCount
    var fingerprint = DataFingerprint()
    fingerprint.add(Corpus(examples))
    survey.fingerprint = fingerprint.text
    guard !examples.isEmpty else { return survey }
    let sample = examples.leadingTexts
    // The partitions are about the same size.
    let share = Double(sample.count) / Double(examples.count * plan.partitionCount)
    let terms = try plan.trainer.usualRecipe(sample: sample, share: share).recipe.terms
    survey.terms = terms.settings
    survey.minimumCount = terms.minimumCount
    return survey
  }

  /// - Returns: The blocks that the partition keeps, and what it adds to the `CorpusStatistics`.
  func encode(_ rows: PartitionRows, over vocabulary: Vocabulary) throws -> (
    blocks: ModelComponent, sums: ModelComponent
  ) {
    let examples = try rows.examples()
    let splitter = Splitter(examples, seed: plan.settings.seed)
    let fraction = Double(plan.census.heldOutCount) / Double(plan.census.exampleCount)
    let heldOut = splitter.split(heldOutFraction: fraction).heldOut
    func block(of examples: [LabeledText], isWithheld: (Int) -> Bool) -> CountBlock {
      CountBlock(
        texts: examples.map(\.text), targets: plan.census.targets(of: examples), isWithheld: isWithheld,
        vocabulary: vocabulary, rules: plan.rules)
    }
    let all = block(of: examples, isWithheld: Set(heldOut).contains)
    let scored = block(of: heldOut.map { examples[$0] }) { _ in true }
    var sums = try CorpusStatistics.share(of: all, featureCount: vocabulary.count, plan: plan)
    let answers = HeldOutAnswers(
      targets: scored.targets, groups: heldOut.map { splitter.kinship.numbers[$0] })
    sums.children[HeldOutAnswers.name(partition: index)] = ModelComponent(
      kind: HeldOutAnswers.kind, settings: answers)
    if index == plan.survey.sampled {
      sums.children["reference"] = ReferenceSummary(texts: examples.leadingTexts, answers: nil).component
    }
    return (
      ModelComponent(kind: "blocks", children: ["all": all.component, "held_out": scored.component]), sums
    )
  }
}

/// What the driver knows of one partition's held-out examples, which is nothing of their texts.
struct HeldOutAnswers: Codable {
  static let kind = "held_out_answers"

  let targets: [[Int]]
  let groups: [Int]

  static func name(partition: Int) -> String { "answers \(partition)" }
}

extension PartitionPlan {
  /// Takes in the partitions' surveys, in order.
  mutating func adopt(_ surveys: [Survey]) throws {
    // Of equals, `max` takes the first.
    survey = surveys.max { $0.census.exampleCount < $1.census.exampleCount } ?? survey
    survey.census = surveys.reduce(into: LabelCensus()) { $0.add($1.census) }
    survey.missingTextCount = surveys.reduce(0) { $0 + $1.missingTextCount }
    survey.missingLabelCount = surveys.reduce(0) { $0 + $1.missingLabelCount }
    survey.fingerprint = surveys.reduce(into: ContentHasher()) { $0.combine($1.fingerprint) }.fingerprint
    if census.exampleCount == 0, survey.missingTextCount + survey.missingLabelCount > 0 {
      throw GlossaError(
        """
        no row has both a text and a label: \(survey.missingTextCount.grouped) lack a text, and \
        \(survey.missingLabelCount.grouped) a label
        """, remedy: "Check which columns were named.", file: Self.dataName)
    }
    try census.checkTrainable(name: Self.dataName, labelColumn: nil)
    _ = try problem(SparseMatrix(rows: [], columnCount: 0, owners: []), targets: [])
  }

  static let dataName = "the data frame"

  /// The most terms to keep, so that a round's weights stay under about 400 MB even where none is zero.
  var featureLimit: Int {
    min(settings.features.vocabularySize ?? .max, 10_000_000, 50_000_000 / census.columnCount)
  }

  /// Adds up counts of terms, in about two gigabytes.
  static func merged(_ parts: some Sequence<ModelComponent>) throws -> CountedTerms {
    var table = TermTable(byteLimit: 2_000_000_000)
    for part in parts { table.add(try CountedTerms(component: part)) }
    return table.takeTerms()
  }
}
