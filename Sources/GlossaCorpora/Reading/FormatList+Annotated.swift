extension FormatList {
  /// The exports of assistants and annotation tools.
  static let annotated: [any FormatDefinition] = [
    FolderFormat.dialogflow,
    FolderFormat.alexa,
    FolderFormat.lex,
    JSONFormat.alexa,
    JSONFormat.lex,
    JSONFormat.watson,
  ]
}
