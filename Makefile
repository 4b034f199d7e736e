# Every target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
CPP := $(shell find cpp -name '*.[ch]pp')

.PHONY: demo watch play audit test test-all lint format kernel

demo: .venv/run.stamp ## One gated game, explained, then five players compared
	$(BIN)/proofsweeper example

watch: .venv/run.stamp ## Watch the gated player, live
	$(BIN)/proofsweeper play --agents gated

play: .venv/run.stamp ## Play yourself, behind the gate
	$(BIN)/proofsweeper play --you --guarded

audit: .venv/run.stamp ## Audit a game, then print the regime table
	$(BIN)/proofsweeper audit --agent rules --seed 6
	$(BIN)/proofsweeper regimes

test: kernel ## The tests that need only Python and a compiler
	$(BIN)/pytest -q -n auto

test-all: test .venv/dev.stamp ## Those, and the ones that need a browser or a sandbox
	$(BIN)/pytest -q -n auto -m full

lint: .venv/dev.stamp ## Linters, the type checker and the layer check
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/clang-format --dry-run --Werror $(CPP)

format: .venv/dev.stamp
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/clang-format -i $(CPP)

kernel: .venv/test.stamp ## Build the kernel again if its source has changed

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/run.stamp: pyproject.toml CMakeLists.txt $(CPP) | $(BIN)/python
	$(PIP) --editable .
	touch $@

# Unlike a user's install, this one fails if the kernel does not build.
.venv/test.stamp: pyproject.toml constraints.txt CMakeLists.txt $(CPP) | $(BIN)/python
	$(PIP) scikit-build-core nanobind cmake ninja
	PATH="$(abspath $(BIN)):$$PATH" PROOFSWEEPER_REQUIRE_KERNEL=1 SKBUILD_BUILD_DIR=.venv/build \
		$(PIP) --no-build-isolation --editable '.[test]'
	touch $@ .venv/run.stamp

.venv/dev.stamp: constraints.txt | .venv/test.stamp
	$(PIP) build clang-format import-linter mypy playwright ruff
	touch $@
