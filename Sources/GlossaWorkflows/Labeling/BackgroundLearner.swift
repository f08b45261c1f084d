import Dispatch

/// Does a session's slow work on another thread: it embeds the texts, retrains, chooses rows and estimates.
///
/// It works from a copy of the session's state, and takes the lock only to copy it and to hand in results.
final class BackgroundLearner: @unchecked Sendable {
  /// How many rows are chosen at a time, and how few may be left before more are.
  private static let batchSize = 12
  private static let lowWater = 6
  /// How many random rows have their suggestions ready.
  private static let randomLookahead = 8

  private let state: Locked<SessionState>
  private let pool: TextPool
  private let context: SharedContext
  private let monitor = ProgressMonitor()
  /// One core is left to the page and the browser.
  private let threadCount = max(1, Parallel.threadCount - 1)
  private let worker = DispatchQueue(label: "glossa.labeling", qos: .utility)
  private let pending = DispatchGroup()
  private let isScheduled = Locked(false)

  // Only the worker touches these.
  private var learnedRevision: Int?
  private var learnedEmbeddedCount = 0
  private var lastMaterial: LearningMaterial?
  private var estimatedAnswers: [AnsweredRow] = []

  init(state: Locked<SessionState>, pool: TextPool, context: SharedContext) {
    self.state = state
    self.pool = pool
    self.context = context
  }

  /// Has the worker look at the state again. Many calls while it is busy make one round.
  func wake() {
    let isNeeded = isScheduled.withLock { isScheduled in
      defer { isScheduled = true }
      return !isScheduled
    }
    guard isNeeded else { return }
    worker.async(group: pending) { [self] in
      isScheduled.withLock { $0 = false }
      withThreadLimit(threadCount, runRound)
    }
  }

  func wait() { pending.wait() }

  func cancel() { monitor.cancel() }

  private func runRound() {
    do {
      try monitor.checkCancellation()
      try embedForAWhile()
      let snapshot = state.withLock { $0 }
      let wantsRows =
        snapshot.queue.chosen.count <= Self.lowWater && pool.embeddedCount > learnedEmbeddedCount
      if snapshot.store.revision != learnedRevision || wantsRows {
        learnedRevision = snapshot.store.revision
        learnedEmbeddedCount = pool.embeddedCount
        try learn(from: snapshot)
        state.withLock { $0.problem = nil }
      }
      if !pool.isComplete { wake() }
    } catch is CancellationError {
    } catch {
      let problem = "The model cannot learn, but answers are still stored: \(error)"
      let isNews = state.withLock { state in
        defer { state.problem = problem }
        return state.problem != problem
      }
      if isNews { context.warn("training", Message(text: problem)) }
    }
  }

  /// Embeds for half a second or a little more, so that new answers do not wait for the whole pool.
  private func embedForAWhile() throws {
    guard !pool.isComplete else { return }
    let meanLength = pool.texts.prefix(100).reduce(0) { $0 + $1.utf8.count } / min(100, pool.count)
    let deadline = ContinuousClock.now + .milliseconds(500)
    while !pool.isComplete, ContinuousClock.now < deadline {
      try monitor.checkCancellation()
      try pool.embedMore(1 + 16_000 / (1 + meanLength), monitor: monitor)
    }
    let share = Double(pool.embeddedCount) / Double(pool.count)
    state.withLock { $0.embeddedShare = share }
  }

  /// The labels' names are embedded again only when they have changed.
  private func material(for snapshot: SessionState) throws -> LearningMaterial {
    let labels = snapshot.store.labels.map(\.name)
    if let lastMaterial, lastMaterial.labels == labels { return lastMaterial }
    var names: MatrixView?
    if snapshot.store.kind == .labeledText, labels.count >= 2 {
      names = try LabelName.vectors(of: labels.map { LabelName($0) }, by: pool.encoder, monitor: monitor)
    }
    let material = LearningMaterial(
      texts: snapshot.texts, pool: pool, labels: labels, names: names, monitor: monitor)
    lastMaterial = material
    return material
  }

  private func learn(from snapshot: SessionState) throws {
    let type: any Suggester.Type =
      snapshot.store.kind == .taggedSentence ? SpanSuggester.self : LabelSuggester.self
    let material = try material(for: snapshot)
    let answers = snapshot.answers
    let model = try type.init(answers: answers, material: material)

    let queue = snapshot.queue
    var fresh: [Int] = []
    if queue.chosen.count <= Self.lowWater {
      var selector = RowSelector(pool: pool)
      selector.labeled = Dictionary(
        uniqueKeysWithValues: zip(answers.map(\.row), material.labelNumbers(of: answers)))
      selector.excluded = Set(queue.chosen + queue.leasedRows)
      selector.excluded.formUnion(
        snapshot.texts.indices.filter { snapshot.store.isSkipped(snapshot.texts[$0]) })
      fresh = try model.choose(Self.batchSize, with: selector)
    }
    // The person has gone on meanwhile.
    let upcoming = state.withLock { state in
      let random = state.queue.nextRandomRows(Self.randomLookahead, isDone: state.isDone)
      return state.queue.leasedRows + state.queue.chosen + random
    }
    let rows = upcoming + fresh
    let suggestions = Dictionary(zip(rows, try model.suggestions(for: rows))) { first, _ in first }
    state.withLock { state in
      state.suggestions = suggestions
      state.queue.chosen += fresh
    }

    try updateEstimate(of: type, from: snapshot, material: material)
  }

  /// An estimate takes ten fits, so it waits for a twentieth more answers, unless some were taken back.
  private func updateEstimate(
    of type: any Suggester.Type, from snapshot: SessionState, material: LearningMaterial
  ) throws {
    let answers = snapshot.answers
    let isGrowing = answers.starts(with: estimatedAnswers)
    guard !isGrowing || 20 * (answers.count - estimatedAnswers.count) >= max(1, estimatedAnswers.count) else {
      return
    }
    let sample = Set(snapshot.queue.sample(isDone: snapshot.isDone))
    let estimate = try LabelingEstimate(of: type, answers: answers, sample: sample, material: material)
    estimatedAnswers = estimate == nil ? [] : answers
    state.withLock { $0.estimate = estimate }
  }
}
