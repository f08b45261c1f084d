import Glossa

extension WarningLog {
  /// Warns if some of the shards that are called like `train-00000-of-00002.parquet` are not among `files`.
  func warnOfMissingShards(among files: [DataFile]) {
    var counts: [[String]: Int] = [:]
    for file in files {
      let parts = file.name.split { $0 == "-" || $0 == "." }
      guard let of = parts.firstIndex(of: "of"), of >= 2, of + 1 < parts.count, Int(parts[of - 1]) != nil
      else { continue }
      let folder = file.path.dropLast(file.name.count)
      counts[[folder + parts[..<(of - 1)].joined(separator: "-"), String(parts[of + 1])], default: 0] += 1
    }
    for (series, count) in counts.sorted(by: { $0.key[0] < $1.key[0] }) {
      guard let total = Int(series[1]), count < total else { continue }
      add(
        "missing_shard",
        "\(series[0]): read \(count.grouped) of its \(total.counted("shard")); the others are not there")
    }
  }
}
