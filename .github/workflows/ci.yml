name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    name: Swift 6.3 on ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm]
    runs-on: ${{ matrix.runner }}
    container: swift:6.3-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/run

  # The tests need Swift 6.1's testing library, so the oldest compiler only builds and runs the demo.
  oldest-swift:
    name: Swift 6.0
    runs-on: ubuntu-24.04
    container: swift:6.0.3-bookworm
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: .ci/provide make
      - run: make demo

  macos:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: make test

  devices:
    name: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [iOS, watchOS]
    runs-on: macos-15
    timeout-minutes: 30
    env:
      SYSTEM: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v5
      # The first is all that an app needs. The second brings every other library but the importers.
      - run: |
          for scheme in Glossa GlossaWorkflows; do
            xcodebuild build -quiet -scheme "$scheme" -destination "generic/platform=$SYSTEM"
          done
