# `make help` lists the targets. Each installs what it needs and does not find.

CORPORA ?= ../shared/corpora
SWIFT_FLAGS ?=
PREFIX ?= /usr/local
DIST ?= .build/dist
FUZZ_SECONDS ?= 600
FUZZ_TARGETS ?=

# The last release, to which the API and the time of a build are held.
export RELEASED := 841ccad
GLOSSA := .build/release/glossa
CHECKS ?= $(wildcard Tests/Checks/check_*.py)
PYTHON_SOURCES := $(shell find Sources Tests Datasets Notebooks-free-docs -name '*.py')
PYTHON_TESTS := $(wildcard Tests/Python/*.py)

LLD := $(if $(filter Linux,$(shell uname)),$(if $(shell command -v ld.lld),-use-ld=lld))
JOBS ?= $(shell nproc 2>/dev/null || getconf _NPROCESSORS_ONLN)

# Builds the optimized program .build/release/$1. A copy is renamed into place, since the old one may be running.
ifeq ($(shell uname),Linux)
  PROGRAMS := $(MAKE) --no-print-directory --jobs $(JOBS) --file .ci/programs.mk JOBS=$(JOBS)
  release = @$(PROGRAMS) interfaces && $(PROGRAMS) .build/programs/$1 && mkdir -p .build/release && \
    cp .build/programs/$1 .build/release/$1.new && mv .build/release/$1.new .build/release/$1 && \
    echo "Built .build/release/$1"
  LIBRARY := $(call release,libglossa.so)
else
  # Clang does not look in Homebrew's folders by itself.
  BREW := $(shell brew --prefix 2>/dev/null)
  export CPATH := $(BREW)/include$(CPATH:%=:%)
  export LIBRARY_PATH := $(BREW)/lib$(LIBRARY_PATH:%=:%)
  release = swift build -c release $(SWIFT_FLAGS) --product $1
  LIBRARY := $(call release,GlossaC) && cd .build/release && cp libGlossaC.dylib libglossa.dylib && \
    install_name_tool -id @rpath/libglossa.dylib libglossa.dylib && \
    grep -oE 'glossa_[a-z_]+\(' "$(CURDIR)/Sources/GlossaC/glossa.h" | sed 's/^/_/; s/($$//' > exports.txt && \
    strip -u -r -s exports.txt libglossa.dylib && codesign --force --sign - libglossa.dylib
endif

# Installs this checkout's Python package into the environment .venv/$1.
install_package = .venv/$1/bin/pip install --quiet --disable-pip-version-check --no-deps --force-reinstall ./Sources/Python

.PHONY: build library wheel demo install uninstall dist manual test lint format check-all accuracy bench latency
.PHONY: bench-distill bench-drift bench-python bench-spark
.PHONY: bench-build bench-analyzers bench-intervals bench-neural bench-small-encoders models scale fuzz fuzzer races clean help libraries
.PHONY: test-swift test-python bench-label bench-serve bench-unlabeled

build: libraries ## Build .build/release/glossa
	$(call release,glossa)

library: build ## Build the C library, .build/release/libglossa.so
	$(LIBRARY)

demo: build ## Train, evaluate and predict on samples
	@mkdir -p .build/demo
	$(GLOSSA) train classifier Datasets/reviews.csv --test-fraction 0.2 -o .build/demo/Sentiment.glossa
	$(GLOSSA) predict .build/demo/Sentiment.glossa "A quiet triumph." "Dull, slow and far too long."
	$(GLOSSA) train tagger Datasets/products.txt -o .build/demo/Products.glossa
	$(GLOSSA) predict .build/demo/Products.glossa "Miele repaired my Fairphone 5 in Bremen."
	$(GLOSSA) analyze "Ms. Keras Smith was truly magnificent."

# Under sudo, Swift is seldom on PATH, and a build would leave files that only root can replace.
install: $(if $(and $(SUDO_USER),$(wildcard .build/release/libglossa.*)),,library) ## Install the command and the C library under PREFIX
	.ci/install $(GLOSSA) "$(DESTDIR)$(PREFIX)"

uninstall: ## Remove what install put under PREFIX
	.ci/install --remove "$(DESTDIR)$(PREFIX)"

dist: library ## Pack what install installs, for machines without Swift
	name=$$($(GLOSSA) --version | awk '{ print "glossa-" $$2 }')-$$(uname -sm | tr 'A-Z ' 'a-z-') && \
	  .ci/install $(GLOSSA) "$(DIST)/$$name" && cd "$(DIST)" && tar -czf $$name.tar.gz $$name && rm -r $$name

wheel: library .venv/lint/ready ## Build the Python package's wheel, into DIST
	.venv/lint/bin/pip wheel --quiet --disable-pip-version-check --no-deps --wheel-dir "$(DIST)" ./Sources/Python

manual: build ## Rewrite the command reference from the commands' definitions
	$(GLOSSA) manual > Notebooks-free-docs/commands.md

test: test-swift test-python ## Run the tests

test-swift: build ## Run the Swift tests; those of commands and of the manual use the release executable
	@.ci/provide unicode-data curl jq
	GLOSSA_EXECUTABLE="$(CURDIR)/$(GLOSSA)" swift test $(SWIFT_FLAGS)

test-python: library .venv/python/ready ## Install the Python package, and test it and the C library
	@.ci/provide pkg-config
	$(call install_package,python)
	.venv/python/bin/pytest --quiet -p no:cacheprovider Tests/Python

lint: .venv/lint/ready ## Check the style of all code, and the types of the Python
	swift format lint --strict --parallel --recursive Package.swift Sources Tests
	.venv/lint/bin/ruff check $(PYTHON_SOURCES)
	.venv/lint/bin/mypy $(filter-out $(PYTHON_TESTS),$(PYTHON_SOURCES))

format: .venv/lint/ready ## Format all code
	swift format --in-place --parallel --recursive Package.swift Sources Tests
	.venv/lint/bin/ruff format $(PYTHON_SOURCES)

check-all: library .venv/checks/ready ## Run the slow checks against outside programs, or only CHECKS
	@.ci/provide chromium curl default-jre-headless fish git mandoc pkg-config zsh
	$(call install_package,checks)
	@failed=; for check in $(CHECKS); do \
	  echo "=== $$check"; .venv/checks/bin/python $$check "$(CURDIR)/$(GLOSSA)" || failed="$$failed $$check"; \
	done; [ -z "$$failed" ] || { echo "Failed:$$failed"; exit 1; }

accuracy: build ## Measure accuracy on the corpora in CORPORA
	@.ci/provide python3
	python3 Tests/Benchmarks/accuracy.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)"

bench: build .venv/bench/ready ## Time Glossa beside its peers on the corpora in CORPORA
	$(call release,Throughput)
	.venv/bench/bin/python Tests/Benchmarks/bench.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)
	$(if $(PARTS),,.venv/bench/bin/python Tests/Benchmarks/stages.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)")

bench-neural: build .venv/bench/ready .venv/checks/ready ## Measure mlp, transfer and finetune, and time the encoder
	.venv/checks/bin/python Tests/Benchmarks/embedding.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)/classify/banking77/train.jsonl.gz"
	.venv/bench/bin/python Tests/Benchmarks/neural.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)

bench-small-encoders: build ## Measure what --max-size costs models that hold an encoder
	@.ci/provide python3
	python3 Tests/Benchmarks/small_encoders.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)
	$(if $(PARTS),,python3 Tests/Checks/check_kernels.py time)

bench-python: library .venv/bench/ready ## Time the Python package beside the command and scikit-learn
	$(call install_package,bench)
	.venv/bench/bin/python Tests/Benchmarks/python_package.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)

bench-spark: library .venv/checks/ready ## Race training on Spark against MLlib
	@.ci/provide default-jre-headless
	$(call install_package,checks)
	.venv/checks/bin/python Tests/Benchmarks/spark.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)

bench-serve: build .venv/bench/ready ## Race the server against scikit-learn's, and soak it for ten minutes
	@.ci/provide wrk
	.venv/bench/bin/python Tests/Benchmarks/serving.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)

bench-label: build .venv/checks/ready ## Time the labelling page, and test its estimate
	@.ci/provide chromium
	.venv/checks/bin/python Tests/Benchmarks/labeling.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)

bench-unlabeled: build ## Play a user who starts with no labels: names, chosen rows and topics
	@.ci/provide python3
	python3 Tests/Benchmarks/unlabeled.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)

bench-distill: build ## Measure students beside their teachers
	@.ci/provide python3
	python3 Tests/Benchmarks/distill.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)

bench-drift: build ## Measure drift's false alarms, what it finds, and its estimates
	@.ci/provide python3
	python3 Tests/Benchmarks/drift.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)

bench-build: libraries ## Time clean builds of the last release and of this checkout
	@.ci/provide git python3
	python3 Tests/Benchmarks/build_time.py $(RELEASED)

bench-intervals: build ## Measure how often training's stated interval holds the true accuracy
	@.ci/provide python3
	python3 Tests/Benchmarks/intervals.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)

scale: build ## Measure time and memory on inputs of ten times the usual size
	@.ci/provide python3
	python3 Tests/Benchmarks/scale.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)

latency: build .venv/bench/ready ## Time single predictions beside fastText's
	@.ci/provide fasttext time
	$(call release,Throughput)
	.venv/bench/bin/python Tests/Benchmarks/latency.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)"

fuzz: build fuzzer ## Fuzz each parser, or those in FUZZ_TARGETS, for FUZZ_SECONDS
	@.ci/provide python3
	python3 Tests/Sanitizers/fuzz.py $(GLOSSA) .build/fuzz/fuzzer $(FUZZ_SECONDS) $(FUZZ_TARGETS)

# Optimized, but with the bounds checks of a debug build. libFuzzer brings the main function.
fuzzer: libraries
	swift build -c release --scratch-path .build/fuzz --target GlossaFuzzing $(SWIFT_FLAGS) \
	  -Xswiftc -sanitize=fuzzer,address -Xswiftc -assert-config -Xswiftc Debug -Xcc -fsanitize=fuzzer-no-link,address
	swiftc -sanitize=fuzzer,address $(LLD) -o .build/fuzz/fuzzer $$(find .build/fuzz/release/*.build -name '*.o')

races: libraries ## Run the threaded paths under ThreadSanitizer
	@.ci/provide python3
	swift build --scratch-path .build/races --sanitize thread --product glossa $(SWIFT_FLAGS)
	python3 Tests/Sanitizers/races.py .build/races/debug/glossa

bench-analyzers: build .venv/analyzers/ready ## Measure the ready-made models beside Lingua and spaCy
	.venv/analyzers/bin/python Tests/Benchmarks/analyzers.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)"

models: build .venv/models/ready ## Train the ready-made models, or only MODELS, on CORPORA, and link them in
	.venv/models/bin/python Datasets/Models/build.py $(GLOSSA) "$(CORPORA)" $(MODELS)
	$(MAKE) build

clean: ## Remove everything that make built
	rm -rf .build .venv

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

libraries:
	@command -v swift >/dev/null || { echo "Install Swift 6 first: https://www.swift.org/install"; exit 1; }
	@.ci/provide libopenblas-dev zlib1g-dev libyaml-dev libevent-dev

.venv/lint/ready: .ci/requirements.txt
.venv/checks/ready: Tests/Checks/requirements.txt
.venv/bench/ready: Tests/Benchmarks/requirements.txt
.venv/python/ready: Tests/Python/requirements.txt
.venv/lint/ready .venv/checks/ready .venv/bench/ready .venv/python/ready:
	@.ci/provide python3-venv $(if $(findstring bench,$@),python3-dev g++)
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@

# spaCy's English models are on conda-forge, and not on PyPI. That build of spaCy needs click, but does not ask for it.
.venv/analyzers/ready: SPACY_MODEL := en_core_web_sm
.venv/analyzers/ready: PACKAGES := lingua-language-detector==2.2.0
.venv/models/ready: SPACY_MODEL := en_core_web_lg
.venv/models/ready: PACKAGES := wordfreq==3.1.1
.venv/analyzers/ready .venv/models/ready:
	@command -v micromamba >/dev/null || { echo "Install micromamba first: https://mamba.readthedocs.io"; exit 1; }
	micromamba create --quiet --yes --prefix "$(CURDIR)/$(@D)" --channel conda-forge spacy-model-$(SPACY_MODEL)=3.8 pip
	$(@D)/bin/pip install --quiet --disable-pip-version-check $(PACKAGES) 'click==8.*'
	@touch $@
