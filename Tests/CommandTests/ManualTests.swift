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

  @Test(arguments: try pages)
  func linksLeadToFiles(page: String) throws {
    let folder = Checkout.url(page).deletingLastPathComponent()
    let prose = try lines(of: page).joined(separator: "\n").replacing(/(?s)```.*?```|`[^`\n]*`/, with: "")
    for link in prose.matches(of: /\]\(([^)#:]+)[)#]/).map(\.1) {
      #expect(FileManager.default.fileExists(atPath: folder.appending(path: link).path), "\(page): \(link)")
    }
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
