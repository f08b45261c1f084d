/// Every group, in the order that help lists them. The first three are the README's three paths.
var commandGroups: [CommandGroup] {
  [
    CommandGroup(
      title: "If you have labels",
      commands: [
        CheckCommand.self, TrainClassifierCommand.self, TrainTaggerCommand.self, TrainAssistantCommand.self,
        TrainLemmatizerCommand.self, TrainGazetteerCommand.self, PredictCommand.self, EvaluateCommand.self,
      ]),
    CommandGroup(
      title: "If you have no labels",
      commands: [
        DiscoverCommand.self, SelectCommand.self, LabelCommand.self, AnalyzeCommand.self,
        SearchCommand.self,
      ]),
    CommandGroup(
      title: "If you have a model to ship",
      commands: [
        ImportCommand.self, CompareCommand.self, DistillCommand.self, InspectCommand.self, EditCommand.self,
        ExportCommand.self, ServeCommand.self, DriftCommand.self,
      ]),
    CommandGroup(
      title: "Other tools",
      commands: [
        ConvertCommand.self, SplitCommand.self, TokenizeCommand.self, EmbedCommand.self,
        CompletionsCommand.self, ManualCommand.self,
      ]),
  ]
}

/// Every command, in the order that help lists them.
var commands: [any Command.Type] { commandGroups.flatMap(\.commands) }
