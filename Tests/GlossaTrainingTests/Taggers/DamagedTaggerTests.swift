import Glossa
import GlossaCorpora
import GlossaTraining
import Testing

/// A file with a right checksum may still hold anything. It must be refused, or run without a trap.
struct DamagedTaggerTests {
  /// Copies of `component` with one section or the settings damaged, anywhere in its tree.
  private func damaged(_ component: ModelComponent, using generator: inout SeededGenerator)
    -> [ModelComponent]
  {
    var copies = [component]
    copies[0].settings = ["states": []]
    for (name, section) in component.sections.sorted(by: { $0.key < $1.key }) {
      let scrambled = section.map { generator.uniform() < 0.2 ? UInt8(generator.integer(below: 256)) : $0 }
      for bytes in [scrambled, section.map { _ in 255 }, section.map { _ in 0 }, Array(section.dropLast(8))] {
        copies.append(component)
        copies[copies.count - 1].sections[name] = StoredArray(bytes)
      }
    }
    for (name, child) in component.children.sorted(by: { $0.key < $1.key }) {
      for copy in damaged(child, using: &generator) {
        copies.append(component)
        copies[copies.count - 1].children[name] = copy
      }
    }
    return copies
  }

  /// How many of the damaged copies of `file` are refused, and how many give an answer.
  private func fates(of file: ModelFile, run: (ModelFile, String) throws -> Int) -> (
    refused: Int, answered: Int
  ) {
    var generator = SeededGenerator(seed: 1)
    let answers = damaged(file.root, using: &generator).map { root in
      var copy = file
      copy.root = root
      return try? run(copy, "Ana's AT&T saw Oslo.")
    }
    return (answers.count { $0 == nil }, answers.count { $0 ?? 0 > 0 })
  }

  @Test func aTagger() throws {
    var trainer = TaggerTrainer()
    trainer.gazetteer = try GazetteerTrainer().train(on: ["city": ["Oslo", "New York"]])
    let fates = try fates(of: trainer.train(on: Corpus([TaggedSentence("AT&T/B-ORG saw Oslo/B-LOC")])).file) {
      file, text in
      let tagger = try WordTagger(file: file)
      return tagger.explanations(for: tagger.prediction(for: text)).count
    }
    #expect(fates.refused > 10 && fates.answered > 10)
  }

  @Test func aLemmatizer() throws {
    let fates = try fates(
      of: LemmatizerTrainer().train(on: Corpus([TaggedSentence("We/we saw/see dogs/dog")])).file
    ) { file, text in
      try Lemmatizer(file: file).tokens(in: text).count
    }
    #expect(fates.refused > 10 && fates.answered > 10)
  }
}
