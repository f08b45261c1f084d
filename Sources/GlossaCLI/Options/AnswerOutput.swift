import GlossaWorkflows

/// Where a command's answers go, and in what form.
struct AnswerOutput {
  enum Form: String, CaseIterable, SettingValue { case text, json, csv, tsv }

  @Option("-o, --output", "FILE", help: "Write the answers to a file, in the form that its name suggests.")
  var path: String? = nil
  @Option(
    "--to", "FORM", help: "The answers' form. csv and tsv give the input's table back with new columns.")
  var form: Form? = nil

  /// The format that was asked for, or none if the answers are for people.
  func format(for console: Console) throws -> AnswerFormat? {
    if console.wantsJSON, let form, form != .json {
      throw usageError("there are both --json and --to \(form)")
    }
    return try console.wantsJSON ? .json : AnswerFormat(named: form?.rawValue, path: path)
  }

  /// Writes the request's answers in the format that was asked for, or else as `render` puts them for people.
  func write<Request: AnswerRequest>(
    _ request: Request, to console: Console, render: (RowAnswer<Request.Answer>, Page) -> Void
  ) throws {
    let destination = console.destination(path)
    if let format = try format(for: console) {
      try request.write(to: destination, as: format, in: console.context)
    } else {
      try request.write(to: destination, in: console.context) { render($0, Page($1, at: destination)) }
    }
  }
}
