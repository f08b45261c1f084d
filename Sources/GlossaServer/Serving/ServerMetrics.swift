import GlossaWorkflows

/// Counts what a server has done, and writes that in Prometheus's text format.
///
/// Its labels are routes, statuses and models, never what a client wrote, so their number is bounded.
struct ServerMetrics {
  private struct Histogram {
    /// For each bound, and then for infinity, the durations that are within it and no smaller one.
    var counts = [Int64](repeating: 0, count: bounds.count + 1)
    var sum = 0.0
  }

  private struct Outcome: Hashable {
    let route: String
    let status: Int
  }

  private static let bounds = [0.0001, 0.0005, 0.001, 0.005, 0.01, 0.05, 0.1, 0.5, 1, 5, 30]

  private var requests: [Outcome: Int64] = [:]
  private var durations: [String: Histogram] = [:]
  private var texts: [String: Int64] = [:]

  mutating func count(_ status: HTTPStatus, route: String, seconds: Double?) {
    requests[Outcome(route: route, status: status.rawValue), default: 0] += 1
    guard let seconds else { return }
    let bucket: Int = Self.bounds.firstIndex { seconds <= $0 } ?? Self.bounds.count
    durations[route, default: Histogram()].counts[bucket] += 1
    durations[route]?.sum += seconds
  }

  mutating func count(texts count: Int, model: String) { texts[model, default: 0] += Int64(count) }

  func text(of service: PredictionService) -> String {
    var lines: [String] = []
    func add(_ name: String, _ type: String, _ help: String, _ samples: [String]) {
      lines += ["# HELP glossa_\(name) \(help)", "# TYPE glossa_\(name) \(type)"]
      lines += samples.map { "glossa_" + name + $0 }
    }
    let outcomes = requests.map { "{route=\"\($0.route)\",status=\"\($0.status)\"} \($1)" }
    add("requests_total", "counter", "Requests answered or refused.", outcomes.sorted())
    add("request_duration_seconds", "histogram", "From a whole request to its response.", durationSamples)
    add("batches_total", "counter", "Batches that worker threads ran.", [" \(service.batchCount)"])

    var counts: [String] = []
    var reloads: [String] = []
    var versions: [String] = []
    for model in service.models {
      let name = "model=" + Self.quoted(model.name)
      let file = model.current.file
      counts.append("{\(name)} \(texts[model.name] ?? 0)")
      reloads.append("{\(name),result=\"loaded\"} \(model.reloads.loaded)")
      reloads.append("{\(name),result=\"failed\"} \(model.reloads.failed)")
      versions.append("{\(name),kind=\"\(file.kind)\",fingerprint=\"\(file.fingerprint)\"} 1")
    }
    add("texts_total", "counter", "Texts answered.", counts)
    add("model_reloads_total", "counter", "Replaced model files that were loaded or refused.", reloads)
    add("model_info", "gauge", "The models in service.", versions)
    return lines.joined(separator: "\n") + "\n"
  }

  private var durationSamples: [String] {
    var samples: [String] = []
    for (route, histogram) in durations.sorted(by: { $0.key < $1.key }) {
      var total: Int64 = 0
      for (bound, count) in zip(Self.bounds.map(\.description) + ["+Inf"], histogram.counts) {
        total += count
        samples.append("_bucket{route=\"\(route)\",le=\"\(bound)\"} \(total)")
      }
      samples += ["_sum{route=\"\(route)\"} \(histogram.sum)", "_count{route=\"\(route)\"} \(total)"]
    }
    return samples
  }

  private static func quoted(_ value: String) -> String {
    let escapes: [Unicode.Scalar: String] = ["\\": #"\\"#, "\"": #"\""#, "\n": #"\n"#]
    return "\"" + value.unicodeScalars.map { escapes[$0] ?? String($0) }.joined() + "\""
  }
}
