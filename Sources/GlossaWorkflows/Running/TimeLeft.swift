/// "about 3 min left", for work that took `elapsed` seconds to do a `fraction` of itself.
///
/// It is nil until the work has run long enough to tell, and to be worth telling.
package func timeLeft(after elapsed: Double, fraction: Double) -> String? {
  guard elapsed >= 3, fraction > 0, fraction < 1 else { return nil }
  let seconds = elapsed * (1 - fraction) / fraction
  let amount =
    switch seconds {
    case ..<90: "\(seconds.rounded(.up).fixed(0)) s"
    case ..<5400: "\((seconds / 60).fixed(0)) min"
    default: "\((seconds / 3600).fixed(1)) h"
    }
  return "about \(amount) left"
}
