import Glossa

extension ReportPage {
  var features: Section? {
    let lists = ((report.model as? any Explainable)?.strongestFeatures(count: 12) ?? [:]).filter {
      !$0.value.isEmpty
    }
    guard !lists.isEmpty else { return nil }
    let rows: [HTML] = lists.sorted { $0.key < $1.key }.map { label, features in
      """
      <div class="features" data-name="\(label)"><b>\(label)</b>
      <div>\(each: chips(features))</div></div>
      """
    }
    return Section(
      id: "features", title: "Strongest features",
      introduction:
        "What speaks most for each answer. Look for features that have nothing to do with the task.",
      content: """
        <div class="card list">\(PageFrame.filter(count: lists.count, noun: "label"))
        <div class="scroll">\(each: rows)</div></div>
        """)
  }

  var details: Section? {
    guard let file = report.model?.file else { return nil }
    let (metadata, training) = (file.metadata, file.training)
    let facts: KeyValuePairs<String, String?> = [
      "Kind": file.kind, "Version": metadata.version, "Description": metadata.description,
      "Author": metadata.author, "License": metadata.license, "Language": file.language,
      "Recipe": training.summary.isEmpty ? training.algorithm : training.summary,
      "Trained on": training.exampleCount.counted("example"), "Size": file.byteCount.asFileSize,
      "Fingerprint": file.fingerprint,
    ]
    let rows: [HTML] = facts.compactMap { name, value in value.map { "<dt>\(name)</dt><dd>\($0)</dd>" } }
    return Section(
      id: "model", title: "Model", introduction: "What its file records.",
      content: "<dl class=\"card\">\(each: rows)</dl>")
  }

  private func chips(_ features: [WeightedFeature]) -> [HTML] {
    let strongest = max(features.map(\.weight).max() ?? 0, .leastNormalMagnitude)
    return features.map {
      """
      <span class="chip" style="--strength:\(max(0, $0.weight) / strongest, places: 2)" \
      title="Weight \($0.weight, places: 2)">\($0.name)</span>
      """
    }
  }
}
