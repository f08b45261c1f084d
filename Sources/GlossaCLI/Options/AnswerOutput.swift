import Glossa

/// Where a command's answers go, and in what form.
struct AnswerOutput {
  @Option("-o, --output", "FILE", help: "Write the answers to a file, in the form that its name suggests.")
  var path: String? = nil
  @Option(
    "--to", "FORM", help: "The answers' form. csv and tsv give the input's table back with new columns.")
  var givenForm: AnswerForm? = nil

  /// The form to print in, once it is sure that the output can be written and is none of the `inputs`.
  func form(sparing inputs: [String?], console: Console) throws -> AnswerForm {
    try checkOutputs([path == "-" ? nil : path], sparing: inputs)
    if console.wantsJSON, let givenForm, givenForm != .json {
      throw usageError("there are both --json and --to \(givenForm)")
    }
    let ending = path?.split(separator: ".").last?.lowercased()
    return console.wantsJSON
      ? .json : givenForm ?? (ending == "jsonl" ? .json : ending.flatMap(AnswerForm.init(rawValue:))) ?? .text
  }
}
