import Dispatch

/// Answers many callers' texts on a few threads, in batches that mix them.
///
/// Nothing waits for a batch to fill: a free thread takes what is there, so batches grow only under load. A job
/// that does not fit goes to the back with its remaining rows, and so a large one holds up no small one.
final class PredictionQueue: Sendable {
  /// One caller's rows. Its variables are guarded by the queue's lock.
  final class Job: @unchecked Sendable {
    /// Jobs with equal keys have predictors that answer alike, and may share a batch.
    let key: AnyHashable
    let predictor: Predictor
    let rows: [DataRow]
    let completion: @Sendable ([ModelAnswer]) -> Void

    fileprivate var takenCount = 0
    fileprivate var answeredCount = 0
    fileprivate var answers: [ModelAnswer]

    init(
      key: AnyHashable, predictor: Predictor, rows: [DataRow],
      completion: @escaping @Sendable ([ModelAnswer]) -> Void
    ) {
      self.key = key
      self.predictor = predictor
      self.rows = rows
      self.completion = completion
      answers = rows.map { _ in ModelAnswer() }
    }
  }

  private struct Share {
    let job: Job
    let rows: Range<Int>
  }

  private struct State {
    var waiting: [Job] = []
    var waitingBytes = 0
    var workerCount = 0
    var batchCount = 0
  }

  /// The most text that may wait, with each row counted as ``rowOverhead`` more.
  private static let capacity = 32_000_000
  private static let rowOverhead = 1000
  /// A batch ends at 32 short rows, or fewer long ones.
  private static let batchBytes = 32 * rowOverhead

  private let threadCount: Int
  private let state = Locked(State())

  init(threadCount: Int) { self.threadCount = threadCount }

  /// How many batches have been started.
  var batchCount: Int { state.withLock { $0.batchCount } }

  /// Takes a job of one row or more, unless too much is waiting.
  func add(_ job: Job) -> Bool {
    let size = job.rows.reduce(0) { $0 + Self.size(of: $1) }
    return state.withLock { state in
      guard state.waitingBytes < Self.capacity else { return false }
      state.waiting.append(job)
      state.waitingBytes += size
      let wanted = min(threadCount, state.workerCount + 1 + size / Self.batchBytes)
      while state.workerCount < wanted {
        state.workerCount += 1
        DispatchQueue.global().async { withThreadLimit(1) { self.work() } }
      }
      return true
    }
  }

  private static func size(of row: DataRow) -> Int { row.text.utf8.count + rowOverhead }

  private func work() {
    while let batch = takeBatch() {
      let rows = batch.flatMap { $0.job.rows[$0.rows] }
      var answers = batch[0].job.predictor.prepare(rows)(rows.indices)[...]
      for share in batch {
        let job = share.job
        let whole: [ModelAnswer]? = state.withLock { _ in
          job.answers.replaceSubrange(share.rows, with: answers.prefix(share.rows.count))
          job.answeredCount += share.rows.count
          return job.answeredCount == job.rows.count ? job.answers : nil
        }
        answers = answers.dropFirst(share.rows.count)
        if let whole { job.completion(whole) }
      }
    }
  }

  /// Rows of the first job and of those like it. With none left, the calling thread is no longer a worker.
  private func takeBatch() -> [Share]? {
    state.withLock { state in
      guard let key = state.waiting.first?.key else {
        state.workerCount -= 1
        return nil
      }
      var batch: [Share] = []
      var size = 0
      while size < Self.batchBytes, let place = state.waiting.firstIndex(where: { $0.key == key }) {
        let job = state.waiting.remove(at: place)
        let start = job.takenCount
        while size < Self.batchBytes, job.takenCount < job.rows.count {
          size += Self.size(of: job.rows[job.takenCount])
          job.takenCount += 1
        }
        batch.append(Share(job: job, rows: start..<job.takenCount))
        if job.takenCount < job.rows.count { state.waiting.append(job) }
      }
      state.waitingBytes -= size
      state.batchCount += 1
      return batch
    }
  }
}
