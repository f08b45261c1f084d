import Glossa
import Testing

struct TagSchemeTests {
  private func tags(_ text: String) -> [String] { text.split(separator: " ").map(String.init) }

  @Test(arguments: [
    ("DET NOUN VERB", TagScheme.Kind.plain),
    ("DT JJ NN VBZ RB NONE", .plain),
    ("S M L S", .plain),
    ("_ _ Product Product _", .bare),
    ("NONE NONE CITY", .bare),
    ("O O E-MAIL E-MAIL", .bare),
    ("I-PER I-PER B-PER O I-LOC", .iob1),
    ("B-PER I-PER B-PER O B-LOC", .iob2),
    ("B_city I_city O", .iob2),
    ("B I O B", .iob2),
    ("B-PER I-PER L-PER O U-LOC", .bilou),
    ("B-PER I-PER E-PER O S-LOC", .bilou),
    ("B M E S", .bilou),
    ("I-PER E-PER O E-LOC", .bilou),
  ])
  func detectsTheSchemeAndWritesTheSameTagsBack(text: String, kind: TagScheme.Kind) {
    let scheme = TagScheme(detectingIn: [tags(text)])
    #expect(scheme.kind == kind)
    #expect(scheme.isWellFormed(tags(text)))
  }

  @Test func aNamedOutsideTagImpliesSpans() {
    let scheme = TagScheme(detectingIn: [tags("x Name Name y")], outsideTag: "x")
    #expect(scheme.spans(in: tags("x Name Name")) == [TagSpan(label: "Name", tokens: 1..<3)])
  }

  @Test func aTagThatCannotContinueASpanStartsOne() {
    let scheme = TagScheme(.iob2)
    let broken = tags("I-PER I-LOC O I-LOC I-LOC B-LOC")
    #expect(scheme.spans(in: broken).map(\.tokens) == [0..<1, 1..<2, 3..<5, 5..<6])
    #expect(!scheme.isWellFormed(broken))
  }

  @Test(arguments: [TagScheme.Kind.iob1, .iob2, .bilou])
  func neighbouringSpansStayApart(kind: TagScheme.Kind) {
    let scheme = TagScheme(kind)
    let spans = [0..<1, 1..<4, 5..<7].map { TagSpan(label: "A-B", tokens: $0) }
    #expect(scheme.spans(in: scheme.tags(for: spans, tokenCount: 8)) == spans)
  }

  @Test func plainTagsMarkNoSpans() {
    #expect(TagScheme(.plain).spans(in: tags("NOUN NOUN")).isEmpty)
    #expect(TagScheme(detectingIn: []).kind == .plain)
  }
}
