import Glossa
import GlossaPretrained
import Testing

@testable import GlossaTraining

/// Tests/Checks/check_gradients.py writes an encoder, a batch and PyTorch's gradients, and runs this on them.
struct TorchGradientTests {
  private static let folder = ProcessInfo.processInfo.environment["GLOSSA_TORCH_GRADIENTS"]

  private struct Reference: Decodable {
    struct Tensor: Decodable {
      let name: String
      let gradient: [Float]
    }

    let sequences: [[UInt32]]
    let labels: [Int]
    let weights: [Float]
    let bias: [Float]
    let loss: Double
    /// In the order of `TrainableBranch.Pass`.
    let tensors: [Tensor]
  }

  @Test(.enabled(if: folder != nil), arguments: ["bert", "mpnet"])
  func gradientsArePyTorchs(architecture: String) throws {
    let folder = URL(filePath: try #require(Self.folder)).appending(path: architecture)
    let network = try #require(TunableEncoder(TextEncoder(contentsOf: folder))).network
    let reference = try JSONDecoder().decode(
      Reference.self, from: Data(contentsOf: folder.appending(path: "reference.json")))
    let examples = zip(reference.sequences, reference.labels).map {
      FineTuningProblem.Example(source: 0, pieces: $0, runs: [$0.indices], targets: [[$1]])
    }
    let head = DenseLayer(weights: reference.weights, bias: reference.bias, precision: .float32)
    let problem = FineTuningProblem(
      network: network, examples: examples, head: head, scalesToUnitLength: true,
      loss: CrossEntropy(labelWeights: reference.bias.map { _ in 1 }))
    let branch = TrainableBranch(
      TunedWeights(layers: Array(network.layers.dropFirst()), head: head), problem: problem,
      frozen: FrozenStates(of: problem, depth: 1, byteLimit: 0), dropout: 0, seed: 0)

    let pass = branch.pass(over: Array(examples.indices), seed: 0)
    var found = (pass.layerGradients + pass.headGradients).flatMap { gradient in
      let slopes = MatrixView(
        rowCount: gradient.rows.count, columnCount: gradient.parameters.values.columnCount)
      gradient.compute(slopes)
      return Array(slopes.elements)
    }[...]
    #expect(abs(pass.loss - reference.loss) < 1e-3)
    for tensor in reference.tensors {
      let largest = tensor.gradient.map(\.magnitude).max() ?? 0
      let gap = zip(found, tensor.gradient).map { abs($0 - $1) }.max() ?? .infinity
      #expect(gap < 1e-3 * largest, "\(tensor.name)")
      found = found.dropFirst(tensor.gradient.count)
    }
    #expect(reference.tensors.count == 26 && found.isEmpty)
  }
}
