/// The reference to every command, drawn from their definitions, to be set as a man page or as Markdown.
struct Manual {
  typealias Definition = (term: String, meaning: String)

  enum Block {
    case section(String)
    case subsection(String)
    case paragraph(String)
    case code([String])
    case definitions(title: String, [Definition])
    /// Names subsections that stand elsewhere.
    case references(introduction: String, [String])
  }

  private let groups: [CommandGroup]
  private let interfaces: [Interface]
  /// The groups of options that several commands have alike, which are described once.
  private let sharedSections: [Interface.Section]

  init(groups: [CommandGroup]) {
    self.groups = groups
    interfaces = groups.flatMap(\.commands).map(Interface.init)
    let sections = interfaces.flatMap(\.sections)
    sharedSections = sections.indices.compactMap { index in
      let namesakes = sections.indices.filter { sections[$0].title == sections[index].title }
      let areAlike = namesakes.allSatisfy {
        sections[$0].parameters.map(\.explanation) == sections[index].parameters.map(\.explanation)
      }
      return namesakes.count > 1 && namesakes.first == index && areAlike ? sections[index] : nil
    }
  }

  var blocks: [Block] {
    var blocks: [Block] = [
      .section("Description"), .paragraph(Overview.summary), .paragraph(Self.conventions),
    ]
    blocks += groups.flatMap { [.paragraph("\($0.title):"), .definitions(title: "Command", $0.summaries)] }
    blocks.append(.section("Commands"))
    blocks += interfaces.flatMap(describe)
    blocks.append(.section("Shared options"))
    blocks += sharedSections.flatMap { [.subsection($0.title), Self.list($0.parameters, title: "Option")] }
    blocks += [.section("Exit status"), .definitions(title: "Status", Self.statuses)]
    blocks += [.section("Environment"), .definitions(title: "Variable", Self.variables)]
    return blocks
  }

  private func describe(_ interface: Interface) -> [Block] {
    let help = interface.help
    let sharedTitles = interface.sections.map(\.title).filter(sharedSections.map(\.title).contains)
    let sections =
      [Interface.Section(title: "Arguments", parameters: interface.arguments)] + interface.sections

    var blocks: [Block] = [
      .subsection("glossa \(help.name)"), .paragraph(help.summary), .code([interface.usage]),
    ]
    blocks += help.discussion.split(separator: "\n\n").map { .paragraph(String($0)) }
    for section in sections where !section.parameters.isEmpty && !sharedTitles.contains(section.title) {
      blocks.append(Self.list(section.parameters, title: section.title))
    }
    return blocks + [.references(introduction: "Shared options", sharedTitles), .code(help.examples)]
  }

  private static func list(_ parameters: [Parameter], title: String) -> Block {
    .definitions(title: title, parameters.map { ($0.heading, $0.explanation) })
  }

  private static let conventions = """
    Results go to standard output; progress, warnings and errors go to standard error. An option's value \
    follows it, or an equals sign. After `--`, every word is an argument. In JSON, keys are snake_case, rates \
    run from 0 to 1, and offsets count Unicode code points in the original text.
    """

  private static let statuses: [Definition] = [
    ("0", "Done, or the reader of standard output went away."),
    ("1", "The data or the model is bad, or a file cannot be read or written."),
    ("2", "The command line is bad."),
    ("3", "A gate such as --require was missed."),
  ]

  private static let variables: [Definition] = [
    ("NO_COLOR", "If set and not empty, nothing is coloured. Only a terminal ever gets colour."),
    ("GLOSSA_CACHE", "Where the vectors of texts are kept."),
    ("GLOSSA_CACHE_MB", "The greatest size of that cache; 0 turns it off."),
    ("GLOSSA_TOKEN", "A token that the clients of `glossa serve` must send."),
    ("HF_HOME, HF_HUB_CACHE", "Where pretrained encoders are kept."),
    ("HF_ENDPOINT", "The hub that encoders come from."),
    ("HF_TOKEN", "An access token for private and gated models on the hub."),
    ("HF_HUB_OFFLINE", "If 1, nothing is downloaded."),
  ]
}
