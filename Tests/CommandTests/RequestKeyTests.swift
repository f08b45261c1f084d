import GlossaWorkflows
import Testing

@testable import GlossaCLI

/// A JSON request can do whatever a command can, with the same words and the same limits.
struct RequestKeyTests {
  private static let withoutWorkflow = ["serve", "label", "completions", "manual"]
  /// The flags that only say how to print.
  private static let printing = ["json", "quiet", "help", "version", "all"]

  @Test(arguments: commands.map { $0.help.name }.filter { !withoutWorkflow.contains($0) })
  func everyFlagIsAKey(name: String) throws {
    let settings = try JSONRequest.settings(of: name)
    let interface = Interface(try #require(commands.first { $0.help.name == name }))
    for option in interface.options {
      let key = option.label.dropFirst(2).replacing("-", with: "_")
      guard !Self.printing.contains(String(key)) else { continue }
      #expect(settings[String(key)] == .some(option.limits), "\(name) \(option.label)")
    }
  }
}
