import Glossa

/// The layers of a Core ML neural network. Each reads the output of the one before, unless told otherwise.
///
/// The numbers are those of fields and cases in Apple's NeuralNetwork.proto; comments give their names.
struct CoreMLLayers {
  private enum Operation: Int {
    case activation = 130
    case innerProduct = 140
    case softmax = 175
    case unary = 220
    case multiply = 231
    case reduce = 280
  }

  private enum Activation: Int {
    case linear = 5
    case reLU = 10
    case leakyReLU = 15
    case tanh = 30
    case sigmoid = 40
  }

  private var layers: [ProtobufMessage] = []
  private var output: String

  init(input: String) { output = input }

  /// A `NeuralNetworkClassifier` whose probabilities are the last layer's output.
  func classifier(labels: [String]) -> ProtobufMessage {
    ProtobufMessage { network in
      for layer in layers { network.add(1, layer) }
      network.add(100, ProtobufMessage(strings: labels))  // stringClassLabels
      network.add(200, output)  // labelProbabilityLayerName
    }
  }

  mutating func addScores(of network: ExportedNetwork) {
    for (index, layer) in network.layers.enumerated() {
      if index > 0 { add(.reLU) }
      add(.innerProduct) { product in
        product.add(1, layer.inputCount)  // inputChannels
        product.add(2, layer.bias.count)  // outputChannels
        product.add(10, 1)  // hasBias
        product.add(20) { $0.add(1, packing: layer.weights) }  // weights.floatValue
        product.add(21) { $0.add(1, packing: layer.bias) }  // bias.floatValue
      }
    }
  }

  /// Computes what `ScoreCalibration.apply(to:)` computes.
  mutating func addProbabilities(_ calibration: ScoreCalibration) {
    switch calibration {
    case .softmax(let inverseTemperature, let growth):
      if growth != 0 { addGrowth(growth) }
      addLinear(slope: inverseTemperature, intercept: 0)
      add(.softmax)
    case .independent(let curve, _):
      addLinear(slope: 1, intercept: -curve.knee)
      add(.leakyReLU) { $0.add(1, float: curve.steepening) }  // alpha
      addLinear(slope: curve.slope, intercept: curve.intercept)
      add(.sigmoid)
    }
  }

  /// scores · exp(growth · tanh(max(0, highest score)))
  private mutating func addGrowth(_ growth: Float) {
    let scores = output
    add(.reduce) { $0.add(1, 7) }  // mode MAX, over the default axes CHW
    add(.reLU)
    add(.tanh)
    add(.unary) { function in
      function.add(1, 4)  // type EXP
      function.add(5, float: growth)  // scale
    }
    add(.multiply, inputs: [scores, output])
  }

  private mutating func addLinear(slope: Float, intercept: Float) {
    add(.linear) { line in
      line.add(1, float: slope)  // alpha
      line.add(2, float: intercept)  // beta
    }
  }

  private mutating func add(_ activation: Activation, parameters: (inout ProtobufMessage) -> Void = { _ in })
  {
    add(.activation) { $0.add(activation.rawValue, parameters) }
  }

  private mutating func add(
    _ operation: Operation, inputs: [String]? = nil, parameters: (inout ProtobufMessage) -> Void = { _ in }
  ) {
    let name = "\(operation)_\(layers.count)"
    let layer = ProtobufMessage { layer in
      layer.add(1, name)
      for input in inputs ?? [output] { layer.add(2, input) }
      layer.add(3, name + "_output")
      layer.add(operation.rawValue, parameters)
    }
    layers.append(layer)
    output = name + "_output"
  }
}
