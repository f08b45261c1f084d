import Glossa
import GlossaCorpora

func sentences(files: [String: String], _ configure: Configure = { _ in }) throws -> Corpus<TaggedSentence> {
  try withFiles(files.mapValues { Array($0.utf8) }) {
    try Corpus(contentsOf: $0, options: options(configure))
  }
}

extension Corpus<TaggedSentence> {
  /// Every span as `its tokens/label`.
  var spans: [String] {
    let scheme = TagScheme(detectingIn: map(\.tags))
    return flatMap { sentence in
      scheme.spans(in: sentence.tags).map {
        sentence.tokens[$0.tokens].joined(separator: " ") + "/" + $0.label
      }
    }
  }
}
