// swift-tools-version: 6.0
import PackageDescription

let package = Package(
  name: "Glossa",
  platforms: [.macOS(.v14), .iOS(.v17), .tvOS(.v17), .watchOS(.v10)],
  products: [
    .executable(name: "glossa", targets: ["GlossaCLI"]),
    .library(name: "Glossa", targets: ["Glossa"]),
    .library(name: "GlossaCorpora", targets: ["GlossaCorpora"]),
    .library(name: "GlossaEvaluation", targets: ["GlossaEvaluation"]),
    .library(name: "GlossaTraining", targets: ["GlossaTraining"]),
    .library(name: "GlossaPretrained", targets: ["GlossaPretrained"]),
    .library(name: "GlossaExport", targets: ["GlossaExport"]),
    .library(name: "GlossaAnalyzers", targets: ["GlossaAnalyzers"]),
    .library(name: "GlossaImporters", targets: ["GlossaImporters"]),
    .library(name: "GlossaWorkflows", targets: ["GlossaWorkflows"]),
    .library(name: "GlossaC", type: .dynamic, targets: ["GlossaC"]),
  ],
  targets: [
    .systemLibrary(name: "COpenBLAS", providers: [.apt(["libopenblas-dev"])]),
    .systemLibrary(name: "CZlib", providers: [.apt(["zlib1g-dev"])]),
    .systemLibrary(name: "CYAML", providers: [.apt(["libyaml-dev"]), .brew(["libyaml"])]),
    .systemLibrary(name: "CEvent", providers: [.apt(["libevent-dev"]), .brew(["libevent"])]),
    .target(name: "CKernels"),
    .target(
      name: "Glossa",
      dependencies: ["CKernels", .target(name: "COpenBLAS", condition: .when(platforms: [.linux]))],
      cSettings: [.define("ACCELERATE_NEW_LAPACK")]),
    .target(
      name: "GlossaCorpora", dependencies: ["Glossa", "CZlib"],
      linkerSettings: [.linkedLibrary("iconv", .when(platforms: [.macOS, .iOS, .tvOS, .watchOS, .visionOS]))]),
    .target(name: "GlossaEvaluation", dependencies: ["Glossa", "GlossaCorpora"]),
    .target(name: "GlossaTraining", dependencies: ["Glossa", "GlossaCorpora", "GlossaEvaluation"]),
    .target(
      name: "GlossaDiscovery",
      dependencies: ["Glossa", "GlossaCorpora", "GlossaEvaluation", "GlossaTraining"]),
    .target(name: "GlossaPretrained", dependencies: ["Glossa"]),
    .target(name: "GlossaExport", dependencies: ["Glossa"]),
    .target(name: "CBuiltinModels", exclude: ["Models"], cSettings: [.headerSearchPath("Models")]),
    .target(name: "GlossaAnalyzers", dependencies: ["Glossa", "CBuiltinModels"]),
    .target(name: "GlossaImporters", dependencies: ["GlossaCorpora", "CYAML"]),
    .target(
      name: "GlossaWorkflows",
      dependencies: [
        "Glossa", "GlossaCorpora", "GlossaEvaluation", "GlossaTraining", "GlossaPretrained", "GlossaExport",
        "GlossaAnalyzers", "GlossaDiscovery",
      ]),
    .target(name: "CPages", exclude: ["Files"], cSettings: [.headerSearchPath("Files")]),
    .target(name: "GlossaServer", dependencies: ["GlossaWorkflows", "CEvent", "CPages"]),
    .target(name: "GlossaC", dependencies: ["GlossaWorkflows", "GlossaImporters"], exclude: ["glossa.h"]),
    .executableTarget(
      name: "GlossaCLI", dependencies: ["GlossaWorkflows", "GlossaImporters", "GlossaServer"]),

    .target(
      name: "GlossaTestSupport", dependencies: ["Glossa", "GlossaPretrained"], path: "Tests/GlossaTestSupport"
    ),
    .executableTarget(
      name: "Throughput", dependencies: ["Glossa", "GlossaCorpora", "GlossaTraining"],
      path: "Tests/Benchmarks/Throughput"),
    .target(
      name: "GlossaFuzzing",
      dependencies: ["GlossaImporters", "GlossaExport", "GlossaServer", "GlossaTestSupport"],
      path: "Tests/Sanitizers/FuzzTargets"),
    .testTarget(name: "GlossaTests", dependencies: ["Glossa", "GlossaTestSupport"], exclude: ["Frozen"]),
    .testTarget(name: "GlossaCorporaTests", dependencies: ["GlossaCorpora", "GlossaTestSupport"]),
    .testTarget(name: "GlossaEvaluationTests", dependencies: ["GlossaEvaluation", "GlossaTestSupport"]),
    .testTarget(name: "GlossaTrainingTests", dependencies: ["GlossaTraining", "GlossaTestSupport"]),
    .testTarget(name: "GlossaDiscoveryTests", dependencies: ["GlossaDiscovery", "GlossaTestSupport"]),
    .testTarget(name: "GlossaPretrainedTests", dependencies: ["GlossaPretrained", "GlossaTestSupport"]),
    .testTarget(
      name: "GlossaExportTests", dependencies: ["GlossaExport", "GlossaTraining", "GlossaTestSupport"]),
    .testTarget(name: "GlossaAnalyzersTests", dependencies: ["GlossaAnalyzers"]),
    .testTarget(name: "GlossaImportersTests", dependencies: ["GlossaImporters", "GlossaTestSupport"]),
    .testTarget(name: "GlossaWorkflowsTests", dependencies: ["GlossaWorkflows", "GlossaTestSupport"]),
    .testTarget(name: "GlossaServerTests", dependencies: ["GlossaServer", "GlossaTestSupport"]),
    .testTarget(name: "CommandTests", dependencies: ["GlossaCLI", "GlossaTestSupport"]),
  ]
)
