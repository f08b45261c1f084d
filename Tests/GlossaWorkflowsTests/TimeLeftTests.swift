import GlossaWorkflows
import Testing

struct TimeLeftTests {
  @Test func theTimeLeftFollowsThePaceSoFar() {
    #expect(timeLeft(after: 1, fraction: 0.5) == nil && timeLeft(after: 10, fraction: 0) == nil)
    #expect(timeLeft(after: 10, fraction: 0.25) == "about 30 s left")
    #expect(timeLeft(after: 60, fraction: 0.125) == "about 7 min left")
    #expect(timeLeft(after: 1000, fraction: 0.1) == "about 2.5 h left")
  }
}
