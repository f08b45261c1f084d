# `make help` lists the targets. Each installs what it needs and does not find.

CORPORA ?= ../shared/corpora
SWIFT_FLAGS ?=

GLOSSA := .build/release/glossa
CHECKS ?= $(wildcard Tests/Checks/check_*.py)
PYTHON_SOURCES := $(shell find Tests Datasets -name '*.py')

ifeq ($(shell uname),Linux)
  RELEASE_FLAGS := --static-swift-stdlib
endif

.PHONY: build demo test lint format check-all accuracy bench scale clean help libraries

build: libraries ## Build .build/release/glossa
	swift build -c release --product glossa $(RELEASE_FLAGS) $(SWIFT_FLAGS)

demo: build ## Train, evaluate and predict on a sample
	@mkdir -p .build/demo
	$(GLOSSA) train classifier Datasets/reviews.csv --test-fraction 0.2 -o .build/demo/Sentiment.glossa
	$(GLOSSA) predict .build/demo/Sentiment.glossa "A quiet triumph." "Dull, slow and far too long."

test: build ## Run the tests; those of commands and of the manual use the release executable
	@.ci/provide unicode-data
	GLOSSA_EXECUTABLE="$(CURDIR)/$(GLOSSA)" swift test $(SWIFT_FLAGS)

lint: .venv/lint/ready ## Check the style of all code, and the types of the Python
	swift format lint --strict --parallel --recursive Package.swift Sources Tests
	.venv/lint/bin/ruff check $(PYTHON_SOURCES)
	.venv/lint/bin/mypy $(PYTHON_SOURCES)

format: .venv/lint/ready ## Format all code
	swift format --in-place --parallel --recursive Package.swift Sources Tests
	.venv/lint/bin/ruff format $(PYTHON_SOURCES)

check-all: build .venv/checks/ready ## Run the slow checks against outside programs, or only CHECKS
	@failed=; for check in $(CHECKS); do \
	  echo "=== $$check"; .venv/checks/bin/python $$check "$(CURDIR)/$(GLOSSA)" || failed="$$failed $$check"; \
	done; [ -z "$$failed" ] || { echo "Failed:$$failed"; exit 1; }

accuracy: build ## Measure accuracy on the corpora in CORPORA
	@.ci/provide python3
	python3 Tests/Benchmarks/accuracy.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)"

bench: build .venv/bench/ready ## Time Glossa beside its peers on the corpora in CORPORA
	swift build -c release --product Throughput $(RELEASE_FLAGS) $(SWIFT_FLAGS)
	.venv/bench/bin/python Tests/Benchmarks/bench.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)

scale: build ## Measure time and memory on inputs of ten times the usual size
	@.ci/provide python3
	python3 Tests/Benchmarks/scale.py "$(CURDIR)/$(GLOSSA)" "$(CORPORA)" $(PARTS)

clean: ## Remove everything that make built
	rm -rf .build .venv

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-14s %s\n", $$1, $$2 }' Makefile

libraries:
	@command -v swift >/dev/null || { echo "Install Swift 6 first: https://www.swift.org/install"; exit 1; }
	@.ci/provide libopenblas-dev zlib1g-dev

.venv/lint/ready: .ci/requirements.txt
.venv/checks/ready: Tests/Checks/requirements.txt
.venv/bench/ready: Tests/Benchmarks/requirements.txt
.venv/lint/ready .venv/checks/ready .venv/bench/ready:
	@.ci/provide python3-venv $(if $(findstring bench,$@),python3-dev g++)
	python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check --requirement $<
	@touch $@
