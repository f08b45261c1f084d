// Prints the median seconds, over five passes, of one of the library's loops, or the stages of training as JSON.
// Usage: Throughput read CORPUS | decode JSONL | tag CORPUS MODEL | classify CORPUS MODEL | stages CORPUS MODEL
import Glossa
import GlossaCorpora

struct Review: Decodable {
  let text: String
  let label: String
}

/// The loop to time, which returns how many things it made.
func loop(named name: String?, files: [URL]) throws -> () throws -> Int {
  switch (name, files.count) {
  case ("read", 1): return { try Corpus<LabeledText>(contentsOf: files[0]).count }
  case ("decode", 1):
    let lines = try Data(contentsOf: files[0]).split(separator: 0x0A)
    let decoder = JSONDecoder()
    return { try lines.map { try decoder.decode(Review.self, from: $0) }.count }
  case ("tag", 2):
    let sentences = try Corpus<TaggedSentence>(contentsOf: files[0]).map(\.tokens)
    let tagger = try WordTagger(contentsOf: files[1])
    return { tagger.tags(for: sentences).count }
  case ("classify", 2):
    let texts = try Corpus<LabeledText>(contentsOf: files[0]).map(\.text)
    let classifier = try TextClassifier(contentsOf: files[1])
    return { texts.count { classifier.prediction(for: $0).label != nil } }
  default: throw GlossaError("give read CORPUS, decode JSONL, tag CORPUS MODEL, or classify CORPUS MODEL")
  }
}

let arguments = CommandLine.arguments.dropFirst()
let files = arguments.dropFirst().map { URL(filePath: $0) }
if arguments.first == "stages", files.count == 2 {
  print(try timeStages(training: files[0], writing: files[1]).text())
  exit(0)
}
let pass = try loop(named: arguments.first, files: files)
let times = try (0..<5).map { _ in
  try ContinuousClock().measure {
    guard try pass() > 0 else { throw GlossaError("the corpus is empty") }
  }
}
print(times.sorted()[2] / .seconds(1))
