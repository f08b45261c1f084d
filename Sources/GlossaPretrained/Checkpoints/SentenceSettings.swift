import Glossa

/// How a model makes one vector of a text, as the files of Sentence Transformers say.
///
/// A model without those files takes the mean of its pieces' states.
struct SentenceSettings {
  private(set) var pooling = ContextualEmbedder.Pooling.mean
  private(set) var unitLength = false
  /// The most pieces that the model was taught to read at once.
  private(set) var maximumLength = Transformer.longestSequence

  init(in source: some ModelSource) throws {
    guard let modules = try source.json("modules.json")?.array else { return }
    for module in modules {
      switch module["type"]?.string?.split(separator: ".").last ?? "" {
      case "Transformer":
        let length = try source.json("sentence_bert_config.json")?["max_seq_length"]?.integer
        maximumLength = min(maximumLength, max(3, length ?? .max))
      case "Pooling": pooling = try Self.pooling(in: module["path"]?.string ?? "", of: source)
      case "Normalize": unitLength = true
      case let type: throw source.unsupported("its modules.json lists a module of type \(type.quoted())")
      }
    }
  }

  private static func pooling(in folder: String, of source: some ModelSource) throws
    -> ContextualEmbedder.Pooling
  {
    guard folder.isPlainName, let json = try source.json(folder + "/config.json") else {
      throw source.unsupported("it lacks the config.json of its pooling module")
    }
    let prefix = "pooling_mode_"
    let flagged = (json.members ?? []).filter { $0.key.hasPrefix(prefix) && $0.value.boolean == true }
    let modes =
      json["pooling_mode"]?.string.map { [$0] } ?? flagged.map { String($0.key.dropFirst(prefix.count)) }
    switch modes {
    case ["mean_tokens"], ["mean"]: return .mean
    case ["cls_token"], ["cls"]: return .first
    case ["max_tokens"], ["max"]: return .maximum
    default: throw source.unsupported("it pools by \(modes.listed().quoted())")
    }
  }
}
