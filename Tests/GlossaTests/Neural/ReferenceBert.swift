import Glossa
import GlossaTestSupport

/// BERT as its paper writes it, in double precision, sharing no code with the encoder.
struct ReferenceBert {
  typealias Rows = [[Double]]

  let checkpoint = TinyEncoder()

  /// The states of `pieces`, with the two marks, after each layer; the first are the input's.
  func states(of pieces: [String]) -> [Rows] {
    let ids = (["[CLS]"] + pieces + ["[SEP]"]).compactMap(TinyEncoder.vocabulary.firstIndex(of:))
    let (words, positions) = (rows("embeddings.word_embeddings"), rows("embeddings.position_embeddings"))
    let segment = rows("embeddings.token_type_embeddings")[0]
    let input = sum(sum(ids.map { words[$0] }, positions), ids.map { _ in segment })
    var states = [normalize(input, "embeddings.LayerNorm")]
    for layer in (0..<TinyEncoder.layerCount).map({ "encoder.layer.\($0)." }) {
      let x = states[states.count - 1]
      let context = Self.attention(
        queries: dense(x, layer + "attention.self.query"), keys: dense(x, layer + "attention.self.key"),
        values: dense(x, layer + "attention.self.value"), heads: TinyEncoder.headCount)
      let attended = normalize(
        sum(x, dense(context, layer + "attention.output.dense")), layer + "attention.output.LayerNorm")
      let inner = dense(attended, layer + "intermediate.dense").map { $0.map(Self.gelu) }
      states.append(
        normalize(sum(attended, dense(inner, layer + "output.dense")), layer + "output.LayerNorm"))
    }
    return states
  }

  static func gelu(_ x: Double) -> Double { x * (1 + erf(x / 2.0.squareRoot())) / 2 }

  static func attention(
    queries: Rows, keys: Rows, values: Rows, heads: Int,
    bias: (_ head: Int, _ offset: Int) -> Double = { _, _ in 0 }
  ) -> Rows {
    let size = queries[0].count / heads
    return queries.indices.map { i in
      (0..<heads).flatMap { head in
        let part = head * size..<(head + 1) * size
        let weights = keys.indices.map { j in
          exp(dot(queries[i][part], keys[j][part]) / Double(size).squareRoot() + bias(head, j - i))
        }
        let total = weights.reduce(0, +)
        return part.map { column in dot(weights, values.map { $0[column] }) / total }
      }
    }
  }

  static func standardized(_ row: [Double]) -> [Double] {
    let mean = row.reduce(0, +) / Double(row.count)
    let deviations = row.map { $0 - mean }
    let spread = (dot(deviations, deviations) / Double(row.count)).squareRoot()
    return deviations.map { $0 / spread }
  }

  static func dot(_ a: some Sequence<Double>, _ b: some Sequence<Double>) -> Double {
    zip(a, b).reduce(0) { $0 + $1.0 * $1.1 }
  }

  static func mean(_ rows: some Collection<[Double]>) -> [Double] {
    (0..<TinyEncoder.width).map { column in rows.reduce(0) { $0 + $1[column] } / Double(rows.count) }
  }

  private func vector(_ name: String) -> [Double] { checkpoint.tensors[name]?.values.map(Double.init) ?? [] }

  private func rows(_ name: String) -> Rows {
    vector(name + ".weight").rows(of: checkpoint.tensors[name + ".weight"]?.shape.last ?? 1)
  }

  private func dense(_ x: Rows, _ name: String) -> Rows {
    let outputs = Array(zip(rows(name), vector(name + ".bias")))
    return x.map { row in outputs.map { Self.dot(row, $0) + $1 } }
  }

  private func normalize(_ x: Rows, _ name: String) -> Rows {
    let (gain, bias) = (vector(name + ".weight"), vector(name + ".bias"))
    return x.map { Self.standardized($0).enumerated().map { $1 * gain[$0] + bias[$0] } }
  }

  private func sum(_ a: Rows, _ b: Rows) -> Rows { zip(a, b).map { zip($0, $1).map(+) } }
}

extension Array {
  func rows(of width: Int) -> [[Element]] {
    stride(from: 0, to: count, by: width).map { Array(self[$0..<$0 + width]) }
  }
}

/// The largest difference between two lists; infinite if their lengths differ or one holds a NaN.
func largestGap(_ actual: some Collection<Float>, _ expected: [Double]) -> Double {
  let gaps = zip(actual, expected).map { abs(Double($0) - $1) }
  return actual.count != expected.count || gaps.contains(where: \.isNaN) ? .infinity : gaps.max() ?? 0
}
