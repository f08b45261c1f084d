import GlossaServer
import GlossaWorkflows

struct ServeCommand: Command {
  static let help = CommandHelp(
    name: "serve", summary: "Answer texts over HTTP.",
    discussion: """
      Prints its address, where a page tries a text and /openapi.json lists the routes. POST /v1/predict takes \
      {"texts": [...]} and gives the JSON of `glossa predict`. Hugging Face's InferenceClient and Rasa's clients \
      work too. A model file that is replaced is loaded again. Ctrl-C or SIGTERM finishes the requests in hand.
      """,
    examples: [
      "glossa serve Sentiment.glossa",
      "glossa serve intents=v2/model.glossa builtin:entities --port 9000",
      "glossa serve Sentiment.glossa --host 0.0.0.0 --token-file token.txt",
    ])

  private static let tokenVariable = "GLOSSA_TOKEN"

  @Argument(
    "MODEL",
    help: "The model files, or builtin:NAME. Each is called by its file's name, or by NAME= before it.")
  var models: [String] = []
  @Option(
    "--host", "H", help: "The address to listen on. By default 127.0.0.1, which only this machine can reach.")
  var host = "127.0.0.1"
  @Option("--port", "N", help: "The port, or 0 for a free one. By default, 8080.", limits: 0...65535)
  var port = 8080
  @Option(
    "--token-file", "FILE", help: "Require the bearer token in this file. GLOSSA_TOKEN can hold it instead.")
  var tokenFile: String? = nil
  @Flag("--log-requests", help: "Log each request's route, status and time.") var logsRequests
  @Flag("--log-texts", help: "Log the texts too.") var logsTexts
  @OptionGroup("Limits") var limits = LimitOptions()

  func run(console: Console) throws {
    var options = PredictionRoutes.Options()
    options.token = try token()
    options.textCount = limits.textCount
    options.logsRequests = logsRequests || logsTexts
    options.logsTexts = logsTexts
    let log = SharedContext(console.context)
    let service = try PredictionService(models: models, in: log)
    let server = try HTTPServer(host: host, port: UInt16(port), limits: limits.serverLimits)
    try server.run(PredictionRoutes(service, options: options, log: log), stoppingOn: Signals.stopping) {
      try console.printAddress(server.address.url)
      let names = service.models.map { "\($0.name) (\($0.current.file.kind))" }
      log.note("Serving \(names.listed()). Ctrl-C stops.")
      if !server.address.isLoopback, options.token == nil {
        log.warn(
          "no_token",
          "whoever can reach \(host) can use these models; set \(Self.tokenVariable), or pass --token-file")
      }
      service.watchFiles()
    }
  }

  private func token() throws -> AccessToken? {
    if let tokenFile {
      let bytes = try MappedFile.bytes(at: tokenFile, copying: true)
      return try AccessToken(in: String(decoding: bytes, as: UTF8.self), from: tokenFile)
    }
    let variable = ProcessInfo.processInfo.environment[Self.tokenVariable]
    return try variable.map { try AccessToken(in: $0, from: Self.tokenVariable) }
  }
}

/// What one client may take of the server.
struct LimitOptions {
  @Option("--max-body", "SIZE", help: "The largest body of a request. By default, 1MB.")
  var bodySize: ByteCount? = nil
  @Option("--max-texts", "N", help: "The most texts in a request. By default, 1,000.", limits: 1...1e6)
  var textCount = PredictionRoutes.Options().textCount
  @Option("--max-connections", "N", help: "The most open connections. By default, 1,000.", limits: 1...1e6)
  var connectionCount = ServerLimits().connectionCount
  @Option(
    "--idle-seconds", "N",
    help: "How long a connection may be idle, or take to send a request or read a response. By default, 30.",
    limits: 0.1...86400)
  var idleSeconds = ServerLimits().idleSeconds

  var serverLimits: ServerLimits {
    var limits = ServerLimits()
    limits.bodySize = bodySize?.bytes ?? limits.bodySize
    limits.connectionCount = connectionCount
    limits.idleSeconds = idleSeconds
    return limits
  }
}
