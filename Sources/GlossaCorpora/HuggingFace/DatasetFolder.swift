import Glossa

extension FolderFormat {
  /// A data set whose rows are in `data`, beside other folders, such as its scripts, that are no labels.
  static let huggingFace = FolderFormat(.folders) { folder, context in
    guard folder.folders.count > 1, let data = folder.folder("data"),
      data.files.contains(where: { $0.name.hasSuffix(".parquet") || DataFormat(fileName: $0.name) != nil })
    else { return nil }
    let card = try? folder.file("README.md")?.open().read()
    guard card?.starts(with: "---".utf8) == true || folder.file("dataset_infos.json") != nil else {
      return nil
    }
    for other in folder.folders where other.name != "data" {
      context.log.count(.outsideData, at: RowLocation(file: other.path))
    }
    return try FolderLayout(context: context).contents(of: data)
  }
}
