import Glossa
import GlossaEvaluation

/// Adds the scores of an encoder's tuned top layers to those of a transfer tagger's CRF, if that helps.
///
/// The two learn apart, since features that fit the training words perfectly would leave the layers nothing to
/// learn. The session's plan has one split at most.
struct TaggerFineTuner {
  struct Result {
    var file: ModelFile
    var estimate: TaggerEvaluation?
    var choice: FineTuningChoice?
    var notes: [Message] = []
    var warnings: [Message] = []
  }

  /// A checkpoint, and how much its scores count where the CRF's calibrated scores count 1.
  private struct Mixture {
    let checkpoint: Int
    let weight: Double
  }

  private static let weights = [0.25, 0.5, 1, 2]

  let session: TaggerSession
  private let encoder: TunableEncoder
  private let recipe: TaggerRecipe
  private let frozen: TaggerSession.Fit

  /// Trains the frozen tagger.
  init(_ session: TaggerSession, encoder: TunableEncoder) throws {
    self.session = session
    self.encoder = encoder
    recipe = session.trainer.startingRecipe(for: session.scheme)
    frozen = try session.learn(recipe, on: session.data.parts, stage: "Training")
  }

  func result(of tuning: FineTuningRecipe, memory: MemoryBudget, time: TimeBudget) throws -> Result {
    let parts = session.data.parts
    let packers = session.packers(of: frozen, on: parts)
    let budget = try featureBudget(of: packers[parts.count - 1])
    let plain = try session.models(of: packers, within: budget)
    var result = Result(file: plain.file)
    guard session.data.hasHeldOutData else {
      result.warnings = [FineTuningSession.tooFewExamples]
      return result
    }
    var tuner = FineTuningSession(
      session.fineTuningProblem(for: encoder, recipe: recipe), recipe: tuning,
      trainingSources: parts[0].training, memory: memory, time: time, seed: session.trainer.seed,
      monitor: session.monitor)
    let heldOutShare = Double(parts[0].heldOut.count) / Double(session.data.corpus.count)
    let checkpoints = try tuner.checkpoints(reserving: 3 * heldOutShare * time.elapsed)
    let vectors = try checkpoints.map { try heldOutVectors(by: $0.weights) }

    let mixtures = checkpoints.indices.reversed().flatMap { index in
      Self.weights.map { Mixture(checkpoint: index, weight: $0) }
    }
    let search = Search<Mixture?>(
      plan: session.data.plan, tuning: Tuning(trials: .max), shortlist: [nil], others: mixtures)
    let choice = try search.run { mixtures, _ in
      try mixtures.map { mixture in
        guard let mixture else { return TaggerTrial(parts: plain.evaluations) }
        try session.monitor.checkCancellation()
        let packer = adding(
          checkpoints[mixture.checkpoint].weights, times: Float(mixture.weight), to: packers[0])
        let models = try session.models(of: [packer], within: budget, vectors: vectors[mixture.checkpoint])
        return TaggerTrial(parts: models.evaluations)
      }
    }
    if let mixture = choice.recipe {
      let checkpoint = checkpoints[mixture.checkpoint]
      let factor = Float(mixture.weight) * frozen.temperature
      let temperature = temperature(
        adding: checkpoint.weights, times: factor, over: vectors[mixture.checkpoint])
      let packer = TaggerPacker(
        frozen.learners[parts.count - 1], part: parts[parts.count - 1], temperature: temperature,
        session: session, record: frozen.record)
      // Under a limit, the same features must be kept at the new temperature.
      let kept = session.fitted == nil ? budget : budget.scaled(by: frozen.temperature / temperature)
      result.file = adding(try tuner.completed(checkpoint), times: factor / temperature, to: packer)
        .file(within: kept)
      result.estimate = choice.estimate
      result.choice = tuner.choice(of: checkpoint, weight: mixture.weight)
    } else {
      result.estimate = TaggerEvaluation(merging: plain.evaluations)
      if !checkpoints.isEmpty { result.notes = [FineTuningSession.noGain] }
      result.warnings = session.fitted?.untunedWarnings ?? []
    }
    result.warnings += tuner.warnings
    return result
  }

  /// The features that leave room for the tuned layers and for their head, which doubles the vectors' weights.
  private func featureBudget(of packer: TaggerPacker) throws -> ScorerPacker.Budget {
    guard let size = session.trainer.maximumSize, let fitted = session.fitted else { return .init() }
    let head = fitted.tunable == nil ? 0 : packer.context?.weights.bytes.count ?? 0
    let limit = size - fitted.tunedByteCount - head
    let fits = packer.file(within: .init()).byteCount + ScorerPacker.roomForMetadata <= limit
    return fits ? .init() : try packer.budget(forSize: limit)
  }

  /// The vectors that a tagger with these tuned layers reads, for each held-out word.
  private func heldOutVectors(by tuned: TunedWeights) throws -> StoredArray<Float> {
    let sentences = session.data.parts[0].heldOut.map { session.data.corpus[$0].tokens }
    return try reader(with: tuned).vectors(for: sentences) { _, _ in try session.monitor.checkCancellation() }
  }

  /// For each layer that it reads, a word has its frozen vector and then its tuned one.
  private func reader(with tuned: TunedWeights) -> ContextReader {
    ContextReader(
      encoder: encoder.adding(branch: tuned.layers), layers: TokenVectors.layers(of: encoder.frozen))
  }

  /// The packer of a tagger that also gives the tuned head's scores, times `factor`.
  private func adding(_ tuned: TunedWeights, times factor: Float, to packer: TaggerPacker) -> TaggerPacker {
    guard let context = packer.context else { return packer }
    let reader = reader(with: tuned)
    let width = encoder.network.width
    let plain = MatrixView(reading: context.weights, columnCount: session.problem.stride)
    let weights = MatrixView(rowCount: reader.width + 1, columnCount: plain.columnCount)
    // The last row is the bias.
    for row in 0..<plain.rowCount { weights[row / width * 2 * width + row % width].assign(plain[row]) }
    let head = weights.rows(reader.width - width..<weights.rowCount).columns(0..<tuned.head.outputCount)
    for row in 0..<width {
      tuned.head.weights.addRow(row, to: head[row])
      head[row].scale(by: factor)
    }
    head[width].add(tuned.head.bias.vector, times: factor)
    var packer = packer
    packer.context = ContextScorer(reader: reader, weights: weights.stored)
    return packer
  }

  /// The temperature that calibrates the CRF's own scores plus the tuned ones times `factor`.
  private func temperature(adding tuned: TunedWeights, times factor: Float, over vectors: StoredArray<Float>)
    -> Float
  {
    let width = reader(with: tuned).width
    let scores = tuned.scores(
      of: MatrixView(reading: vectors, columnCount: width).columns(width - tuned.head.inputCount..<width))
    scores.elements.scale(by: factor)
    let part = session.data.parts[0]
    let sum = RaisedScores(of: frozen.learners[0], by: scores, on: part.heldOut)
    return fittedTemperature(of: [sum], on: [part])
  }
}

/// A tagger's scores for some sentences, with others added to them.
private struct RaisedScores: SequenceScorer {
  private let base: any SequenceScorer
  private var additions: [Int: MatrixView] = [:]

  /// - Parameter scores: A row for each token of `sentences`.
  init(of base: any SequenceScorer, by scores: MatrixView, on sentences: [Int]) {
    self.base = base
    let starts = offsets(ofLengths: sentences.map { base.problem.features.tokens(of: $0).count })
    for (index, sentence) in sentences.enumerated() {
      additions[sentence] = scores.rows(starts[index]..<starts[index + 1])
    }
  }

  var problem: TaggingProblem { base.problem }
  var lattice: Lattice { base.lattice }
  var settledTransitions: Transitions { base.settledTransitions }
  /// Two models that agree count their evidence twice.
  var usualTemperature: Float { 2 * base.usualTemperature }

  func fillLattice(with sentence: Int) {
    base.fillLattice(with: sentence)
    guard let scores = additions[sentence] else { return }
    for token in 0..<scores.rowCount {
      lattice.scores(at: token).part(0..<scores.columnCount).add(scores[token])
    }
  }
}
