import Glossa
import GlossaEvaluation

/// One self-contained page on which to explore topics, and to name them.
package struct TopicPage {
  private static let width: Float = 1000
  private static let height: Float = 760
  private static let margin: Float = 30

  private let title: String
  private let topics: [Topic]
  private let points: [MapPoint]
  private let renaming: String

  /// - Parameters:
  ///   - title: What the texts are, such as their file's name.
  ///   - topics: The topics, in order.
  ///   - points: The texts to draw.
  ///   - renaming: The name of the setting that renames labels, as the reader would write it.
  package init(title: String, topics: [Topic], points: [MapPoint], renaming: String) {
    self.title = title
    self.topics = topics
    self.points = points
    self.renaming = renaming
  }

  private var textCount: Int { topics.reduce(0) { $0 + $1.count } }

  package var html: String {
    let frame = PageFrame(
      kind: "Glossa topics", title: title,
      subtitle: "\(textCount.counted("text")) in \(topics.count.counted("topic"))", style: .topicStyle)
    let shown =
      points.count < textCount
      ? "The dots are \(points.count.grouped) of the texts, with no near-copies" : "Each dot is a text"
    let sections = [
      PageFrame.Section(
        id: "map", title: "Map",
        introduction:
          "\(shown), and like texts lie together. Point at one to read it, and click it to see its topic.",
        content: explorer),
      PageFrame.Section(
        id: "topics", title: "Topics",
        introduction:
          "Name the topics that you would keep as labels. Topics that get the same name are merged.",
        content: cards),
    ]
    return frame.document(summary: nil, sections: sections).text
  }

  private var explorer: HTML {
    let byTopic = Dictionary(grouping: points, by: \.topic)
    let groups: [HTML] = topics.map { topic in
      "<g \(attributes(of: topic))>\(each: byTopic[topic.number, default: []].map(dot))</g>\n"
    }
    let entries: [HTML] = topics.map { topic in
      """
      <button \(attributes(of: topic))><i></i><span dir="auto">\(heading(of: topic))</span>\
      <small>\(topic.count.grouped)</small></button>
      """
    }
    return """
      <div class="atlas card">
      <div class="plane">
      <svg viewBox="0 0 \(Int(Self.width)) \(Int(Self.height))" role="img" aria-label="A map of the texts">\(each: groups)</svg>
      <div class="captions"></div><div class="tip" dir="auto" hidden></div>
      <div class="zoom"><button data-zoom="1.6" aria-label="Zoom in">+</button>\
      <button data-zoom="0.625" aria-label="Zoom out">−</button><button data-zoom="0">Reset</button></div>
      </div>
      <div class="side">
      <input type="search" placeholder="Search the texts" aria-label="Search the texts">
      <div class="legend">\(each: entries)</div>
      <div class="found" hidden><p><b></b><button>All topics</button></p><ul></ul></div>
      </div>
      </div>
      """
  }

  /// A line of no length, whose round ends keep their size at any zoom.
  private func dot(_ point: MapPoint) -> HTML {
    let x = Double(Self.margin + point.place.x * (Self.width - 2 * Self.margin))
    let y = Double(Self.margin + point.place.y * (Self.height - 2 * Self.margin))
    return "<path d=\"M\(x, places: 1) \(y, places: 1)h0\" data-text=\"\(Self.shortened(point.text))\"/>"
  }

  private var cards: HTML {
    let cards: [HTML] = topics.map { topic in
      let chips: [HTML] = topic.keywords.map { "<span class=\"chip\" dir=\"auto\">\($0)</span>" }
      let examples: [HTML] = topic.examples.map { "<li dir=\"auto\">\(Self.shortened($0))</li>" }
      let share = (Double(topic.count) / Double(textCount)).asPercentage
      return """
        <div class="topic card" \(attributes(of: topic)) data-name="\(topic.keywords.joined(separator: " "))">
        <h3><i></i><a href="#map">Topic \(topic.number)</a><small>\(topic.count.counted("text")) · \(share)</small></h3>
        <div class="chips">\(each: chips)</div><ul>\(each: examples)</ul>
        <input type="text" placeholder="Name this topic" aria-label="The name of topic \(topic.number)">
        </div>

        """
    }
    return """
      <div class="list">\(PageFrame.filter(count: topics.count, noun: "topic"))<div class="cards">\(each: cards)</div></div>
      <div class="naming card" data-setting="\(renaming)" hidden><h3>Train with these names</h3><code></code></div>
      <script>\(HTML.topicScript)</script>
      """
  }

  /// A few topics share the hues evenly. Many are a golden angle apart, so that the largest differ most.
  private func attributes(of topic: Topic) -> HTML {
    let step = topics.count <= 8 ? 360 / Double(topics.count) : 137.508
    let hue = (250 + step * Double(topic.number - 1)).truncatingRemainder(dividingBy: 360)
    return "data-topic=\"\(topic.number)\" style=\"--angle:\(hue);--shade:\((topic.number - 1) / 8 % 3)\""
  }

  private func heading(of topic: Topic) -> String {
    topic.keywords.isEmpty ? "Topic \(topic.number)" : topic.keywords.prefix(3).joined(separator: ", ")
  }

  private static func shortened(_ text: String) -> String {
    let start = String(text.unicodeScalars.prefix(300))
    return start.utf8.count < text.utf8.count ? start + "…" : text
  }
}
