import Glossa

/// An averaged perceptron that chooses each token's edit tree among those that fit it, and its casing.
final class LemmaLearner: OnlineLearner {
  private let lemmas: LemmaEncoding
  private let sample: FeatureSample
  private let matrix: AveragedMatrix
  private let lattice: Lattice

  /// How far the right answer must lead before a token stops teaching.
  static let margin: Float = 20
  /// The head start of a tree that makes a known lemma.
  static let bonus: Float = 20

  init(features: FeatureCorpus, lemmas: LemmaEncoding, generator: SeededGenerator) {
    self.lemmas = lemmas
    lattice = Lattice(stride: TokenScorer.stride(for: LemmaCasing.count + lemmas.trees.count))
    sample = FeatureSample(features, dropout: 0.1, generator: generator)
    matrix = AveragedMatrix(rowCount: features.featureCount, stride: lattice.stride)
  }

  func learn(from sentence: Int) -> Bool {
    let tokens = sample.load(sentence, dropping: true)
    lattice.reset(length: tokens.count)
    matrix.weights.addRows(of: sample, to: lattice.scores)
    var hasLearned = false
    for (index, token) in tokens.enumerated() {
      guard let answer = lemmas[token], let tree = answer.tree else { continue }
      let scores = scores(at: index, for: answer)
      func correct(_ right: Int, _ wrong: Int) {
        guard scores[right] - scores[wrong] < Self.margin else { return }
        matrix.update(sample[index], right: UInt32(right), wrong: UInt32(wrong))
        hasLearned = true
      }
      let treeScores = scores.part(LemmaCasing.count..<scores.count)
      if let rival = lemmas.trees.best(
        for: answer.word, scores: treeScores, above: treeScores[tree] - Self.margin, excluding: tree)
      {
        correct(LemmaCasing.count + tree, LemmaCasing.count + rival)
      }
      if let right = LemmaCasing.best(among: answer.rightCasings, scores: scores),
        let wrong = LemmaCasing.best(among: answer.wrongCasings, scores: scores)
      {
        correct(right.rawValue, wrong.rawValue)
      }
    }
    matrix.advance()
    return hasLearned
  }

  func finishPass() { matrix.finishPass() }

  func tally(on sentences: [Int]) -> Tally {
    var tally = Tally()
    for sentence in sentences {
      let tokens = sample.load(sentence, dropping: false)
      lattice.reset(length: tokens.count)
      matrix.sumMeanRows(of: sample, in: lattice.scores)
      for (index, token) in tokens.enumerated() {
        guard let answer = lemmas[token] else { continue }
        let lemma = lemmas.trees.lemma(of: answer.word, scores: scores(at: index, for: answer))
        tally.right += lemma == answer.lemma ? 1 : 0
        tally.total += 1
      }
    }
    return tally
  }

  /// Adds the bonuses to a token's scores, and returns those.
  private func scores(at index: Int, for answer: LemmaEncoding.Answer) -> VectorView {
    let scores = lattice.scores(at: index)
    for tree in answer.treesOfKnownLemmas { scores[LemmaCasing.count + tree] += Self.bonus }
    return scores
  }

  /// Ends training, and returns the weights.
  func finish() -> GrowingMatrix { matrix.finish() }
}
