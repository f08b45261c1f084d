/// What a path of the prediction server leads to. The raw value names it in metrics and in the log.
enum PredictionRoute: String {
  case predict = "/v1/predict"
  case models = "/v1/models"
  case rasa = "/model/parse"
  case huggingFace = "/models"
  case health = "/health"
  case readiness = "/ready"
  case metrics = "/metrics"
  case page
  case unknown

  init(_ request: HTTPRequest) {
    let path = request.path
    if path.utf8.starts(with: "/v1/models/".utf8) {
      self = .models
    } else if path.utf8.starts(with: "/models/".utf8) || (path == "/" && request.method == .post) {
      self = .huggingFace
    } else {
      self = Self.files[path] != nil ? .page : Self(rawValue: path) ?? .unknown
    }
  }

  /// The page's files, by path.
  static let files = [
    "/": "try.html", "/try.css": "try.css", "/try.js": "try.js", "/base.css": "base.css",
    "/base.js": "base.js",
    "/openapi.json": "openapi.json",
  ]

  /// Whether it tells nothing of the models or their use, and so needs no token.
  var isOpen: Bool { self == .health || self == .readiness || self == .page }

  var method: HTTPRequest.Method { self == .predict || self == .rasa || self == .huggingFace ? .post : .get }
}
