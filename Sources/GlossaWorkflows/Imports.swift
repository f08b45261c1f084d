// Requests and results are made of these modules' types, so one import brings them all.
@_exported import Glossa
@_exported import GlossaAnalyzers
@_exported import GlossaCorpora
@_exported import GlossaDiscovery
@_exported import GlossaEvaluation
@_exported import GlossaExport
@_exported import GlossaPretrained
@_exported import GlossaTraining
