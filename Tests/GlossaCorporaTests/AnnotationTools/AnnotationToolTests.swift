import Foundation
import GlossaCorpora
import Testing

struct AnnotationToolTests {
  @Test func readsBratsSpansAndPassesOverItsOtherLines() throws {
    let corpus = try sentences(files: [
      "a.txt": "North and South America", "b.txt": "nothing here", "b.ann": "", "c.txt": "not annotated",
      "a.ann": "T1\tLOC 0 5;16 23\tNorth America\nR1\tNear Arg1:T1 Arg2:T1\n#1\tAnnotatorNotes T1\tsure\n",
      "annotation.conf": "[entities]\nLOC",
    ])
    #expect(corpus.count == 2 && corpus.spans == ["North/LOC", "America/LOC"])
    #expect(corpus.warningKinds == ["unpaired_file", "discontinuous_span"])
  }

  @Test func readsOffsetsThatCountEachLineEndAsCRLF() throws {
    let corpus = try sentences(files: [
      "a.txt": "Oslo\nand Rome\nor Bern",
      "a.ann": "T1\tLOC 0 4\tOslo\nT2\tLOC 10 14\tRome\nT3\tLOC 19 23\tBern\n",
    ])
    #expect(corpus.spans == ["Oslo/LOC", "Rome/LOC", "Bern/LOC"] && corpus.warnings.isEmpty)
  }

  @Test func takesWebAnnosStarForNoValue() throws {
    let header = "#FORMAT=WebAnno TSV 3.3\n#T_SP=a.Mood|kind\n\n\n#Text=so glad\n1-1\t0-2\tso\t*[1]\t\n"
    let corpus = try sentences(header + "1-2\t3-7\tglad\t*[1]|joy[2]\t\n", as: "a.tsv")
    #expect(corpus.spans == ["glad/joy"] && corpus.warningKinds == ["span_without_value"])
    #expect(try sentences(header + "1-2\t3-7\tglad\t*[1]\t\n", as: "a.tsv").spans == ["so glad/Mood"])
  }

  @Test func readsBratInASplit() throws {
    let files = [
      "train/a.txt": "Oslo", "train/a.ann": "T1\tLOC 0 4\tOslo", "test/a.txt": "Rome",
      "test/a.ann": "T1\tLOC 0 4\tRome",
    ]
    #expect(try sentences(files: files).spans == ["Oslo/LOC"])
    #expect(try sentences(files: files) { $0.part = .test }.spans == ["Rome/LOC"])
  }

  @Test func readsBratsAnnotationsNamedAlone() throws {
    let files = ["a.txt": "Oslo", "a.ann": "T1\tLOC 0 4\tOslo", "b.txt": "Rome", "b.ann": ""]
    try withFiles(files.mapValues { Array($0.utf8) }) { folder in
      let url = folder.appending(path: "a.ann")
      let corpus = try Corpus<TaggedSentence>(contentsOf: url)
      #expect(corpus.count == 1 && corpus.spans == ["Oslo/LOC"])
      #expect(RowStream.companion(ofFile: url.path) == folder.appending(path: "a.txt").path)
    }
  }

  @Test func readsOpenNLPsMarks() throws {
    let corpus = try sentences("<START:person> Ann <END> left\n\nto <START> New York <END>", as: "a.train")
    #expect(corpus.map(\.tags) == [["B-person", "O"], ["O", "B-default", "I-default"]])
    expectError("a.train:2", "do not pair up") {
      try sentences("<START:person> Ann <END> left\n<START:person> Bo left", as: "a.train")
    }
  }

  @Test func locatesFaultsOfBrat() {
    expectError("a.ann:2", "is no span") {
      try sentences(files: ["a.txt": "Oslo", "a.ann": "\nT1\tLOC 0\tOslo"])
    }
    expectError("Name the folder") { try sentences("T1\tLOC 0 4\tOslo", as: "a.ann") }
  }

  @Test func takesOneOpinionOfDoccanosMembers() throws {
    let corpus = try texts(files: [
      "ann.jsonl": #"{"id": 1, "text": "fine", "label": ["pos"]}"# + "\n"
        + #"{"id": 2, "text": "poor", "label": []}"#,
      "sam.jsonl": #"{"id": 1, "text": "fine", "label": ["neg"]}"# + "\n"
        + #"{"id": 2, "text": "poor", "label": ["neg"]}"#,
    ])
    #expect(corpus.pairs == ["pos: fine", "neg: poor"] && corpus.warningKinds == ["second_opinion"])
    #expect(corpus.locations[1].description.hasSuffix("sam.jsonl:2"))
  }

  @Test func readsTheCategoriesOfSpaCy2() throws {
    let json = """
      [{"paragraphs": [{"raw": "Bake it", "sentences": [{"tokens": [{"orth": "Bake"}, {"orth": "it"}]}],
        "cats": [{"label": "baking", "value": 1.0}, {"label": "other", "value": 0.0}]}]}]
      """
    #expect(try texts(json, as: "a.json").pairs == ["baking: Bake it"])
  }

  @Test func readsALayerOfWebAnno() throws {
    let file = """
      #FORMAT=WebAnno TSV 3.3
      #T_SP=a.POS|PosValue
      #T_SP=a.NamedEntity|identifier|value


      #Text=Ann Lee, Bo
      1-1\t0-3\tAnn\tNNP\t*[1]\tFULL\\_NAME[1]\t
      1-2\t4-7\tLee\tNNP\t*[1]|*[2]\tFULL\\_NAME[1]|LAST[2]\t
      1-3\t7-8\t,\tPUNCT\t_\t_\t
      1-4\t9-11\tBo\tNNP\t*\tFIRST\t
      """
    let corpus = try sentences(file, as: "a.tsv")
    #expect(corpus.spans == ["Ann Lee/FULL_NAME", "Bo/FIRST"] && corpus[0].text == "Ann Lee, Bo")
    #expect(corpus.warningKinds == ["other_column", "overlapping_span"])
    #expect(
      try sentences(file, as: "a.tsv") { $0.tagColumn = "pos.posvalue" }[0].tags == [
        "NNP", "NNP", "PUNCT", "NNP",
      ])
  }
}
