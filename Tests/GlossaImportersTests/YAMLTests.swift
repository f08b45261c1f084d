import GlossaImporters
import Testing

struct YAMLTests {
  @Test func readsRowsWithAliasesAndMerges() throws {
    let yaml = "- &first {text: so good, label: pos}\n- <<: *first\n  text: 'lovely: truly'\n- *first"
    #expect(try pairs(["a.yaml": yaml]) == ["pos: so good", "pos: lovely: truly", "pos: so good"])
  }

  @Test func readsSnips() throws {
    let yaml = """
      type: intent
      name: light
      slots: [{name: where, entity: room}]
      utterances:
        - make the [where] [tone:color](deep red)
      ---
      type: entity
      name: room
      values: [[hall]]
      """
    #expect(try pairs(["a.yaml": yaml]) == ["light: make the hall deep red"])
    #expect(
      try read(["a.yaml": yaml], as: TaggedSentence.self)[0].tags == [
        "O", "O", "B-where", "B-tone", "I-tone",
      ])
  }

  @Test func namesNumbersByADataSetsCard() throws {
    let card = """
      ---
      dataset_info:
        features:
        - name: tokens
          sequence: string
        - name: ner_tags
          sequence:
            class_label:
              names:
                '0': O
                '1': B-PER
      ---
      # A card
      """
    let files = ["README.md": card, "data/train.jsonl": #"{"tokens": ["Ann", "left"], "ner_tags": [1, 0]}"#]
    #expect(try read(files, as: TaggedSentence.self).map(\.tags) == [["B-PER", "O"]])
  }

  @Test(arguments: [
    "hi:\n- good day\nbye:\n- no", "intents:\n  hi: [good day]\n  bye: [no]",
    "text: [good day, no]\nlabel: [hi, bye]",
  ])
  func readsTheShapesOfJSON(yaml: String) throws {
    #expect(try pairs(["a.yml": yaml]) == ["hi: good day", "bye: no"])
  }

  @Test(arguments: [
    ("include: [src, lib]\nexclude: [build]", "no list of texts"),
    ("language: c\ninstall: [make all]\nscript: [make test]", "no list of texts"),
    ("services:\n  web:\n    image: x", "no list of texts"),
    ("nlu:\n- intent: a\n\t- b", "a.yml:3: broken YAML"),
    ("a: b\nc: \u{7}", "a.yml:2: broken YAML"), ("a: &x [*x]", "no whole anchor"),
    (String(repeating: "[", count: 200), "nests deeper than the limit of 128"),
  ])
  func refuses(yaml: String, message: String) {
    #expect(refusal { try pairs(["a.yml": yaml]) }.contains(message))
  }

  @Test func boundsWhatAliasesStandFor() {
    let wide = (1..<40).map { "k\($0): &a\($0) [*a\($0 - 1), *a\($0 - 1)]" }
    #expect(
      refusal { try pairs(["a.yml": (["k0: &a0 x"] + wide).joined(separator: "\n")]) }.contains(
        "aliases expand"))
    let deep = (1..<200).map { "k\($0): &a\($0) [*a\($0 - 1)]" }
    #expect(
      refusal { try pairs(["a.yml": (["k0: &a0 x"] + deep).joined(separator: "\n")]) }.contains(
        "nests deeper"))
  }
}
