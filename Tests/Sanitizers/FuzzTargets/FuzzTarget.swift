import Glossa
import GlossaPretrained
import GlossaTestSupport

/// A family of parsers, and how to run it on any bytes.
package enum FuzzTarget: String, CaseIterable, Sendable {
  case tables, json, conll, lines, html, archives, folders, safetensors, vectors, models
  case spans, tokens, yaml, intents, projects, parquet, xml, arff, cells, requests
  case imports, labeling, names, finetune, settings

  /// Runs the parsers, and uses what they made. They may refuse `input` with a `GlossaError`; any other error
  /// is a finding, as a crash is.
  package func run(_ input: [UInt8], in folder: TemporaryFolder) throws {
    let input = FuzzInput(input)
    try withThreadLimit(1) {
      switch self {
      case .tables: try input.readData(namedOneOf: ["a.csv", "a.tsv", "a.txt"], in: folder)
      case .json:
        try input.checkJSONRoundTrip()
        try input.readData(namedOneOf: ["a.json", "a.jsonl"], in: folder)
      case .conll: try input.readData(namedOneOf: ["a.conll", "a.conllu", "a.iob"], in: folder)
      case .lines: try input.readData(namedOneOf: ["a.txt", "a.ft"], in: folder)
      case .html: try input.checkTokenization()
      case .archives: try input.withRightTarChecksums.readData(namedOneOf: ["a"], in: folder)
      case .folders: try input.readData(at: input.unpack(in: folder))
      case .spans: try input.readData(namedOneOf: ["a.jsonl", "a.json"], in: folder)
      case .tokens: try input.readData(namedOneOf: ["a.txt"], in: folder)
      case .yaml: try input.readData(namedOneOf: ["a.yml"], in: folder)
      case .intents: try input.readData(namedOneOf: ["a.md", "a.lu"], in: folder)
      case .projects: try input.readData(at: input.unpack(in: folder))
      case .xml: try input.readData(namedOneOf: ["a.xml", "a.txt"], in: folder)
      case .arff: try input.readData(namedOneOf: ["a.arff"], in: folder)
      case .cells: try input.inLabelCells.readData(namedOneOf: ["a.csv"], in: folder)
      case .requests: try input.checkResponse()
      case .parquet: try input.checkDecodedRows()
      case .safetensors: try tolerating { try runEncoder(at: input.unpack(in: folder)) }
      case .vectors: try tolerating { try runEncoder(at: folder.write("a.vec", bytes: input.bytes)) }
      case .models: try tolerating { try runModel(ModelFile(data: input.sealedModel)) }
      case .imports: try tolerating { try runModel(ModelFile(importing: input.unpack(in: folder).path)) }
      case .labeling: try tolerating { try input.checkLabeling(in: folder) }
      case .names: try tolerating { try input.trainFromNames(in: folder) }
      case .finetune: try tolerating { try input.fineTune(in: folder) }
      case .settings: try tolerating { try input.readSettings() }
      }
    }
  }
}

/// A promise that the code under test did not keep.
struct BrokenLaw: Error {
  let law: String
}

func require(_ holds: Bool, _ law: String) throws {
  if !holds { throw BrokenLaw(law: law) }
}

/// Runs `body`, which may end in a refusal that a user could act on.
func tolerating(_ body: () throws -> Void) throws {
  do { try body() } catch let refusal as GlossaError {
    try require(!refusal.description.isEmpty, "a refusal says why")
  }
}
