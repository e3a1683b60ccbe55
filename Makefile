PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist worksteal
# Checks import the settings, and must not leave a secret key among your real data.
SCRATCH := MUSTERBOOK_DATA_DIR=.venv/scratch
IS_RECENT := import sys; sys.exit(sys.version_info < (3, 11))
# An environment that too old a Python made would never install.
$(shell grep -qsE '^version = 3\.([0-9]|10)\.' .venv/pyvenv.cfg && rm -rf .venv)
BIOME := node_modules/.bin/biome

.PHONY: run test test-fast test-postgresql check bench conformance screenshots format

run: .venv/.run
	$(BIN)/musterbook serve $(ARGS)

test: .venv/.dev
	$(PYTEST) $(ARGS)

test-fast: .venv/.dev
	$(PYTEST) --ignore tests/browser --ignore tests/config/hosting -m 'not slow' $(ARGS)

test-postgresql: .venv/.dev
	$(BIN)/python -m tests.postgres $(PYTEST) -m both_databases $(ARGS)

check: .venv/.dev $(BIOME)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint templates --check --lint
	$(BIOME) check --error-on-warnings
	$(SCRATCH) $(BIN)/mypy
	$(BIN)/lint-imports
	$(SCRATCH) $(BIN)/musterbook makemigrations --check --dry-run

bench: .venv/.dev
	$(BIN)/pytest --quiet --capture=no tests/benchmarks/bench_*.py $(ARGS)

conformance: .venv/.dev
	@$(BIN)/python -m tests.conformance "$(SPEC)"

screenshots: .venv/.dev
	$(BIN)/python -m tests.manual $(ARGS)

format: .venv/.dev $(BIOME)
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIOME) check --write
	$(BIN)/djlint templates --reformat --quiet --warn

$(BIOME): package.json package-lock.json
	npm ci --silent
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c '$(IS_RECENT)' || { echo "Musterbook needs Python 3.11 or later. Try: make run PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[dev]'
	@touch $@ .venv/.run
