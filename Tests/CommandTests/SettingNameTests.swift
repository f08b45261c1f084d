import Glossa
import GlossaTestSupport
import Testing

@testable import GlossaCLI

/// The libraries name settings, and only the command line names flags.
struct SettingNameTests {
  private let flags = Set(commands.flatMap { Interface($0).options.flatMap(\.names) })

  /// The lines of the libraries' sources that are not comments, each with its file.
  private func libraryLines() throws -> [(file: String, code: Substring)] {
    let root = Checkout.url("Sources").resolvingSymlinksInPath()
    let files = try FileManager.default.subpathsOfDirectory(atPath: root.path)
    return try files.filter { $0.hasSuffix(".swift") && !$0.hasPrefix("GlossaCLI/") }.flatMap { file in
      let lines = try Data(contentsOf: root.appending(path: file)).split(separator: UInt8(ascii: "\n"))
      return lines.map { (file, String(decoding: $0, as: UTF8.self).drop { $0 == " " }) }.filter {
        !$1.hasPrefix("//")
      }
    }
  }

  @Test func noLibraryNamesAFlagOrACommand() throws {
    // A style sheet's variables stand after "(" or before ":", and another program's options are whole strings.
    let flag = /(?:^|[ `"])(--[a-z][a-z0-9-]*)(?:$|[ ,.;`]|"(?![,\]]))/
    let names = Set(commands.compactMap { $0.help.name.split(separator: " ").first })
    for (file, code) in try libraryLines()
    where code.utf8.contains(UInt8(ascii: "-")) || code.contains("glossa ") {
      let named = code.matches(of: flag).map { String($0.1) }.filter(flags.contains)
      let called = code.matches(of: /(?:^|[ `"])glossa ([a-z]+)/).map(\.1).filter(names.contains)
      #expect(named.isEmpty && called.isEmpty, "\(file): \(code)")
    }
  }

  @Test func everySettingIsSpelledAsAFlagOrACommand() throws {
    let lines = try libraryLines().filter { $0.code.contains("setting: ") }
    let settings = Set(lines.flatMap { $0.code.matches(of: /setting: "(\w+)"/).map { String($0.1) } })
    let calls = commands.map { "`glossa \($0.help.name)`" } + ["`glossa train`"]
    #expect(settings.count > 30)
    for setting in settings {
      let spelled = Message.flagSpelling(setting, nil)
      #expect(flags.contains(spelled) || calls.contains(spelled), "\(setting) is spelled \(spelled)")
    }
  }

  @Test(arguments: [
    ("labelColumn", "stars", "--label-column stars"), ("labelMap", "it's=a b", #"--map-label 'it'\''s=a b'"#),
    ("sheet", "$HOME", "--sheet '$HOME'"), ("sheet", "", "--sheet ''"), ("hasHeader", "false", "--header no"),
    ("labelSeparator", ",", "--label-separator ','"), ("input", "-", "--input -"),
  ])
  func valuesAreReadyForAShell(setting: String, value: String, expected: String) {
    #expect(Message.flagSpelling(setting, value) == expected)
  }
}
