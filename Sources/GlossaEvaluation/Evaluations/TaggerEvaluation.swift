import Glossa
import GlossaCorpora

/// How well a tagger's tags, or a lemmatizer's lemmas, agree with the true ones.
///
/// ```swift
/// var evaluation = TaggerEvaluation(scheme: TagScheme(.iob2))
/// let sentence = TaggedSentence(tokens: ["New", "York", "won"], tags: ["B-LOC", "I-LOC", "O"])
/// try evaluation.add(sentence, predicted: ["B-LOC", "O", "O"])
/// try evaluation.value(of: .spanF1)  // 0, though two tags of three are right
/// ```
///
/// Spans are scored as `conlleval` and seqeval's default mode score them.
public struct TaggerEvaluation: Evaluation, UncertainEvaluation, PartEvaluation {
  private let scheme: TagScheme
  private let knownTags: [String]?
  private var subject: Scorecard.Subject

  private var tagConfusion = ConfusionMatrix()
  private var spanConfusion = ConfusionMatrix()
  private var rightTags = Ratio()
  private var rightUnseenTags = Ratio()
  private var rightSentences = Ratio()
  private var wordsTaggedAsThemselves = Ratio()
  private var rightCaselessLemmas = Ratio()
  private var spans = MicroAverage()
  private var calibration = Calibration()
  private var examples = ExampleSample()
  private var seenSpans = MicroAverage()
  private var unseenSpans = MicroAverage()
  /// What each sentence adds to F1 over its tags.
  private var tagScores = Ratio()
  var uncertainty = Uncertainty()
  var heldOutAnswers = HeldOutAnswers()

  /// Creates an evaluation of no sentences.
  ///
  /// - Parameters:
  ///   - scheme: How both the true and the predicted tags mark spans.
  ///   - labels: The tags that the tagger can give, so that others in the data can be named.
  public init(scheme: TagScheme, labels: [String]? = nil) {
    self.scheme = scheme
    knownTags = labels
    subject = scheme.marksSpans ? .span : .tag
  }

  /// An evaluation of no sentences, whose tags are lemmas.
  package static var ofLemmas: TaggerEvaluation {
    var evaluation = TaggerEvaluation(scheme: TagScheme(.plain))
    evaluation.subject = .lemma
    return evaluation
  }

  /// How many sentences were judged.
  public var exampleCount: Int { rightSentences.whole }

  /// The share of tokens whose tag is right.
  public var accuracy: Double { rightTags.value }

  /// Counts a sentence, given its predicted tags.
  ///
  /// - Parameters:
  ///   - sentence: The tokens and their true tags.
  ///   - location: Where the sentence was read.
  ///   - predicted: One tag a token.
  ///   - knows: Whether a word was seen in training.
  /// - Returns: The sentence with both sets of tags.
  /// - Throws: An error if the tokens, the true tags and the predicted tags differ in number.
  @discardableResult
  public mutating func add(
    _ sentence: TaggedSentence, at location: RowLocation? = nil, predicted: [String],
    knows: (String) -> Bool = { _ in true }
  ) throws -> JudgedExample {
    try add(sentence, at: location, predicted: predicted, probabilities: [], knows: knows)
  }

  /// The same, with a probability for each predicted span, or for each tag where there are no spans.
  @discardableResult
  package mutating func add(
    _ sentence: TaggedSentence, at location: RowLocation? = nil, predicted: [String], probabilities: [Double],
    knows: (String) -> Bool
  ) throws -> JudgedExample {
    let (tokens, actual) = (sentence.tokens, sentence.tags)
    guard actual.count == tokens.count, predicted.count == tokens.count else {
      throw GlossaError(
        "the sentence \(tokens.joined(separator: " ").quoted()) has \(tokens.count.counted("token")), "
          + "\(actual.count.counted("true tag")) and \(predicted.count.counted("predicted tag"))",
        remedy: "Give one tag a token.", file: location?.file, line: location?.line)
    }
    countTags(of: tokens, actual: actual, predicted: predicted, knows: knows)
    let mistake = calibrate(probabilities, actual: actual, predicted: predicted)
    let judged = JudgedExample(
      content: .tokens(tokens, scheme), id: sentence.id, location: location, actual: actual,
      predicted: predicted, probability: mistake)
    let cells = subject == .lemma ? [] : judged.cells
    if subject == .span {
      for cell in cells { spanConfusion.add(cell) }
      spans += MicroAverage(cells)
    }
    examples.add(judged, in: cells)
    return judged
  }

  /// Counts a judged sentence's spans apart, by whether the training data has a span of the same words.
  mutating func countSpans(of judged: JudgedExample, in known: KnownSpans) {
    guard case .tokens(let tokens, _) = judged.content, subject == .span else { return }
    let truth = scheme.spans(in: judged.actual)
    let answer = scheme.spans(in: judged.predicted)
    func counts(seen: Bool) -> MicroAverage {
      let isCounted = { (span: TagSpan) in known.contains(tokens[span.tokens]) == seen }
      return MicroAverage(
        ConfusionMatrix.Cell.pairing(spans: truth.filter(isCounted), with: answer.filter(isCounted)))
    }
    seenSpans += counts(seen: true)
    unseenSpans += counts(seen: false)
  }

  /// Adds the sentences that `other` judged.
  public mutating func add(_ other: TaggerEvaluation) {
    tagConfusion.add(other.tagConfusion)
    spanConfusion.add(other.spanConfusion)
    rightTags += other.rightTags
    rightUnseenTags += other.rightUnseenTags
    rightSentences += other.rightSentences
    wordsTaggedAsThemselves += other.wordsTaggedAsThemselves
    rightCaselessLemmas += other.rightCaselessLemmas
    spans += other.spans
    calibration.add(other.calibration)
    examples.add(other.examples)
    seenSpans += other.seenSpans
    unseenSpans += other.unseenSpans
    tagScores += other.tagScores
    uncertainty.add(other.uncertainty)
    heldOutAnswers.add(other.heldOutAnswers)
  }

  /// All the figures, worked out from the counts on each access.
  public var scorecard: Scorecard {
    let accuracy = Scorecard.Figure(.accuracy, rightTags.estimate)
    let spanF1 = Scorecard.Figure(.spanF1, spans.f1.estimate)
    var figures = [accuracy, .init(.errorRate, accuracy.estimate.complement)]
    // A sentence's tokens are not independent, as the interval of macro F1 would suppose.
    figures += tagConfusion.averages.map { .init($0.metric, Estimate($0.estimate.value)) }
    if subject == .span {
      figures += [
        .init(.spanPrecision, spans.precision.estimate), .init(.spanRecall, spans.recall.estimate), spanF1,
      ]
    }
    if seenSpans.recall.whole > 0 {
      figures += [
        .init(.seenSpanF1, seenSpans.f1.estimate), .init(.seenSpanRecall, seenSpans.recall.estimate),
      ]
    }
    if unseenSpans.recall.whole > 0 {
      figures += [
        .init(.unseenSpanF1, unseenSpans.f1.estimate), .init(.unseenSpanRecall, unseenSpans.recall.estimate),
      ]
    }
    if subject == .lemma { figures.append(.init(.caselessAccuracy, rightCaselessLemmas.estimate)) }
    figures.append(.init(.sentenceAccuracy, rightSentences.estimate))
    if rightUnseenTags.whole > 0 { figures.append(.init(.unseenWordAccuracy, rightUnseenTags.estimate)) }
    let confusion = subject == .span ? spanConfusion : tagConfusion
    let known = knownTags.map { tags in
      subject == .span ? tags.compactMap { scheme.meaning(of: $0)?.label } : tags
    }
    let spanCounts = (seen: seenSpans.recall.whole, unseen: unseenSpans.recall.whole)
    let scorecard = Scorecard(
      subject: subject, exampleCount: exampleCount, headline: subject == .span ? spanF1 : accuracy,
      figures: figures + calibration.figures, confusion: confusion, calibration: calibration,
      unknownLabels: confusion.labels(outside: known.map(Set.init)), examples: examples,
      baseline: subject == .lemma
        ? .init(label: nil, accuracy: wordsTaggedAsThemselves.value) : tagConfusion.majorityBaseline,
      tokens: .init(
        scheme: scheme, count: rightTags.whole, unseenCount: rightUnseenTags.whole, confusion: tagConfusion,
        spanCounts: spanCounts == (0, 0) ? nil : spanCounts))
    return uncertainty.applied(to: scorecard, scores: subject == .span ? spans.f1 : tagScores)
  }

  private mutating func countTags(
    of tokens: [String], actual: [String], predicted: [String], knows: (String) -> Bool
  ) {
    let wrong = tokens.indices.filter { actual[$0] != predicted[$0] }
    let unseen = tokens.indices.filter { !knows(tokens[$0]) }
    for (truth, answer) in zip(actual, predicted) {
      tagConfusion.add(.init(actual: truth, predicted: answer))
    }
    rightTags += Ratio(tokens.count - wrong.count, of: tokens.count)
    tagScores += Ratio(2 * (tokens.count - wrong.count), of: 2 * tokens.count)
    rightUnseenTags += Ratio(unseen.count { actual[$0] == predicted[$0] }, of: unseen.count)
    rightSentences += Ratio(wrong.isEmpty)
    if subject == .lemma {
      let stillWrong = wrong.count { actual[$0].lowercased() != predicted[$0].lowercased() }
      rightCaselessLemmas += Ratio(tokens.count - stillWrong, of: tokens.count)
      wordsTaggedAsThemselves += Ratio(zip(tokens, actual).count(where: ==), of: tokens.count)
    }
  }

  /// Counts each answer at its probability, and returns the highest probability of a wrong one.
  private mutating func calibrate(_ probabilities: [Double], actual: [String], predicted: [String]) -> Double?
  {
    guard !probabilities.isEmpty else { return nil }
    let verdicts =
      subject == .span
      ? scheme.spans(in: predicted).map(Set(scheme.spans(in: actual)).contains)
      : zip(actual, predicted).map(==)
    let answers = zip(probabilities, verdicts)
    for (probability, isRight) in answers { calibration.add(probability: probability, isCorrect: isRight) }
    return answers.filter { !$1 }.map(\.0).max()
  }
}
