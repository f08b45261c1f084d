import Glossa

extension Scorecard {
  /// What tuning for `metric` gained over the usual recipe and, if it favours one label, what that cost.
  package func account(ofTuningFor metric: Metric, from usual: Scorecard) -> String {
    func change(in metric: Metric) -> (text: String, loss: Double)? {
      guard let before = try? usual.estimate(of: metric).value, let after = try? estimate(of: metric).value
      else { return nil }
      return (
        "\(metric.name) went from \(metric.formatted(before)) to \(metric.formatted(after))", before - after
      )
    }
    let gain =
      "\(change(in: metric)?.text ?? metric.name) on held-out examples that had no say in the choice."
    guard metric.label != nil, let favoured = try? score(for: metric).label else { return gain }
    let others = confusion.scores.flatMap { Metric.rates(of: $0.label) }.filter {
      $0 != metric.of(label: favoured)
    }
    let losses = others.compactMap(change).filter { $0.loss >= 0.001 }.sorted { $0.loss > $1.loss }
    let overall = change(in: headline.metric).map { " Overall, \($0.text)." } ?? ""
    guard !losses.isEmpty else { return gain + " That cost the other labels nothing." + overall }
    return gain + " That cost the others: \(losses.prefix(3).map(\.text).listed())." + overall
  }
}
