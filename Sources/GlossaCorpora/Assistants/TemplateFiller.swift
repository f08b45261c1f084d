import Glossa

/// Fills `{slot}` templates with the values of each slot's type.
///
/// A type's values are shuffled once, with a fixed seed, and then dealt in turn across all templates. So a
/// file always gives the same texts, and as many different values appear as there is room for.
struct TemplateFiller {
  private enum Piece {
    case text(String)
    /// A slot, with the value that Alexa's old `{value|slot}` form gives it.
    case slot(String, literal: String?)
  }

  private struct Deck {
    let values: [String]
    var next = 0
  }

  private let values: [String?: [String: [String]]]
  private let limit: Int
  private var decks: [[String?]: Deck] = [:]
  private var generator = SeededGenerator(seed: 0)
  private var unknownTypes = Set<String>()

  init(values: [String?: [String: [String]]], limit: Int) {
    self.values = values
    self.limit = limit
  }

  /// Up to `limit` different texts, but no more than the largest slot has values. A sample without slots gives itself.
  mutating func fillings(of template: String, in intent: AssistantExport.Intent, at location: RowLocation)
    -> [DataRow]
  {
    let pieces = Self.pieces(of: template)
    var rows: [DataRow] = []
    var largestCount = 1
    repeat {
      var row = DataRow(text: "", location: location)
      var spans: [MarkedSpan] = []
      for piece in pieces where row.text.utf8.count <= Limits.rowSize {
        switch piece {
        case .text(let text): row.text += text
        case .slot(let slot, let literal):
          let (value, count) = literal.map { ($0, 1) } ?? deal(for: slot, in: intent, noting: &row)
          spans.append(
            MarkedSpan(range: row.text.utf8.count..<row.text.utf8.count + value.utf8.count, label: slot))
          (row.text, largestCount) = (row.text + value, max(largestCount, count))
        }
      }
      if row.text.utf8.count > Limits.rowSize {
        return [DataRow(damagedAt: location, Limits.longRowProblem, remedy: "Shorten it.")]
      }
      row.setSpans(spans)
      row.template = spans.isEmpty ? nil : template
      rows.append(row)
    } while rows.count < min(limit, largestCount)
    var seen = Set<String>()
    return rows.filter { seen.insert($0.text).inserted }
  }

  /// The next value for a slot, and how many there are.
  private mutating func deal(for slot: String, in intent: AssistantExport.Intent, noting row: inout DataRow)
    -> (String, Int)
  {
    let type = intent.slotTypes[slot] ?? slot
    let key = [intent.locale, type]
    if decks[key] == nil {
      var all = (values[intent.locale]?[type] ?? []).map(\.trimmed).filter { !$0.isEmpty }.distinct
      if all.isEmpty { all = BuiltInSlots.values(of: type, locale: intent.locale) }
      generator.shuffle(&all)
      decks[key] = Deck(values: all)
    }
    guard let deck = decks[key], !deck.values.isEmpty else {
      if unknownTypes.insert(type).inserted { row.note(.slotWithoutValues, type) }
      return (slot.replacing("_", with: " "), 1)
    }
    decks[key]?.next += 1
    return (deck.values[deck.next % deck.values.count], deck.values.count)
  }

  private static func pieces(of template: String) -> [Piece] {
    var pieces: [Piece] = []
    var rest = Array(template.utf8)[...]
    while let close = rest.firstIndex(of: UInt8(ascii: "}")) {
      if let open = rest[..<close].lastIndex(of: UInt8(ascii: "{")),
        case let parts = rest[open + 1..<close].split(separator: UInt8(ascii: "|")).map(\.text.trimmed),
        let slot = parts.last, !slot.isEmpty
      {
        pieces += [.text(rest[..<open].text), .slot(slot, literal: parts.count > 1 ? parts[0] : nil)]
      } else {
        pieces.append(.text(rest[...close].text))
      }
      rest = rest[(close + 1)...]
    }
    return pieces + [.text(rest.text)]
  }
}

extension Concern {
  static let slotWithoutValues = Concern(
    "slot_without_values", "slot type", "with no values in the export, filled with the slot's own name")
}
