import Glossa

/// The values that an export lists for one type of slot.
struct ValueList {
  /// The type's name; nil for synonyms that hold for any slot.
  let type: String?
  var locale: String?
  var values: [SlotValue]
}

extension ValueList {
  /// Reads values that are strings, or objects with a value and its synonyms, under any tool's names for those.
  init(_ type: String?, locale: String? = nil, entries: [JSONValue]) {
    func text(_ item: JSONValue) -> String? { (item["value"] ?? item).scalarText }
    let values = entries.compactMap { entry -> SlotValue? in
      let value = entry["sampleValue"] ?? entry["canonicalForm"] ?? entry["listKey"] ?? entry
      // Azure lists the synonyms of each language apart.
      let synonyms = (entry[each: "synonyms"] + entry[each: "list"]).flatMap { $0["values"]?.array ?? [$0] }
      // A Watson pattern's value is only its name.
      guard entry[each: "patterns"].isEmpty else { return nil }
      return text(value).map { SlotValue(value: $0, synonyms: synonyms.compactMap(text)) }
    }
    self.init(type: type, locale: locale, values: values)
  }

  /// The meaning that one utterance gives one of its spans.
  init(slot: String, text: String, meaning: String) {
    self.init(type: slot, values: [SlotValue(value: meaning, synonyms: [text])])
  }
}

extension AssistantExport {
  /// Every wording of each slot type, by locale.
  var wordingsByType: [String?: [String: [String]]] {
    lists.reduce(into: [:]) {
      $0[$1.locale, default: [:]][$1.type ?? "", default: []] += $1.values.flatMap(\.wordings)
    }
  }

  /// The listed values, under each slot of `intents` that has their type, or else under the type's own name.
  func slotValues(of intents: [Intent]) -> [SlotValue] {
    let locales = Set(intents.map(\.locale))
    var slotsByType: [String: Set<String>] = [:]
    for (slot, type) in intents.lazy.flatMap(\.slotTypes) { slotsByType[type, default: []].insert(slot) }
    let chosen = (lists + intents.flatMap(\.lists)).filter { $0.locale == nil || locales.contains($0.locale) }
    let values = chosen.flatMap { list -> [SlotValue] in
      let slots: [String?] = list.type.flatMap { slotsByType[$0]?.sorted() } ?? [list.type]
      return slots.flatMap { slot in
        list.values.filter { !$0.value.isBlank }.map { listed in
          var value = SlotValue(slot: slot, value: listed.value.trimmed, synonyms: listed.synonyms)
          value.isUnmarked = findsListedValues
          return value
        }
      }
    }
    return values.distinct
  }
}
