import GlossaWorkflows

/// A secret that a client must show.
package struct AccessToken: Sendable {
  let text: String

  /// A new secret of 128 bits, from the system's generator.
  package static func random() -> AccessToken {
    AccessToken(text: (0..<32).map { _ in String(Int.random(in: 0..<16), radix: 16) }.joined())
  }

  /// Compares in a time that does not tell how much of `candidate` is right.
  func matches(_ candidate: String?) -> Bool {
    guard let candidate, candidate.utf8.count == text.utf8.count else { return false }
    return zip(candidate.utf8, text.utf8).reduce(0) { $0 | ($1.0 ^ $1.1) } == 0
  }
}

extension AccessToken {
  /// The one word in `contents`, which came from the file or the variable called `source`.
  package init(in contents: String, from source: String) throws {
    let words = contents.split { $0.isWhitespace || $0 == "\u{FEFF}" }
    guard words.count == 1, words[0].utf8.allSatisfy({ (0x21...0x7E).contains($0) }) else {
      throw GlossaError(
        words.isEmpty ? "it holds no token" : "a token must be one word of ASCII letters, digits and marks",
        remedy: "Make one with `openssl rand -hex 32`.", file: source)
    }
    text = String(words[0])
  }
}
