import GlossaCorpora
import Testing

struct BracketColumnsTests {
  private let document = """
    #begin document (news/a); part 000
    news/a 0 0 New  NNP (TOP(S(NP* -   -  - Ann (GPE* (ARG0* (3
    news/a 0 1 York NNP *)         -   -  - Ann *)    *)     3)
    news/a 0 2 won  VBD (VP*)))    win 01 1 Ann *     (V*)   -

    news/a 0 0 Mira NNP (TOP(NP*   -   -  - Ann (PERSON) -
    news/a 0 1 #    NN  *))        -   -  - Ann *        -

    #end document
    """

  @Test(arguments: ["a.v4_gold_conll", "a.conll", "a.txt"])
  func readsTheFirstBracketsThatDoNotNest(name: String) throws {
    let read = try sentences(document, as: name)
    #expect(read.marked == ["New/B-GPE York/I-GPE won", "Mira/B-PERSON #"] && read.warnings.isEmpty)
    #expect(try dataset(document, as: name) { $0.format = .conll }.rows.map(\.text)[0] == "New York won")
  }

  @Test func readsTheColumnThatIsNamed() throws {
    #expect(try sentences(document, as: "a.txt") { $0.tagColumn = "5" }.marked[1] == "Mira/NNP #/NN")
    let outermost = try sentences(document, as: "a.txt") { $0.tagColumn = "6" }
    #expect(outermost.spans == ["New York won/TOP", "Mira #/TOP"])
    #expect(outermost.warningKinds == ["overlapping_span"])
  }

  @Test func namesWhatItCannotRead() {
    let joined = document.replacing("York NNP *)         -   -  - Ann *)    *)     3)", with: "York")
    expectError("a.txt:3", "only 4 columns") { try dataset(joined, as: "a.txt") }
    expectError("brackets nest", "tagColumn") { try sentences("We (S(NP*)\nwon *)\n", as: "a.txt") }
    expectError("a.txt:1", "never closed") { try sentences("New (GPE*\nYork *\n", as: "a.txt") }
    expectError("a.txt:2", "neither opens") { try sentences("Oslo (GPE)\nwon *)\nit *\n", as: "a.txt") }
  }
}
