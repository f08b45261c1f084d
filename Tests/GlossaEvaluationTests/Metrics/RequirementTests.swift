import Glossa
import Testing

@testable import GlossaEvaluation

struct RequirementTests {
  private let evaluation = ClassifierEvaluation(actual: "aaaaabbbb=", predicted: "aaaaabaaa=")

  @Test(arguments: [
    ("accuracy=0.7", true), ("accuracy=70%", true), ("accuracy=0.71", false), ("error_rate=0.3", true),
    ("error_rate=0.29", false), ("recall:*=0.5", false), ("recall:==1", true),
  ])
  func isMetAtItsBoundOrBetter(text: String, isMet: Bool) throws {
    #expect(try Requirement(parsing: text).verdict(on: evaluation).isMet == isMet)
  }

  @Test(arguments: [
    "accuracy", "accuracy=", "accuracy=80", "accuracy=nan", "accuracy=-0.1", "=0.5", "speed=1",
  ])
  func nonsenseIsAUsageError(text: String) {
    #expect(#expect(throws: GlossaError.self) { try Requirement(parsing: text) }?.kind == .option)
  }

  @Test func theWeakestLabelIsNamed() throws {
    let verdict = try Requirement(parsing: "recall:*=0.5").verdict(on: evaluation)
    #expect(verdict.description == "recall:b is 0.2500, and must be at least 0.5")
  }

  @Test func aNearMissShowsEnoughDigits() {
    let verdict = Requirement.Verdict(requirement: Requirement(.macroF1, bound: 0.8), value: 0.799996)
    #expect(verdict.description == "macro_f1 is 0.799996, and must be at least 0.8")
  }
}
