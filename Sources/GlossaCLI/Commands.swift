/// Every command, in the order that help lists them.
var commands: [any Command.Type] {
  [
    // Training
    TrainClassifierCommand.self, TrainTaggerCommand.self, TrainAssistantCommand.self,
    TrainLemmatizerCommand.self,
    TrainGazetteerCommand.self, ImportCommand.self, DistillCommand.self,

    // Using models
    PredictCommand.self, InspectCommand.self, EditCommand.self,

    // Measuring
    EvaluateCommand.self, CompareCommand.self, DriftCommand.self,

    // Data
    CheckCommand.self, ConvertCommand.self, SplitCommand.self, LabelCommand.self,

    // Unlabelled texts
    DiscoverCommand.self, SelectCommand.self,

    // Text
    AnalyzeCommand.self, SearchCommand.self, TokenizeCommand.self, EmbedCommand.self,

    // Shipping
    ServeCommand.self, ExportCommand.self, CompletionsCommand.self, ManualCommand.self,
  ]
}
