/// The processor time, in seconds, that `answer` takes for one of `texts` on one thread. Other work on the
/// machine hardly changes it. It stops after a second, and leaves out a first call that warms the caches.
func meanTime(of texts: [String], _ answer: (String) -> Void) -> Double {
  func now() -> Double {
    var time = timespec()
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time)
    return Double(time.tv_sec) + Double(time.tv_nsec) / 1e9
  }
  return withThreadLimit(1) {
    texts.prefix(1).forEach(answer)
    let start = now()
    var count = 0
    for text in texts where count % 8 != 7 || now() - start < 1 {
      answer(text)
      count += 1
    }
    return (now() - start) / Double(max(1, count))
  }
}
