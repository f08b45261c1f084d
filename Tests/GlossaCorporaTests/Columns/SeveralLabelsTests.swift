import GlossaCorpora
import Testing

struct SeveralLabelsTests {
  static let sets = [["price"], ["build", "noise"], ["noise"], ["build"], ["noise", "price"], ["price"]]
  static let names = ["build", "noise", "price"]

  func table(_ cell: ([String]) -> String) -> String {
    "text,label\n" + lines(6) { "kettle \($0),\"\(cell(Self.sets[$0]).replacing("\"", with: "\"\""))\"" }
  }

  static func vector(_ labels: [String], separator: String) -> String {
    names.map { labels.contains($0) ? "1" : "0" }.joined(separator: separator)
  }

  @Test(arguments: [
    ("[\"", "\", \"", "\"]"), ("['", "', '", "']"), ("['", "' '", "']"), ("[", ", ", "]"), ("[", " ", "]"),
    ("('", "', '", "',)"), ("{'", "', '", "'}"), ("{", ",", "}"), ("<", "><", ">"), ("c(\"", "\", \"", "\")"),
    ("{\"choices\": [\"", "\", \"", "\"]}"), ("[{\"name\": \"", "\"}, {\"name\": \"", "\"}]"),
  ])
  func readsAListInACell(opening: String, separator: String, closing: String) throws {
    let corpus = try texts(table { opening + $0.joined(separator: separator) + closing })
    #expect(corpus.map(\.labels) == Self.sets && corpus.warnings.isEmpty)
  }

  @Test(arguments: ["#", ";", "|", ", "])
  func partsLabelsThatAMarkJoins(mark: String) throws {
    let table = table { $0.joined(separator: mark) }
    let corpus = try texts(table)
    #expect(corpus.map(\.labels) == Self.sets && corpus.warningKinds == ["joined_labels"])
    let whole = try texts(table) { $0.keepsLabelsExact = true }
    #expect(
      whole.allSatisfy { $0.labels.count == 1 }
        && CorpusAudit(whole).problems.contains { $0.kind == "packed_labels" })
  }

  @Test(arguments: [
    ["Billing", "Billing|Refund", "Billing|Late", "Login", "Login|Locked"], ["C#", "F#", "Java", "C#"],
    ["3", "3,5", "4", "4,5", "5"], ["FOOD#PRICE", "FOOD#QUALITY", "DRINK#PRICE"],
    ["[Bug]", "[Idea]", "[Bug]"],
  ])
  func leavesAMarkInsideOneName(labels: [String]) throws {
    let table = "text\tlabel\n" + lines(labels.count) { "ticket \($0)\t\(labels[$0])" }
    #expect(try texts(table, as: "a.tsv").map(\.labels) == labels.map { [$0] })
  }

  @Test func aModelsLabelsSettleTheMark() throws {
    let table = "text,label\nsharp tools,C##Java\nmore of it,C#\n"
    #expect(try texts(table) { $0.knownLabels = ["C#", "Java"] }.map(\.labels) == [["C#", "Java"], ["C#"]])
    #expect(try texts(table) { $0.labelSeparator = "#" }.map(\.labels) == [["C#", "Java"], ["C#"]])
    let joined = self.table { $0.joined(separator: ";") }
    #expect(try texts(joined) { $0.knownLabels = ["build;noise", "price"] }[1].labels == ["build;noise"])
  }

  @Test func readsVectorsByPosition() throws {
    let expected = [["2"], ["0", "1"], ["1"], ["0"], ["1", "2"], ["2"]]
    let rows = lines(6) {
      #"{"text": "kettle \#($0)", "label": [\#(Self.vector(Self.sets[$0], separator: ", "))]}"#
    }
    #expect(try texts(rows, as: "a.jsonl").map(\.labels) == expected)
    #expect(try texts(table { "[\(Self.vector($0, separator: ". ")).]" }).map(\.labels) == expected)
    #expect(try texts(table { Self.vector($0, separator: ",") }).map(\.labels) == expected)
    #expect(try texts(table { Self.vector($0, separator: "") + "0" }).map(\.labels) == expected)
    let numbers = #"[{"text": "a", "label": [0, 1]}, {"text": "b", "label": [1]}]"#
    #expect(try texts(numbers, as: "a.json").map(\.labels) == [["0", "1"], ["1"]])
  }

  @Test func readsAColumnForEachLabel() throws {
    let table =
      "id,comment_text,build,noise,price\n"
      + lines(6) { "\($0),kettle no \($0),\(Self.vector(Self.sets[$0], separator: ","))" }
    #expect(try texts(table).map(\.labels) == Self.sets)
    let corpus = try texts(table + "6,just a kettle,0,0,0\n")
    #expect(corpus.last?.labels == ["none"] && corpus.warningKinds == ["all_zeros"])
    #expect(
      try texts(table) { $0.labelColumn = "build,noise" }.labelCounts == ["build": 2, "noise": 3, "none": 2])
    #expect(try texts(table) { $0.labelColumn = "noise" }.labelCounts == ["0": 3, "1": 3])
    expectError("could each hold", "`labelColumn: urgent,paid`") {
      try texts("text,urgent,paid\na b,1,1\nc d,0,1\ne f,0,0\n")
    }
  }

  @Test func aCellThatIsNeitherYesNorNoIsDamage() {
    let table =
      "text,a,b,c\n" + lines(12) { "kettle no \($0),\($0 == 5 ? "n/a" : "1"),\($0 % 2),\($0 % 3 / 2)" }
    expectError("data.csv:7", "\"n/a\"") { try texts(table) }
    let rows = lines(12) { #"{"text": "kettle", "label": [\#($0 == 5 ? 7 : 1), 0, \#($0 % 2)]}"# }
    expectError("a.jsonl:6", "0 or a 1") { try texts(rows, as: "a.jsonl") }
  }

  @Test func readsNumberedColumnsButNotAnnotators() throws {
    let table = "text,label1,label2\n" + lines(6) { "kettle \($0),\(Self.sets[$0].joined(separator: ","))" }
    #expect(try texts(table).map(\.labels) == Self.sets)
    expectError("could each hold") { try texts("text,label1,label2\na b,x,x\nc d,y,x\ne f,x,y\n") }
  }

  @Test func spacesPartLabelsOnlyUnderAPlural() throws {
    let table = table { $0.joined(separator: " ") }
    #expect(try texts(table.replacing("label", with: "tags")).map(\.labels) == Self.sets)
    #expect(try texts(table)[1].labels == ["build noise"])
  }

  func task(_ text: String, _ results: String...) -> String {
    #"{"data": {"text": "\#(text)"}, "annotations": [{"result": [\#(results.joined(separator: ","))]}]}"#
  }

  @Test func readsLabelStudiosTaxonomyAndOldDoccano() throws {
    let taxonomy = task("a b", #"{"value": {"taxonomy": [["Review", "good"], ["Spam"]]}}"#)
    #expect(try texts("[\(taxonomy)]", as: "a.json").pairs == ["Review > good+Spam: a b"])
    let doccano = lines(2) {
      #"{"text": "t \#($0)", "annotations": [{"id": 9, "label": \#($0 + 3), "user": 1}], "meta": {}}"#
    }
    #expect(try texts(doccano, as: "a.jsonl").pairs == ["3: t 0", "4: t 1"])
  }

  @Test func keepsLabelStudiosQuestionsApart() throws {
    func answer(_ question: String, _ choice: String) -> String {
      #"{"from_name": "\#(question)", "value": {"choices": ["\#(choice)"]}}"#
    }
    let tasks =
      "[\(task("a b", answer("mood", "up"), answer("topic", "film"))), \(task("c d", answer("topic", "food")))]"
    let corpus = try texts(tasks, as: "a.json")
    #expect(corpus.pairs == ["up: a b"] && corpus.warnings[0].message.contains("`labelColumn: topic`"))
    #expect(try dataset(tasks, as: "a.json").kind == .labeledText)
    #expect(try texts(tasks, as: "a.json") { $0.labelColumn = "topic" }.pairs == ["film: a b", "food: c d"])
  }

  @Test func prodigysRejectionsOfOneQuestionAreLabels() throws {
    func tasks(_ labels: String...) -> String {
      lines(3) {
        #"{"text": "t \#($0)", "label": "\#(labels[$0])", "answer": "\#(["accept", "reject", "ignore"][$0])"}"#
      }
    }
    #expect(try texts(tasks("RUDE", "RUDE", "RUDE"), as: "a.jsonl").pairs == ["RUDE: t 0", "NOT_RUDE: t 1"])
    #expect(try texts(tasks("RUDE", "SPAM", "RUDE"), as: "a.jsonl").pairs == ["RUDE: t 0"])
  }
}
