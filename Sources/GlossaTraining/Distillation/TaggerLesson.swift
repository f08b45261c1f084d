import Glossa
import GlossaCorpora
import GlossaEvaluation

/// Sentences with what a tagger's student is to learn of each.
///
/// The probabilities of a sentence's taggings are stood for by the teacher's best one and a few that are drawn
/// at random, so the student's loss is the cross-entropy over whole sequences (Kim and Rush, 2016).
struct TaggerLesson {
  private static let drawCount = 7

  /// The sentences, with the teacher's best tags.
  let answered: Corpus<TaggedSentence>
  /// The same, but with the true tags where there are any.
  let taught: Corpus<TaggedSentence>
  let truth: TrueAnswers
  /// For each sentence without true tags, the teacher's other taggings.
  let alternatives: [[Tagging]]

  /// - Parameter corpus: Sentences of bounded length, each with a token or more.
  init(_ corpus: Corpus<TaggedSentence>, teacher: WordTagger, seed: UInt64, monitor: ProgressMonitor) throws {
    let scheme = teacher.scheme
    let tagged = scheme.rewriting(corpus.examples)
    let known = Set(scheme.classes(of: teacher.labels))
    let truth = TrueAnswers(in: corpus, teacher: teacher.file) { row in
      scheme.classes(of: tagged[row].tags).first { !known.contains($0) }
    }
    let samples = try Self.samples(of: corpus, by: teacher, seed: seed, monitor: monitor)
    self.truth = truth
    answered = corpus.updatingExamples { row, sentence in sentence.tags = samples[row][0].tags }
    taught = answered.updatingExamples { row, sentence in
      if truth.rows.contains(row) { sentence.tags = tagged[row].tags }
    }
    alternatives = samples.indices.map { truth.rows.contains($0) ? [] : Array(samples[$0].dropFirst()) }
  }

  /// The teacher's other taggings as paths.
  func alternativePaths(in encoding: TagEncoding) -> [Int: [WeightedPath]] {
    var paths: [Int: [WeightedPath]] = [:]
    for (row, taggings) in alternatives.enumerated() where !taggings.isEmpty {
      paths[row] = taggings.map { WeightedPath(states: encoding.path(of: $0.tags), weight: $0.weight) }
    }
    return paths
  }

  private static func samples(
    of corpus: Corpus<TaggedSentence>, by teacher: WordTagger, seed: UInt64, monitor: ProgressMonitor
  ) throws -> [[Tagging]] {
    let scheme = teacher.scheme
    let size = 64
    let done = Locked(0)
    let blocks = try Parallel.mapBlocks(of: corpus.count, size: size) { rows in
      try monitor.report("Asking the teacher", size * (done.increment() - 1), of: corpus.count)
      var generator = SeededGenerator(seed: seed, stream: rows.lowerBound)
      return teacher.taggings(for: rows.map { corpus[$0].tokens }, drawCount: drawCount, using: &generator)
    }
    guard scheme.marksSpans else { return Array(blocks.joined()) }
    // An imported teacher may start a span with a tag that only continues one.
    return blocks.joined().map { sample in
      sample.map { given in
        var tagging = given
        tagging.tags = scheme.tags(for: scheme.spans(in: given.tags), tokenCount: given.tags.count)
        return tagging
      }
    }
  }
}
