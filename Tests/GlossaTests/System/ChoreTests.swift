import Glossa
import Testing

struct ChoreTests {
  @Test(arguments: [false, true])
  func theWorkIsDoneOnce(isStarted: Bool) {
    let runs = Locked(0)
    let chore = Chore { runs.increment() }
    if isStarted { chore.start() }
    #expect(Parallel.map(8) { _ in chore.value } == Array(repeating: 1, count: 8))
  }

  @Test func oneThreadLeavesTheWorkUntilItIsWanted() {
    withThreadLimit(1) {
      let chore = Chore { String(describing: pthread_self()) }
      chore.start()
      #expect(chore.value == String(describing: pthread_self()))
    }
  }
}
