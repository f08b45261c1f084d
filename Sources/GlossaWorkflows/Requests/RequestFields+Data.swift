// The workflows that look at data, or write it again.
extension RequestFields {
  var checking: JSONRequest.Job {
    var request = CheckRequest(dataset)
    request.test = self["test"]
    request.findsSuspects = flag("suspects")
    request.top = top
    return { context in
      let result = try request.run(in: context)
      var output = JSONOutput(result)
      let tables = result.tables { "(\($0.grouped) more)" }.flatMap { [""] + $0.lines }
      let problems = result.problems.flatMap { ["", $0.message] + $0.places(limit: 5).map { "    \($0)" } }
      output.summary = ([result.headline] + tables + problems).joined(separator: "\n")
      return output
    }
  }

  var conversion: JSONRequest.Job {
    var request = ConversionRequest(dataset)
    request.outputFormat = writableFormat
    request.keepsColumns = flag("keep_columns")
    let path = requiredOutput
    return { JSONOutput(try request.write(to: .file(path), in: $0)) }
  }

  var splitting: JSONRequest.Job {
    var request = SplitRequest(dataset, output: requiredOutput)
    request.testFraction = self["test_fraction", 0...1] ?? request.testFraction
    request.validationFraction = self["validation_fraction", 0...1] ?? request.validationFraction
    request.seed = self["seed"] ?? request.seed
    request.outputFormat = writableFormat ?? request.outputFormat
    request.keepsColumns = flag("keep_columns")
    return { JSONOutput(try request.run(in: $0)) }
  }

  var discovery: JSONRequest.Job {
    var request = DiscoveryRequest(data: data)
    request.topicCount = self["topics", 1...1000]
    request.output = output("output")
    request.report = output("report")
    request.seed = self["seed"] ?? request.seed
    request.embedding = self["embedding"]
    request.language = self["language"]
    request.reading = reading
    request.markup = markup
    return { JSONOutput(try request.run(in: $0)) }
  }

  var selection: JSONRequest.Job {
    let count: Int? = require("count", self["count", 1...Double.infinity])
    var request = SelectionRequest(data: data, count: count ?? 0)
    request.labeled = list("labeled")
    request.isRandom = flag("random")
    request.seed = self["seed"] ?? request.seed
    request.embedding = self["embedding"]
    request.language = self["language"]
    request.reading = reading
    request.markup = markup
    let path = requiredOutput
    return { JSONOutput(try request.write(to: .file(path), in: $0)) }
  }
}
