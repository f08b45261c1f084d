import Glossa

/// Throws, before any work is done, if an output cannot be written or would replace an input or another output.
func checkOutputs(_ outputs: [String?], sparing inputs: [String?]) throws {
  var taken = inputs.compactMap { $0 }
  for output in outputs.compactMap({ $0 }) {
    guard !taken.contains(where: { isSameFile($0, output) }) else {
      throw usageError(
        "\(output) would replace a file that this command uses", remedy: "Choose another name.")
    }
    try AtomicFile.checkWritable(output)
    taken.append(output)
  }
}

private func isSameFile(_ path: String, _ other: String) -> Bool {
  var (first, second) = (stat(), stat())
  guard stat(path, &first) == 0, stat(other, &second) == 0 else { return path == other }
  return first.st_mode & S_IFMT == S_IFREG && (first.st_dev, first.st_ino) == (second.st_dev, second.st_ino)
}
