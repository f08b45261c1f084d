import Glossa
import GlossaTestSupport
import Testing

struct ServerCommandTests {
  /// Starts a server, runs `commands` with its address in `url`, and then asks it to end.
  private func script(_ server: String, _ commands: String) -> String {
    """
    rm -f out
    glossa \(server) --port 0 > out &
    trap "kill $! 2>/dev/null || true" EXIT
    until [ -s out ]; do kill -0 $!; sleep 0.05; done
    url=$(head -1 out)
    \(commands)
    kill $!
    wait $!
    """
  }

  @Test func serveAnswersAsPredictDoesAndLogsTextsOnlyIfAsked() throws {
    let glossa = try Workbench().glossa
    try glossa.folder.write("token", "sesame\r\n")
    let request = #"curl -sf -H "Authorization: Bearer sesame" $url/v1/predict -d '{"texts": ["ripe fig"]}'"#
    let expected = try glossa("predict", "Things.glossa", "ripe fig", "--json").json
    for flag in ["--log-requests", "--log-texts"] {
      let result = try glossa.shell(script("serve Things.glossa --token-file token \(flag)", request))
      #expect(try result.status == 0 && result.json == ["predictions": [expected]], "\(result.errors)")
      #expect(result.errors.contains("POST /v1/predict 200"))
      #expect(result.errors.contains("ripe fig") == (flag == "--log-texts"))
    }
  }

  @Test func serveWarnsWhenItIsExposedWithoutAToken() throws {
    var glossa = try Workbench().glossa
    let exposed = script("serve Things.glossa --host 0.0.0.0", "")
    #expect(try glossa.shell(exposed).errors.contains("warning: whoever can reach"))
    #expect(try !glossa.shell(script("serve Things.glossa", "")).errors.contains("warning"))
    glossa.environment["GLOSSA_TOKEN"] = "sesame"
    #expect(try !glossa.shell(exposed).errors.contains("warning"))
    glossa.environment["GLOSSA_TOKEN"] = " "
    #expect(try glossa("serve", "Things.glossa").errors.contains("GLOSSA_TOKEN: it holds no token"))
  }

  @Test func twoModelsCannotShareAName() throws {
    let result = try CommandRunner()("serve", "builtin:pos", "pos=builtin:lemma")
    #expect(result.status == 2 && result.errors.contains("two models would be called \"pos\""))
  }

  @Test func labelKeepsItsFileWholeOnAFullDisk() throws {
    let glossa = try CommandRunner()
    try glossa.folder.write("vectors.txt", Themes.vectorFile)
    try glossa.folder.write("pool.csv", "text\nripe fig\n" + String(repeating: "steel saw ", count: 500))
    let answers = """
      ulimit -Sf hard
      api=${url/\\?/api/answer?}
      for row in 0 1; do curl -s $api -d '{"row": '$row', "label": "a"}'; done
      """
    let server = "label pool.csv -o labels.jsonl --labels 'a, b c' --embedding vectors.txt"
    let result = try glossa.shell("ulimit -Sf 4\n" + script(server, answers))
    let responses = try result.jsonLines
    try #require(result.status == 0 && responses.count == 2, "\(result.errors)")
    #expect(responses[0]["progress"]?["labels"]?.array?.map { $0["name"] } == ["a", "b c"])
    #expect(responses[1]["error"]?.string?.contains("Free some space") == true)
    #expect(try glossa.folder.read("labels.jsonl") == #"{"text":"ripe fig","label":"a"}"# + "\n")
    #expect(try glossa.folder.read("out").hasSuffix("labels.jsonl holds 1 answer.\n"))
  }
}
