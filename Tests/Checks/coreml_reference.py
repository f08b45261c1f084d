"""Runs a Core ML model from its specification, since Core ML itself runs only on Apple's systems.

coremltools parses the file with Apple's own message definitions. What each message means is written here from
the comments in Apple's .proto files, and shares nothing with Glossa. Anything unexpected raises an error.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Values = dict[str, Any]
Vector = NDArray[np.float32]


def require(condition: bool, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def load(model: Any) -> Callable[[Values], Values]:
    """A function from a model's inputs to its outputs, by name."""
    require(model.specificationVersion == 1, "the specification's version is not 1")
    loaders = {
        "pipelineClassifier": load_pipeline,
        "dictVectorizer": load_dictionary_vectorizer,
        "featureVectorizer": load_feature_vectorizer,
        "neuralNetworkClassifier": load_classifier,
    }
    return loaders[model.WhichOneof("Type")](model)


def load_pipeline(model: Any) -> Callable[[Values], Values]:
    models = model.pipelineClassifier.pipeline.models
    types = {feature.name: feature.type for feature in model.description.input}
    for stage in models:
        require(all(types.get(f.name) == f.type for f in stage.description.input), "a stage lacks its input")
        types |= {feature.name: feature.type for feature in stage.description.output}
    require(all(types.get(f.name) == f.type for f in model.description.output), "an output is never made")
    stages = [load(stage) for stage in models]

    def run(values: Values) -> Values:
        for stage in stages:
            values = values | stage(values)
        return {feature.name: values[feature.name] for feature in model.description.output}

    return run


def load_dictionary_vectorizer(model: Any) -> Callable[[Values], Values]:
    (source,), (target,) = model.description.input, model.description.output
    names = model.dictVectorizer.stringToIndex.vector
    index = {name: place for place, name in enumerate(names)}
    require(len(index) == len(names), "two features share a name")
    require(source.type.dictionaryType.HasField("stringKeyType"), "the input is not keyed by strings")
    require(target.type.dictionaryType.HasField("int64KeyType"), "the output is not keyed by integers")
    return lambda values: {target.name: {index[k]: v for k, v in values[source.name].items() if k in index}}


def load_feature_vectorizer(model: Any) -> Callable[[Values], Values]:
    (column,), (target,) = model.featureVectorizer.inputList, model.description.output
    require(list(target.type.multiArrayType.shape) == [column.inputDimensions], "the vector's shape is wrong")

    def run(values: Values) -> Values:
        vector = np.zeros(column.inputDimensions, dtype=np.float32)
        for place, value in values[column.inputColumn].items():
            vector[place] = value
        return {target.name: vector}

    return run


def load_classifier(model: Any) -> Callable[[Values], Values]:
    network, description = model.neuralNetworkClassifier, model.description
    labels = list(network.stringClassLabels.vector)
    layers = [(layer, load_layer(layer)) for layer in network.layers]
    require(len({layer.name for layer in network.layers}) == len(layers), "two layers share a name")

    def run(values: Values) -> Values:
        blobs = {feature.name: values[feature.name] for feature in description.input}
        for layer, apply in layers:
            (output,) = layer.output
            require(output not in blobs, "two layers write one blob")
            blobs[output] = apply(*(blobs[name] for name in layer.input))
        probabilities = blobs[network.labelProbabilityLayerName]
        return {
            description.predictedFeatureName: labels[int(probabilities.argmax())],
            description.predictedProbabilitiesName: dict(zip(labels, probabilities.tolist(), strict=True)),
        }

    return run


def load_layer(layer: Any) -> Callable[..., Vector]:
    kind = layer.WhichOneof("layer")
    parameters = getattr(layer, kind)
    if kind == "innerProduct":
        shape = (parameters.outputChannels, parameters.inputChannels)
        weights = np.array(parameters.weights.floatValue, dtype=np.float32).reshape(shape)
        bias = np.array(parameters.bias.floatValue, dtype=np.float32).reshape(shape[0] * parameters.hasBias)
        return lambda x: weights @ x + bias
    if kind == "activation":
        activations: dict[str, Callable[[Vector], Vector]] = {
            "ReLU": lambda x: np.maximum(x, 0),
            "linear": lambda x: parameters.linear.alpha * x + parameters.linear.beta,
            "leakyReLU": lambda x: np.where(x >= 0, x, parameters.leakyReLU.alpha * x),
            "sigmoid": lambda x: 1 / (1 + np.exp(-x)),
            "tanh": np.tanh,
        }
        return activations[parameters.WhichOneof("NonlinearityType")]
    if kind == "reduce" and (parameters.mode, parameters.axis) == (parameters.MAX, parameters.CHW):
        return lambda x: x.max(keepdims=True)
    if kind == "unary" and parameters.type == parameters.EXP:
        return lambda x: np.exp(parameters.scale * x + parameters.shift)
    if kind == "multiply":
        return lambda x, y: x * y
    if kind == "softmax":
        return lambda x: np.exp(x - x.max()) / np.exp(x - x.max()).sum()
    raise ValueError(f"the layer {layer.name} is not understood")
