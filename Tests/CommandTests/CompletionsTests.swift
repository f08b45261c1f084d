import Testing

/// Completions in bash. Tests/Checks/check_install.py tries zsh, fish and the man page.
struct CompletionsTests {
  @Test(arguments: [
    ("pre", ["predict"]),
    ("tr", ["train"]),
    ("train cl", ["classifier"]),
    ("train classifier a.csv --algo", ["--algorithm"]),
    ("train classifier a.csv --algorithm na", ["naive-bayes"]),
    ("train classifier a.csv --algorithm = na", ["naive-bayes"]),
    ("completions ''", ["bash", "zsh", "fish"]),
    ("inspect --algo", []),
    ("predict --input ''", []),
  ])
  func bashOffers(typed: String, expected: [String]) throws {
    let result = try CommandRunner().shell(
      """
      eval "$(glossa completions bash)"
      COMP_WORDS=(glossa \(typed))
      COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
      _glossa || true
      printf '%s\\n' "${COMPREPLY[@]}"
      """)
    #expect(result.errors.isEmpty)
    #expect(result.lines == expected)
  }

  @Test func anUnknownShellIsBadUsage() throws {
    let result = try CommandRunner()("completions", "csh")
    #expect(result.status == 2)
    #expect(result.errors.contains("bash, zsh or fish"))
  }
}
