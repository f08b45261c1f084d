import GlossaServer
import GlossaTestSupport
import GlossaWorkflows
import Testing

/// Models of fruit and tools, and of names, and the routes that serve them.
private final class Shop {
  let folder: TemporaryFolder
  let service: PredictionService
  let running: RunningServer
  let client: Client
  let log = Locked<[String]>([])

  init(_ models: [String] = ["Things", "Names"], options: PredictionRoutes.Options = .init()) throws {
    let folder = try TemporaryFolder()
    self.folder = folder
    try Self.classifier().write(to: folder["Things.glossa"])
    let sentences = [
      TaggedSentence(tokens: ["I", "met", "Ann"], tags: ["O", "O", "B-PER"]),
      TaggedSentence(tokens: ["Ann", "left"], tags: ["B-PER", "O"]),
      TaggedSentence(tokens: ["🙂", "I", "left"], tags: ["O", "O", "O"]),
    ]
    try TaggerTrainer().train(on: Corpus(sentences)).write(to: folder["Names.glossa"])
    let context = SharedContext(
      WorkflowContext { [log] notice in log.withLock { $0.append(notice.message) } })
    let service = try PredictionService(models: models.map { folder[$0 + ".glossa"].path }, in: context)
    self.service = service
    running = try RunningServer { _ in PredictionRoutes(service, options: options, log: context) }
    client = try running.connect()
  }

  static func classifier(labels: [String] = ["fruit", "tool"], encoder: TextEncoder? = nil) throws
    -> TextClassifier
  {
    let texts = ["ripe apple", "steel saw", "ripe pear", "steel drill", "ripe plum", "steel axe"]
    var trainer = ClassifierTrainer(algorithm: encoder == nil ? .auto : .transfer)
    trainer.encoder = encoder
    return try trainer.train(
      on: Corpus(texts.indices.map { LabeledText(text: texts[$0], label: labels[$0 % 2]) }))
  }

  func labelOfApple() throws -> JSONValue? {
    try client.ask("/v1/predict", #"{"text": "ripe apple"}"#).json["predictions"]?.array?.first?["label"]
  }

  /// A replaced file is loaded once it has been seen twice.
  func reload() {
    for _ in 0..<2 { service.reloadChangedModels() }
  }
}

@Suite(.serialized) struct PredictionRoutesTests {
  @Test(arguments: ["Things", "Names"], [2, 70])
  func answersAreThoseOfThePredictionRequest(model: String, count: Int) throws {
    let shop = try Shop()
    let texts = (0..<count).map { $0 == 1 ? "" : "🙂 Ann left a ripe apple \($0)" }
    var request = PredictionRequest(model: shop.folder[model + ".glossa"].path, input: .texts(texts))
    request.top = 1
    request.threshold = 0.3
    request.explains = true
    let expected = try #require(try request.answers().nextBatch()).map(\.json)
    let body: JSONValue = [
      "model": .string(model), "texts": JSONValue(texts), "top": JSONValue(1), "threshold": JSONValue(0.3),
      "explain": JSONValue(true),
    ]
    let response = try shop.client.ask("/v1/predict", body.text())
    #expect(response.body == "{\"predictions\":[\(expected.joined(separator: ","))]}\n")
  }

  @Test func anAnswerDoesNotDependOnItsBatch() throws {
    let shop = try Shop(["Things"])
    try Shop.classifier(encoder: TinyEncoder.encoder()).write(to: shop.folder["Things.glossa"])
    shop.reload()
    let bodies = madeUpTexts(count: 24, seed: 1).enumerated().map { index, text in
      JSONValue.object([
        .init("text", .string(String(text.prefix(3 * index)))), .init("top", JSONValue(1 + index % 2)),
      ])
    }
    let alone = try bodies.map { try shop.client.ask("/v1/predict", $0.text()).body }
    #expect(shop.service.batchCount == bodies.count)
    let clients = try bodies.map { _ in try shop.running.connect() }
    for (client, body) in zip(clients, bodies) { client.send("/v1/predict", body.text()) }
    #expect(try clients.map { try $0.response().body } == alone)
  }

  @Test func aTaggersAnswerDoesNotDependOnItsBatch() throws {
    let shop = try Shop(["Names"])
    let texts = madeUpTexts(count: 30, length: 7, seed: 2)
    let sentences = texts.map { text in
      let tokens = text.split(separator: " ").map(String.init)
      return TaggedSentence(tokens: tokens, tags: tokens.map { $0 < "m" ? "EARLY" : "LATE" })
    }
    var trainer = TaggerTrainer(algorithm: .transfer)
    trainer.encoder = try TinyEncoder.encoder()
    trainer.passCount = 2
    try trainer.train(on: Corpus(Array(sentences.prefix(6)))).write(to: shop.folder["Names.glossa"])
    shop.reload()
    func answers(_ texts: [String]) throws -> [JSONValue] {
      let body: JSONValue = ["texts": JSONValue(texts), "top": JSONValue(2)]
      return try #require(try shop.client.ask("/v1/predict", body.text()).json["predictions"]?.array)
    }
    #expect(try answers(texts) == texts.flatMap { try answers([$0]) })
  }

  @Test func faultyRequestsAreExplained() throws {
    var options = PredictionRoutes.Options()
    options.textCount = 2
    let shop = try Shop(options: options)
    let cases: [(body: String, status: Int, words: String)] = [
      ("{\n\"texts\": [oops]}", 400, "line 2, byte 13"), ("[]", 400, "JSON object"), ("", 400, "text ends"),
      (#"{"txets": []}"#, 400, #"Did you mean "texts"?"#), (#"{"texts": []}"#, 400, "Things and Names"),
      (#"{"model": "x", "texts": []}"#, 404, "Things or Names"),
      (#"{"model": "Things", "texts": ["a", 1]}"#, 400, "texts[1] must be a string"),
      (#"{"model": "Things", "text": "a", "top": 0}"#, 400, "1 or more"),
      (#"{"model": "Things", "text": "a", "pretokenized": true}"#, 400, #""pretokenized" does not apply"#),
      (#"{"model": "Names", "text": "a", "gazetteer": "Things"}"#, 400, "no gazetteer called"),
      (#"{"model": "Things", "texts": ["a", "b", "c"]}"#, 413, "limit of 2"),
    ]
    for (body, status, words) in cases {
      let response = try shop.client.ask("/v1/predict", body)
      #expect(response.status == status && response.error.contains(words), "\(body): \(response.body)")
    }
    shop.client.send(Array("POST /v1/predict HTTP/1.1\r\nContent-Length: 4\r\n\r\n{\"a".utf8) + [0xE9])
    #expect(try shop.client.response().error == "The body, at line 1, byte 4: it is not UTF-8.")
    #expect(try shop.client.ask("/v1/predict").status == 405)
    shop.client.send("BREW /health HTTP/1.1\r\n\r\n".utf8)
    #expect(try shop.client.response().status == 405)
    #expect(try shop.client.ask("/label.html").status == 404)
    let metrics = try shop.client.ask("/metrics").body
    #expect(metrics.contains(#"glossa_requests_total{route="/v1/predict",status="400"} 10"#))
  }

  @Test func aReplacedModelIsLoadedAndADamagedOneIsNot() throws {
    let shop = try Shop(["Things"])
    #expect(try shop.labelOfApple() == "fruit")
    try shop.folder.write("Things.glossa", "not a model")
    shop.reload()
    #expect(try shop.labelOfApple() == "fruit")
    #expect(shop.log.withLock { $0.count == 1 && $0[0].contains("stays in service") })
    try Shop.classifier(labels: ["food", "metal"]).write(to: shop.folder["Things.glossa"])
    shop.reload()
    #expect(try shop.labelOfApple() == "food")
    #expect(try shop.client.ask("/v1/models/Things").json["labels"] == ["food", "metal"])
    #expect(shop.log.withLock { !$0.joined().contains("apple") })
  }

  @Test func aTokenGuardsAllButTheProbesAndThePage() throws {
    var options = PredictionRoutes.Options()
    options.token = try AccessToken(in: "s3cret\n", from: "token.txt")
    let shop = try Shop(["Things"], options: options)
    func status(_ path: String, _ body: String? = nil, token: String? = nil) throws -> Int {
      try shop.client.ask(path, body, headers: token.map { ["Authorization": "Bearer " + $0] } ?? [:]).status
    }
    for path in ["/health", "/ready", "/", "/try.js", "/openapi.json"] { #expect(try status(path) == 200) }
    for path in ["/v1/models", "/metrics"] { #expect(try status(path, token: "s3cre") == 401) }
    for path in ["/", "/v1/predict", "/model/parse", "/models/Things"] {
      #expect(try status(path, "{}") == 401)
    }
    #expect(try status("/v1/models", token: "s3cret") == 200)
    #expect(try status("/model/parse?token=s3cret", #"{"text": "a"}"#) == 200)
  }

  @Test func anAssistantGivesIntentsAndSlotsInEveryForm() throws {
    let shop = try Shop(["Things"])
    let flights = ["Oslo", "Rome", "NYC"].map { city in
      Utterance(
        text: "fly to " + city, intent: "fly", slots: [MarkedSpan(range: 7..<7 + city.count, label: "city")])
    }
    var trainer = AssistantTrainer()
    trainer.values = [SlotValue(slot: "city", value: "New York", synonyms: ["NYC"])]
    let greetings = ["hello there", "good day", "hello"].map { Utterance(text: $0, intent: "greet") }
    try trainer.train(on: Corpus(flights + greetings)).write(to: shop.folder["Things.glossa"])
    shop.reload()
    let body = #"{"text": "fly to NYC"}"#
    let answer = try #require(try shop.client.ask("/v1/predict", body).json["predictions"]?.array?.first)
    let values = try #require(answer["spans"]?.array).map { $0["value"] }
    let parsed = try shop.client.ask("/model/parse", body).json
    #expect(parsed["intent"]?["name"] == answer["label"])
    #expect(values == ["New York"] && parsed["entities"]?.array?.map { $0["value"] } == values)
    let inputs = body.replacing("text", with: "inputs")
    #expect(try shop.client.ask("/", inputs).json.array?.first?.array?.first?["label"] == answer["label"])
    let entities = try shop.client.ask("/models/Things/pipeline/token-classification", inputs).json
    #expect(entities.array?.count == values.count)
  }

  @Test func otherProgramsClientsGetTheirOwnForms() throws {
    let shop = try Shop()
    let ranking = try shop.client.ask("/models/Things", #"{"inputs": "ripe", "parameters": {"top_k": 1}}"#)
      .json
    #expect(ranking.array?.first?.array?.map { $0["label"] } == ["fruit"])
    let entity = try #require(
      try shop.client.ask("/models/Names", #"{"inputs": "🙂 I met Ann"}"#).json.array?.first)
    #expect(entity["entity_group"] == "PER" && entity["word"] == "Ann" && entity["start"]?.integer == 8)
    #expect(
      try shop.client.ask("/models/Names/pipeline/text-classification", #"{"inputs": "a"}"#).status == 400)

    for parameters in [#"{"candidate_labels": ["a", "b"]}"#, #"{"aggregation_strategy": "simple"}"#] {
      let body = #"{"inputs": "a", "parameters": \#(parameters)}"#
      #expect(try shop.client.ask("/models/Things", body).error.contains("cannot do"))
    }

    let intent = try shop.client.ask("/model/parse", #"{"text": "steel saw", "message_id": "1"}"#).json
    #expect(intent["intent"]?["name"] == "tool" && intent["entities"] == [])
    #expect(intent["intent_ranking"]?.array?.count == 2)
    let slots = try shop.client.ask("/model/parse?model=Names", #"{"text": "I met Ann"}"#).json
    #expect(slots["intent"]?["name"] == .null && slots["entities"]?.array?.map { $0["value"] } == ["Ann"])
  }
}
