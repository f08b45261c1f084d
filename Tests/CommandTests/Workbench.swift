import Glossa
import Testing

/// A folder with a classifier of fruit and tools, a tagger of names, and test data for both.
struct Workbench {
  let glossa: CommandRunner

  init() throws {
    glossa = try CommandRunner()
    let rows =
      ["apple", "pear", "plum"].map { "ripe \($0),fruit" }
      + ["saw", "drill", "axe"].map { "steel \($0),tool" }
    try glossa.folder.write("train.csv", "text,label\n" + rows.joined(separator: "\n"))
    try glossa.folder.write(
      "test.csv", "text,label\nripe fig,fruit\nsteel file,tool\nsteel nail,tool\nripe hammer,tool\n")
    try #require(glossa("train", "classifier", "train.csv", "-o", "Things.glossa").status == 0)
  }

  func addTagger() throws {
    try glossa.folder.write("names.conll", "I O\nmet O\nAnn B-PER\n\nAnn B-PER\nleft O\n\nI O\nleft O\n")
    try #require(glossa("train", "tagger", "names.conll", "-o", "Names.glossa").status == 0)
  }

  func addReversedClassifier() throws {
    try glossa.shell(
      "glossa train classifier train.csv --map-label fruit=tool --map-label tool=fruit -o Reversed.glossa")
  }
}
