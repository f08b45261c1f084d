import Glossa

/// Three Core ML models in a row: a dictionary vectorizer numbers the named features, a feature vectorizer
/// makes them dense, and a neural network classifies them. (The GLM classifier has no plain softmax.)
///
/// The numbers are those of fields in Apple's Model.proto, FeatureTypes.proto, DictVectorizer.proto and
/// FeatureVectorizer.proto; comments give their names. All of it is in version 1 of the specification.
struct CoreMLPipeline {
  let network: ExportedNetwork
  let classifier: TextClassifier
  let takesWordCounts: Bool

  var model: ProtobufMessage {
    let stages = [dictionaryVectorizer, featureVectorizer, neuralNetwork]
    return Self.model(from: input, to: outputs, predicts: true, metadata: metadata) { model in
      model.add(200) { classifier in  // pipelineClassifier
        classifier.add(1) { pipeline in
          for stage in stages { pipeline.add(1, stage) }  // models
        }
      }
    }
  }

  // MARK: Stages

  private var dictionaryVectorizer: ProtobufMessage {
    Self.model(from: input, to: [sparseVector]) { model in
      model.add(603) { vectorizer in  // dictVectorizer
        vectorizer.add(1, ProtobufMessage(strings: network.featureNames))  // stringToIndex
      }
    }
  }

  private var featureVectorizer: ProtobufMessage {
    Self.model(from: sparseVector, to: [denseVector]) { model in
      model.add(602) { vectorizer in  // featureVectorizer
        vectorizer.add(1) { column in  // inputList
          column.add(1, sparseVector.name)  // inputColumn
          column.add(2, network.featureNames.count)  // inputDimensions
        }
      }
    }
  }

  private var neuralNetwork: ProtobufMessage {
    var layers = CoreMLLayers(input: denseVector.name)
    layers.addScores(of: network)
    layers.addProbabilities(classifier.calibration)
    return Self.model(from: denseVector, to: outputs, predicts: true) { model in
      model.add(403, layers.classifier(labels: classifier.labels))  // neuralNetworkClassifier
    }
  }

  private static func model(
    from input: Feature, to outputs: [Feature], predicts: Bool = false, metadata: ProtobufMessage? = nil,
    addingParameters: (inout ProtobufMessage) -> Void
  ) -> ProtobufMessage {
    ProtobufMessage { model in
      model.add(1, 1)  // specificationVersion
      model.add(2) { description in
        description.add(1, input.message)
        for output in outputs { description.add(10, output.message) }
        if predicts {
          description.add(11, outputs[0].name)  // predictedFeatureName
          description.add(12, outputs[1].name)  // predictedProbabilitiesName
        }
        if let metadata { description.add(100, metadata) }
      }
      addingParameters(&model)
    }
  }

  // MARK: Interface

  private var input: Feature {
    let summary =
      takesWordCounts
      ? "How often each lowercase run of letters and digits occurs in the text."
      : "The text's features, as Glossa's TextClassifier.features(of:) gives them."
    return Feature(name: "features", summary: summary, type: .numbersByName)
  }

  private var sparseVector: Feature { Feature(name: "sparse_vector", type: .numbersByIndex) }
  private var denseVector: Feature { Feature(name: "dense_vector", type: .array(network.featureNames.count)) }

  private var outputs: [Feature] {
    [
      Feature(name: "label", summary: "The most probable label.", type: .string),
      Feature(name: "probabilities", summary: "The probability of every label.", type: .numbersByName),
    ]
  }

  private var metadata: ProtobufMessage {
    let facts = classifier.metadata
    var additional = facts.additional
    additional["glossa.fingerprint"] = classifier.file.fingerprint
    additional["glossa.threshold"] = classifier.threshold?.description
    additional["glossa.label_thresholds"] = classifier.calibration.thresholds.map { thresholds in
      JSONValue.object(zip(classifier.labels, thresholds).map { JSONValue.Member($0, JSONValue($1)) }).text()
    }
    return ProtobufMessage { metadata in
      // shortDescription, versionString, author and license
      for (field, text) in zip(1..., [facts.description, facts.version, facts.author, facts.license]) {
        if let text { metadata.add(field, text) }
      }
      for (key, value) in additional.sorted(by: { $0.key < $1.key }) {
        metadata.add(100) { entry in  // userDefined
          entry.add(1, key)
          entry.add(2, value)
        }
      }
    }
  }
}

/// An input or an output of a model.
private struct Feature {
  enum ValueType {
    case string, numbersByName, numbersByIndex
    case array(Int)
  }

  private static let doubleDataType = 65600

  let name: String
  var summary: String?
  let type: ValueType

  var message: ProtobufMessage {
    ProtobufMessage { feature in
      feature.add(1, name)
      if let summary { feature.add(2, summary) }
      feature.add(3) { message in
        switch type {
        case .string: message.add(3, ProtobufMessage())  // stringType
        case .numbersByName: message.add(6) { $0.add(2, ProtobufMessage()) }  // dictionaryType.stringKeyType
        case .numbersByIndex: message.add(6) { $0.add(1, ProtobufMessage()) }  // dictionaryType.int64KeyType
        case .array(let count):
          message.add(5) { array in  // multiArrayType
            array.add(1, packing: [count])  // shape
            array.add(2, Self.doubleDataType)
          }
        }
      }
    }
  }
}

extension ProtobufMessage {
  /// Core ML's `StringVector`.
  init(strings: [String]) {
    self.init { vector in
      for string in strings { vector.add(1, string) }
    }
  }
}
