import GlossaCorpora
import Testing

struct ColumnChooserTests {
  let reviews =
    "stars,title,body\n5,Lovely,We ate very well here\n1,Poor,The soup came late and cold\n5,Great,Best pie in the whole town\n"

  @Test func namesATitleThatItDoesNotRead() throws {
    let corpus = try texts(reviews)
    #expect(corpus.pairs[0] == "5: We ate very well here")
    #expect(corpus.warnings.first?.message.contains("`textColumns: title` `textColumns: body`") == true)
  }

  @Test func joinsSeveralTextColumns() throws {
    for configure: Configure in [
      { $0.textColumns = ["TITLE", "3"] }, { $0.preferredTextColumns = ["title", "body"] },
    ] {
      let corpus = try texts(reviews, as: "data.csv", configure)
      #expect(corpus[0].text == "Lovely\nWe ate very well here")
      #expect(corpus.textColumns == ["title", "body"] && corpus.warnings.isEmpty)
    }
  }

  @Test func findsColumnsByContent() throws {
    let corpus = try texts(
      "nr,wann,was,wohin\n1,2024-01-05,Die Rechnung fehlt,Kasse\n2,2024-01-06,Das Paket ist weg,Post\n3,2024-01-07,Bitte neu buchen,Kasse\n"
    )
    #expect(
      corpus.pairs == ["Kasse: Die Rechnung fehlt", "Post: Das Paket ist weg", "Kasse: Bitte neu buchen"])
  }

  @Test func namesBothColumnsThatCouldServe() {
    expectError("\"sentiment\" and \"topic\"", "`labelColumn: sentiment`") {
      try texts("text,sentiment,topic\na b,pos,food\nc d,neg,wine\n")
    }
    expectError("\"review\" and \"comment\"", "`textColumns: review`") {
      try texts("review,comment,label\na b c,d e f,pos\ng h i,j k l,neg\n")
    }
  }

  @Test func listsTheColumnsWhenOneIsUnknown() {
    expectError("\"bdy\"", "\"stars\", \"title\" or \"body\"", "Did you mean \"body\"") {
      try texts(reviews) { $0.textColumns = ["bdy"] }
    }
  }

  @Test func readsNestedKeysAndIdentifiers() throws {
    let lines =
      #"{"id": 7, "text": "a b", "meta": {"section": "news"}}"# + "\n"
      + #"{"id": 8, "text": "c d", "meta": {"section": "sport"}}"#
    let corpus = try texts(lines, as: "data.jsonl") { $0.labelColumn = "meta.section" }
    #expect(
      corpus.examples == [
        LabeledText(text: "a b", label: "news", id: "7"), LabeledText(text: "c d", label: "sport", id: "8"),
      ])
  }

  @Test func namesTheTrainerForTheOtherKindOfData() {
    expectError("TaggerTrainer") {
      try texts(#"[{"tokens": ["a", "b"], "labels": ["X", "O"]}]"#, as: "data.json")
    }
    expectError("TaggerTrainer") { try texts("Ann B-PER\nruns O\n\nBob B-PER\n", as: "data.txt") }
    expectError("ClassifierTrainer") { try sentences(reviews, as: "data.csv") }
    expectError("ClassifierTrainer") {
      try sentences("text,label\nGood one,pos\nBad one,neg\nFine one,pos\n", as: "data.csv")
    }
  }
}
