/// Every command, in the order that help lists them.
var commands: [any Command.Type] {
  [
    // Training

    // Using models

    // Measuring

    // Data

    // Text
    TokenizeCommand.self, EmbedCommand.self,

    // Shipping
    ExportCommand.self,
  ]
}
