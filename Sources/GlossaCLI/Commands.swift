/// Every command, in the order that help lists them.
var commands: [any Command.Type] {
  [
    // Training

    // Using models

    // Measuring
    EvaluateCommand.self, CompareCommand.self,

    // Data

    // Text
    TokenizeCommand.self, EmbedCommand.self,

    // Shipping
    ExportCommand.self,
  ]
}
