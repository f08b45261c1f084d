import Glossa
import GlossaPretrained
import GlossaTestSupport
import Testing

/// The encoder that training takes when none is named. The cache holds tiny ones under the real names.
@Suite struct DefaultEncoderTests {
  var glossa: CommandRunner

  init() throws {
    glossa = try CommandRunner()
    glossa.environment = ["HF_HUB_CACHE": glossa.folder["cache"].path, "HF_HUB_OFFLINE": "1"]
    let english = [
      "I liked this film very much", "The play was a great pleasure", "The film was far too long",
      "I hated every minute of it",
    ]
    let spanish = [
      "Me gustó mucho esta película", "La obra fue un gran placer", "La película es demasiado larga",
      "Odié cada minuto de la función",
    ]
    for (name, texts) in [("en.csv", english), ("es.csv", spanish)] {
      let rows = texts.enumerated().map { "\($1),\($0 < 2 ? "up" : "down")\n" }
      try glossa.folder.write(name, "text,label\n" + rows.joined())
    }
    try cache(TextEncoder.defaultName)
  }

  private func cache(_ name: String) throws {
    let model = "cache/models--" + name.replacing("/", with: "--")
    try glossa.folder.write(model + "/refs/main", MockHub.commit)
    for (file, bytes) in TinyEncoder().files {
      try glossa.folder.write("\(model)/snapshots/\(MockHub.commit)/\(file)", bytes: bytes)
    }
  }

  private func train(_ options: String...) throws -> (encoder: String?, notes: String) {
    let arguments = ["train", "classifier", "--algorithm", "transfer", "-o", "m.glossa"] + options
    let notes = try glossa.run(CommandRunner.executable, arguments).errors
    return (try glossa("inspect", "m.glossa", "--json").json["encoder"]?["name"]?.string, notes)
  }

  @Test func itFollowsTheLanguage() throws {
    try cache(TextEncoder.multilingualName)
    #expect(try train("en.csv").encoder == TextEncoder.defaultName)
    #expect(try train("es.csv", "--language", "en-GB").encoder == TextEncoder.defaultName)
    #expect(try train("en.csv", "--language", "de").encoder == TextEncoder.multilingualName)
    let (encoder, notes) = try train("es.csv")
    #expect(
      encoder == TextEncoder.multilingualName && notes.contains("language is es")
        && !notes.contains("download"))
  }

  @Test func aFineTunedTaggerHasItsOwn() throws {
    try glossa.folder.write(
      "names.txt", "I met [Ann](Name) at the station\nThen [Bo](Name) went home with us\n")
    func encoder(_ algorithm: String) throws -> String? {
      try glossa("train", "tagger", "names.txt", "--algorithm", algorithm, "-o", "m.glossa")
      return try glossa("inspect", "m.glossa", "--json").json["encoder"]?["name"]?.string
    }
    #expect(try encoder("finetune") == TextEncoder.defaultName)
    try cache(TextEncoder.taggingName)
    #expect(try encoder("finetune") == TextEncoder.taggingName)
    #expect(try encoder("transfer") == TextEncoder.defaultName)
  }

  @Test func aParentsEncoderIsKept() throws {
    try cache(TextEncoder.multilingualName)
    _ = try train("en.csv")
    #expect(try train("es.csv", "--like", "m.glossa").encoder == TextEncoder.defaultName)
  }

  @Test func offlineTheEnglishOneStandsInWithAWarning() throws {
    let (encoder, notes) = try train("es.csv")
    #expect(
      encoder == TextEncoder.defaultName && notes.contains("480 MB")
        && notes.contains("English encoder is used"))
  }
}
