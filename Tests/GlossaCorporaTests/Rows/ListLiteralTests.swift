import Glossa
import Testing

@testable import GlossaCorpora

struct ListLiteralTests {
  @Test(arguments: [
    (#"['a', "it's", u'\xe9\U0001F600\n']"#, #"["a", "it's", "é😀\n"]"#),
    ("['a' 'b'\n 'c']", #"["a", "b", "c"]"#),
    ("[ 1  0 -3]", "[1, 0, -3]"), ("[1. 0.5]", "[1.0, 0.5]"),
    ("[(0, 3, 'X'), None, True]", #"[[0, 3, "X"], null, true]"#),
    ("[{'start': np.int64(3), 'w': array(['a'], dtype='<U1')}]", #"[{"start": 3, "w": ["a"]}]"#),
  ])
  func readsWhatPythonAndNumPyPrint(literal: String, json: String) throws {
    #expect(try ListLiteral.parse(literal) == JSONValue(parsing: json).array)
  }

  @Test(arguments: [
    "[laughs]", "['a' ... 'z']", "['open]", "[1] and [2]", "['a''b']",
    String(repeating: "[(", count: 5000) + "]",
  ])
  func takesNothingElseForAList(text: String) {
    #expect(ListLiteral.parse(text) == nil)
  }
}
