import Glossa
import GlossaTestSupport
import Testing

/// Keeps the README and the manual true.
struct ManualTests {
  static var pages: [String] {
    get throws {
      let manual = try FileManager.default.contentsOfDirectory(
        atPath: Checkout.url("Notebooks-free-docs").path)
      return ["README.md"]
        + manual.sorted().filter { $0.hasSuffix(".md") }.map { "Notebooks-free-docs/" + $0 }
    }
  }

  /// A page's `sh` blocks run in order, in one shell, in a folder that holds a copy of Datasets/.
  @Test(arguments: try pages)
  func commandsSucceed(page: String) throws {
    let glossa = try CommandRunner()
    try FileManager.default.copyItem(at: Checkout.url("Datasets"), to: glossa.folder["Datasets"])
    let result = try glossa.shell(Self.script(from: lines(of: page)))
    #expect(result.status == 0, "\(page): \(result.errors.suffix(1000))")
  }

  @Test(arguments: try pages + ["Datasets/README.md", "Datasets/Models/README.md"])
  func linksLeadToFilesAndHeadings(page: String) throws {
    let url = Checkout.url(page)
    let text = try prose(at: url).replacing(/`[^`\n]*`/, with: "")
    for (link, path, anchor) in text.matches(of: /\]\(([^)#:]*)(?:#([^)]*))?\)/).map(\.output) {
      let target = path.isEmpty ? url : url.deletingLastPathComponent().appending(path: path)
      let exists = FileManager.default.fileExists(atPath: target.path)
      #expect(exists, "\(page): \(link)")
      guard exists, let anchor else { continue }
      let hasHeading = try Self.anchors(in: prose(at: target)).contains(String(anchor))
      #expect(hasHeading, "\(page): \(link)")
    }
  }

  @Test func theReadmeListsEveryPage() throws {
    let readme = try prose(at: Checkout.url("README.md"))
    #expect(try Self.pages.dropFirst().filter { !readme.contains("](\($0))") } == [])
  }

  @Test func anchorsAreSpelledAsOnGitHub() {
    let page = "# Apple's systems\nNo # heading\n### 2. How `auto` chooses, by-and-by"
    #expect(Self.anchors(in: page) == ["apples-systems", "2-how-auto-chooses-by-and-by"])
  }

  @Test func commandReferenceIsCurrent() throws {
    let printed = try CommandRunner()("manual").output.split(
      separator: "\n", omittingEmptySubsequences: false)
    let isCurrent = try printed == lines(of: "Notebooks-free-docs/commands.md")
    #expect(isCurrent, "A command has changed. Run `make manual`.")
  }

  @Test func aFailingCommandIsLocated() throws {
    let page: [Substring] = ["Prose.", "```text", "exit 7", "```", "```sh", "true", "false | cat", "```"]
    let result = try CommandRunner().shell(Self.script(from: page))
    #expect(result.status == 1)
    #expect(result.errors == "failed at line 7\n")
  }

  private func lines(of page: String) throws -> [Substring] {
    String(decoding: try Data(contentsOf: Checkout.url(page)), as: UTF8.self)
      .split(separator: "\n", omittingEmptySubsequences: false)
  }

  /// A page without its blocks of code.
  private func prose(at url: URL) throws -> String {
    String(decoding: try Data(contentsOf: url), as: UTF8.self)
      .split(separator: "```", omittingEmptySubsequences: false)
      .enumerated().filter { $0.offset.isMultiple(of: 2) }.map(\.element).joined()
  }

  private static func anchors(in prose: String) -> [String] {
    prose.split(separator: "\n").filter { $0.hasPrefix("#") }.map { heading in
      let title = heading.drop { $0 == "#" || $0 == " " }.lowercased().replacing(" ", with: "-")
      return title.filter { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "_" }
    }
  }

  /// The page with all but its `sh` blocks made blank, so that the script's line numbers are the page's.
  private static func script(from page: [Substring]) -> String {
    var isInBlock = false
    let lines = page.map { line -> Substring in
      let fence = line.drop { $0 == " " }
      guard fence.hasPrefix("```") else { return isInBlock ? line : "" }
      isInBlock = fence == "```sh"
      return ""
    }
    return #"set -o pipefail; trap 'echo "failed at line $LINENO" >&2' ERR; "# + lines.joined(separator: "\n")
  }
}
