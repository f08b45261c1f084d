/// What every report's page has around its content: the head, the styles, the navigation bar and the script.
package struct PageFrame {
  /// A part of the page, with an entry in its navigation bar.
  package struct Section {
    let id: String
    let title: String
    let introduction: String
    let content: HTML

    package init(id: String, title: String, introduction: String, content: HTML) {
      self.id = id
      self.title = title
      self.introduction = introduction
      self.content = content
    }
  }

  /// The kind of page, such as "Glossa report".
  let kind: String
  let title: String
  let subtitle: String
  /// What this kind of page adds to `HTML.pageStyle`.
  let style: HTML

  package init(kind: String, title: String, subtitle: String, style: HTML) {
    self.kind = kind
    self.title = title
    self.subtitle = subtitle
    self.style = style
  }

  package func document(summary: HTML?, sections: [Section]) -> HTML {
    let links: [HTML] = sections.map { "<a href=\"#\($0.id)\">\($0.title)</a>" }
    let bodies: [HTML] = sections.map {
      """
      <section id="\($0.id)"><h2>\($0.title)</h2><p class="introduction">\($0.introduction)</p>
      \($0.content)</section>

      """
    }
    return """
      <!doctype html>
      <html lang="en">
      <head>
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <meta http-equiv="Content-Security-Policy"
        content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
      <title>\(title) · \(kind)</title>
      <style>\(HTML.pageStyle)\(style)</style>
      </head>
      <body>
      <header><p class="eyebrow">\(kind)</p><h1>\(title)</h1><p>\(subtitle)</p></header>
      <nav>\(each: links)</nav>
      <main>
      \(summary)
      \(each: bodies)</main>
      <script>\(HTML.script)</script>
      </body>
      </html>

      """
  }

  /// A search field, for a list too long to scan.
  package static func filter(count: Int, noun: String) -> HTML? {
    guard count > 15 else { return nil }
    let prompt = "Filter \(count.counted(noun))"
    return "<input type=\"search\" placeholder=\"\(prompt)\" aria-label=\"\(prompt)\">"
  }

  /// The first few of some examples, and the others folded away.
  package static func folding(_ items: [HTML]) -> HTML {
    let rest = Array(items.dropFirst(8))
    let more: HTML = "<details><summary>Show \(rest.count) more</summary>\(each: rest)</details>"
    return "\(each: Array(items.prefix(8)))\(rest.isEmpty ? nil : more)"
  }
}
