import GlossaCorpora
import GlossaTestSupport
import Testing

/// The model-written files of labelled texts in Tests/Cases, read as `train` and as `check` read them.
struct LabeledCaseTests {
  static let aspects = ["build": 6, "delivery": 4, "noise": 4, "price": 4]
  static let verdicts = ["good": 6, "bad": 6]
  static let labelCounts: [String: [String: Int]] = [
    "multi-hot.jsonl": ["0": 4, "1": 6, "2": 4, "3": 4],
    "indicator-columns.csv": aspects,
    "ls-choices.csv": aspects,
    "doccano-hash.csv": aspects,
    "ls-taxonomy.json": ["Review > good": 6, "Review > bad": 6],
    "doccano-old-cat.jsonl": ["3": 6, "4": 6],
    "ls-two-groups.json": ["Positive": 1, "Negative": 1],
    "prodigy-binary.jsonl": ["COMPLAINT": 6, "NOT_COMPLAINT": 6],
    "python-lists.csv": verdicts,
    "header-unlabelled.csv": verdicts,
    "fasttext-comma.txt": verdicts,
    "label-first.txt": verdicts,
    "file-per-label": verdicts,
    "weka.arff": verdicts,
    "bool.xlsx": ["TRUE": 1, "FALSE": 1],
    "case.xlsx": ["a": 1, "b": 1],
    "book2.xlsx": ["a": 1, "b": 1],
    "unicode-path.zip": ["спорт": 1, "музыка": 1],
    "swapped-header.csv": ["pos": 2, "neg": 2],
  ]

  @Test(arguments: labelCounts.keys.sorted())
  func readsTheLabels(name: String) throws {
    let url = Checkout.url("Tests/Cases/" + name)
    #expect(try Corpus<LabeledText>(contentsOf: url).labelCounts == Self.labelCounts[name])
    #expect(try DatasetProfile(Dataset(contentsOf: [url])).labelCounts == Self.labelCounts[name])
  }
}
