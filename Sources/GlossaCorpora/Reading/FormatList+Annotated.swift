extension FormatList {
  /// The exports of assistants and annotation tools, and Hugging Face's data sets.
  static let annotated: [any FormatDefinition] = [
    FolderFormat.dialogflowCX,
    FolderFormat.dialogflow,
    FolderFormat.alexa,
    FolderFormat.lex,
    FolderFormat.rasa,
    FolderFormat.brat,
    FolderFormat.doccano,
    JSONFormat.alexa,
    JSONFormat.lex,
    JSONFormat.watson,
    JSONFormat.dialogflowCX,
    JSONFormat.rasa,
    JSONFormat.luis,
    JSONFormat.azure,
    JSONFormat.snips,
    JSONFormat.spaCy,
    TextFormat.rasa,
    TextFormat.yaml,
    TextFormat.languageUnderstanding,
    TextFormat.brat,
    TextFormat.taggedWords,
    BinaryFormat.parquet,
    BinaryFormat.parquetPointer,
  ]
}
