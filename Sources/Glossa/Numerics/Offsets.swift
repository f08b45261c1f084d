/// Where each of consecutive runs of these lengths starts, and then where the last ends.
package func offsets(ofLengths lengths: some Sequence<Int>) -> [Int] {
  lengths.reduce(into: [0]) { $0.append($0[$0.count - 1] + $1) }
}
