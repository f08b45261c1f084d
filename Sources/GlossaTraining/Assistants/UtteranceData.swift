import Glossa
import GlossaCorpora
import GlossaEvaluation

/// An assistant's utterances, checked, with the one plan by which both its parts hold some out.
struct UtteranceData {
  let training: Corpus<Utterance>
  let validation: Corpus<Utterance>?
  let scheme: TagScheme
  let plan: HoldOutPlan
  let warnings: [DataWarning]
  /// The training utterances, then any that were given for validation.
  private let all: Corpus<Utterance>

  /// - Parameter isSlow: Whether the model is too slow to train on more than one split.
  init(training given: Corpus<Utterance>, validation: Corpus<Utterance>?, isSlow: Bool, seed: UInt64) throws {
    let data = SeparatedData(training: given, validation: validation)
    training = data.training
    self.validation = data.validation
    all = data.validation.map { data.training + $0 } ?? data.training
    for (utterance, place) in zip(all, all.locations)
    where !(1...TextCuts.longestSentence).contains(utterance.sentence.tokens.count) {
      throw GlossaError(
        "an utterance has \(utterance.sentence.tokens.count.counted("token"))",
        remedy: "Give each from 1 to \(TextCuts.longestSentence.grouped).", file: place.file, line: place.line
      )
    }
    let tags = training.map(\.sentence.tags)
    scheme = TagScheme(detectingIn: tags)
    guard scheme.marksSpans || tags.isEmpty else {
      throw GlossaError(
        "its tags mark no spans, as \(Set(tags.joined()).sorted().listed(limit: 4)) do not",
        remedy: "Tag slots as B-city and I-city, and other words as O; or check \(setting: "tagColumn").",
        file: given.name)
    }
    let intents = all.intents
    let isTiny = training.count < max(20, 2 * training.intents.labelCounts.count)
    var plan = HoldOutPlan(
      intents, trainingCount: training.count, design: isTiny ? .nothing : .folds(5, heldOutCount: 2000),
      seed: seed)
    if isSlow { plan.keepFirstSplit() }
    plan.keepsAnswers = true
    self.plan = plan
    warnings = data.warnings
  }

  /// The slots that each intent has among some rows.
  func slotsByIntent(in rows: [Int]) -> [String: Set<String>] {
    var slots: [String: Set<String>] = [:]
    for row in rows {
      let names = scheme.spans(in: all[row].sentence.tags).map(\.label)
      for intent in all[row].intents { slots[intent, default: []].formUnion(names) }
    }
    return slots
  }

  /// For each held-out row, the slots that its predicted intent has in the rest of its split.
  func allowedSlots(given intents: ClassifierEvaluation?) -> [Int: Set<String>] {
    var answers = (intents?.keptAnswers ?? [])[...]
    var allowed: [Int: Set<String>] = [:]
    for split in plan.splits {
      let slots = slotsByIntent(in: split.training)
      for row in split.heldOut {
        allowed[row] = answers.popFirst()?.predicted.reduce([]) { $0.union(slots[$1] ?? []) }
      }
    }
    return allowed
  }

  /// What the two parts' estimates come to together. With no tagger, every held-out word is outside all slots.
  func estimate(intents: ClassifierEvaluation, slots: TaggerEvaluation?) throws -> AssistantEvaluation {
    var slotAnswers = slots?.keptAnswers ?? []
    var untagged = TaggerEvaluation(scheme: scheme)
    for row in plan.heldOutRows where slots == nil {
      let sentence = all[row].sentence
      slotAnswers.append(
        try untagged.add(
          sentence, at: all.locations[row], predicted: sentence.tokens.map { _ in scheme.outsideTag }))
    }
    var estimate = AssistantEvaluation(intents: intents, slots: slots ?? untagged)
    let answers = estimate.pair(intents: intents.keptAnswers, slots: slotAnswers)
    for part in plan.parts.indices {
      plan.widenIntervals(of: &estimate, part: part, answers: plan.parts[part].map { answers[$0] })
    }
    return estimate
  }
}
