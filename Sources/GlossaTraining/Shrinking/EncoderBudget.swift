import Glossa

/// Makes an encoder small enough for a model's file. It gives up what costs least accuracy first: half of each
/// weight's bits, then pieces, and then layers, if fine-tuning can make up for them.
///
/// This comes before training, so the model learns from the encoder that it is saved with, and is measured with it.
struct EncoderBudget {
  /// Beside the essential pieces: the fewest that are kept, and as many as serve any texts.
  private static let fewestPieces = 2_000
  private static let amplePieces = 8_000

  /// The most bytes that the whole file may take.
  let limit: Int
  /// The fewest bytes that the rest of the model needs.
  let leastRest: Int
  /// Whether the rest has terms or features. They get a sixteenth of the file, and all that the encoder leaves.
  var hasTerms = true

  private var room: Int { limit - leastRest - (hasTerms ? limit / 16 : 0) }

  /// - Parameter texts: Texts like those that the model will read, which decide the pieces that it keeps.
  /// - Throws: `GlossaError`, with the smallest limit that can be met, if this one cannot.
  func fit(_ encoder: TextEncoder, to texts: [String], tuning: FineTuningOptions? = nil) throws
    -> FittedEncoder
  {
    let plans = LayerPlan.candidates(layerCount: encoder.layerCount, tuning: tuning)
    var fitted = FittedEncoder(encoder, plan: plans[0])
    guard fitted.byteCount > room else { return fitted }
    let quantized = encoder.quantized()
    fitted = FittedEncoder(quantized, plan: plans[0])
    if fitted.byteCount > room { fitted = try prune(quantized, to: texts, plans: plans) }
    fitted.notes = [note(on: fitted, from: encoder)]
    return fitted
  }

  private func prune(_ encoder: TextEncoder, to texts: [String], plans: [LayerPlan]) throws -> FittedEncoder {
    let ranking = PieceRanking(encoder.embedder.inventory, texts: texts)
    func keeping(_ count: Int) throws -> TextEncoder {
      guard let embedder = encoder.embedder.keepingPieces(ranking.best(count)) else {
        throw GlossaError.damagedModel("the vocabulary of \(encoder.name) does not hold together")
      }
      var kept = encoder
      kept.embedder = embedder
      return kept
    }
    let spare = ranking.count - ranking.essentialCount
    let fewest = ranking.essentialCount + min(Self.fewestPieces, (spare + 3) / 4)
    // Layers are given up sooner than the pieces that new texts will need, which are more than these texts use.
    let wanted = min(Self.amplePieces, spare / 2, texts.isEmpty ? .max : 2 * ranking.usedCount)
    let ampleCount = max(fewest, ranking.essentialCount + wanted)
    let ample = try keeping(ampleCount)
    let plan = plans.first { FittedEncoder(ample, plan: $0).byteCount <= room } ?? plans[plans.count - 1]

    let smallest = FittedEncoder(try keeping(fewest), plan: plan)
    guard smallest.byteCount + leastRest <= limit else { throw refusal(of: smallest) }

    var fitted = FittedEncoder(encoder, plan: plan)
    var count = ranking.count
    let pieceSize = max(1, (fitted.byteCount - smallest.byteCount) / max(1, count - fewest))
    // Pieces differ a little in size, so a step may fall short.
    while fitted.byteCount > room, count > fewest {
      let steps = (fitted.byteCount - room) / (pieceSize + 1) + 1
      count = max(fewest, count - steps)
      fitted = FittedEncoder(try keeping(count), plan: plan)
    }
    if count < ampleCount || 2 * plan.depth <= encoder.layerCount {
      fitted.warnings = [
        """
        So little of the encoder is left that it may cost much accuracy. Compare the model with one that has no \
        encoder, and with one that \(setting: "distill") makes from a model with no limit.
        """
      ]
    }
    return fitted
  }

  private func note(on fitted: FittedEncoder, from encoder: TextEncoder) -> Message {
    let pieceCount = encoder.embedder.inventory.pieceCount
    let keptCount = fitted.frozen.embedder.inventory.pieceCount
    let plan = fitted.plan
    var kept = ["8 bits of each weight"]
    if keptCount < pieceCount {
      kept.append(
        "\(keptCount.grouped) of \(pieceCount.counted(encoder.tokenizer == nil ? "word" : "piece"))")
    }
    if plan.depth < encoder.layerCount {
      kept.append("\(plan.depth) of \(encoder.layerCount.counted("layer"))")
    }
    let replacement = plan.replacesPretrained ? " Its tuned layers replace the pretrained ones." : ""
    return "To fit \(limit.asFileSize), the encoder keeps \(kept.listed()).\(replacement)"
  }

  private func refusal(of smallest: FittedEncoder) -> GlossaError {
    // Other texts, as in a fold, keep other pieces, whose names may be a little longer.
    let needed = Double(smallest.byteCount + leastRest) * 1.002
    let size =
      needed < 1e6 ? "\(Int(needed / 1e3) + 1)kB" : "\(((needed / 1e5).rounded(.up) / 10).fixed(1))MB"
    let canTune = hasTerms && smallest.tunable == nil && smallest.frozen.layerCount > 2
    let tuning: Message = canTune ? " With \(setting: "algorithm", "finetune") it can lose layers too." : ""
    return GlossaError(
      "the model cannot fit in \(limit.asFileSize), since its encoder takes at least \(smallest.byteCount.asFileSize)",
      remedy: """
        Give \(setting: "maximumSize", size) or more.\(tuning) Accuracy falls near that size. For a far smaller model, make this one with no limit, \
        and give it to \(setting: "distill").
        """, kind: .option)
  }
}
