import Glossa
import GlossaTestSupport
import GlossaTraining
import Testing

@testable import GlossaDiscovery

struct TopicModelTests {
  private let texts = Themes.texts(count: 80)

  private func model(_ texts: [String], topicCount: Int? = nil) throws -> TopicModel {
    try TopicModel(of: .embedded(texts), shownAs: texts, topicCount: topicCount)
  }

  private func findsTheThemes(_ model: TopicModel) -> Bool {
    Set(model.rowTopics.prefix(4)).count == 4
      && texts.indices.allSatisfy { model.rowTopics[$0] == model.rowTopics[$0 % 4] }
  }

  @Test func theNumberOfTopicsIsFound() throws {
    let model = try model(texts)
    #expect(model.topics.map(\.count) == [20, 20, 20, 20] && findsTheThemes(model))
    for theme in 0..<4 {
      let topic = model.topics[model.rowTopics[theme] - 1]
      #expect(
        topic.keywords.flatMap { $0.split(separator: " ") }.allSatisfy {
          Themes.words[theme].contains(String($0))
        })
      #expect(
        topic.examples.count == 4
          && topic.examples.allSatisfy { texts.firstIndex(of: $0).map { $0 % 4 } == theme })
    }
  }

  @Test func oneThreadGivesTheSameTopics() throws {
    #expect(
      try withThreadLimit(1) { try model(texts, topicCount: 7).topics } == model(texts, topicCount: 7).topics)
  }

  @Test(arguments: [nil, 4])
  func aFormLetterMakesNoTopicButGetsOne(topicCount: Int?) throws {
    let model = try model(
      texts + (0..<200).map { "This message \($0) is private, please delete it" }, topicCount: topicCount)
    #expect(model.topics.map(\.count) == [220, 20, 20, 20] && findsTheThemes(model))
  }

  @Test(arguments: [
    ["owl"], ["owl", "", " "], ["owl", "owl", "owl"], ["xa", "xb", "xc", "xd", "xe", "xf", "xg"],
  ])
  func textsThatCannotBePartedAreOneTopic(texts: [String]) throws {
    for topicCount in [nil, 3] {
      let model = try model(texts, topicCount: topicCount)
      #expect(model.topics.map(\.count) == [texts.count] && model.rowTopics.allSatisfy { $0 == 1 })
      #expect(try model.map().allSatisfy { (0...1).contains($0.place.x) && (0...1).contains($0.place.y) })
    }
  }

  @Test func onTheMapEachTextsNearestHasItsTopic() throws {
    let points = try model(texts, topicCount: 4).map()
    #expect(points.count == texts.count)
    for point in points {
      func distance(_ other: MapPoint) -> Float {
        ((other.place - point.place) * (other.place - point.place)).sum()
      }
      let nearest = points.filter { $0.text != point.text }.min { distance($0) < distance($1) }
      #expect(nearest?.topic == point.topic)
    }
  }

  @Test func theSilhouetteIsThatOfEveryPair() throws {
    let vectors = try TextPool.embedded(Themes.texts(count: 9)).vectors
    let clusters = [[0, 4, 8, 3], [1, 5], [2, 6, 7]]
    func distance(_ row: Int, _ cluster: [Int]) -> Double {
      let others = cluster.filter { $0 != row }
      return others.reduce(0) { $0 + 1 - BLAS.dot(vectors[row], vectors[$1]) } / Double(others.count)
    }
    let widths = clusters.flatMap { own in
      own.map { row in
        let next = clusters.filter { $0 != own }.map { distance(row, $0) }.min() ?? 0
        return (next - distance(row, own)) / max(next, distance(row, own))
      }
    }
    #expect(abs(vectors.silhouette(of: clusters) - widths.reduce(0, +) / 9) < 1e-4)
  }
}
