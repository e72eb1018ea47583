PYTHON ?= python3
BIN := .venv/bin
ARGS ?=
# More than a small machine has cores, since much of a browser's test is waiting.
WORKERS ?= 4

.PHONY: run test test-python test-js lint lint-python lint-js app pictures bench simulate schemas programs

run: .venv/runs
	$(BIN)/melee-sidecar serve $(ARGS)

# Each part starts as soon as what it needs is installed.
test: programs
	$(MAKE) --no-print-directory -j test-python test-js lint-python lint-js

test-python: .venv/tests node_modules/.package-lock.json
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -q -n $(WORKERS) --dist worksteal $(ARGS)

test-js: .venv/tests node_modules/.package-lock.json
	npm test --silent

lint:
	$(MAKE) --no-print-directory -j2 lint-python lint-js

lint-python: .venv/tests
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo

lint-js: node_modules/.package-lock.json
	npm run --silent lint
	npm run --silent types

app: .venv/builds
	$(BIN)/python -m release.app

pictures: .venv/tests
	$(BIN)/python -m tools.pictures

bench: .venv/runs
	$(BIN)/python -m benchmarks $(ARGS)

simulate: .venv/tests
	$(BIN)/python -m tests.simulator $(ARGS)

schemas: .venv/tests node_modules/.package-lock.json
	$(BIN)/python -m tools.schemas_writer
	npm run --silent generate

programs:
	@command -v "$${CHROMIUM:-chromium}" >/dev/null || sh .ci/need chromium-headless-shell chromium-headless-shell fonts-liberation
	@sh .ci/need nginx nginx-light
	@sh .ci/need openssl openssl
	@sh .ci/need objdump binutils

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/runs: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e .
	@touch $@

.venv/builds: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q -e '.[app]'
	@touch $@

.venv/tests: pyproject.toml | $(BIN)/python
	$(BIN)/pip install -q --no-compile -e '.[dev]'
	@touch $@ .venv/runs

node_modules/.package-lock.json: package-lock.json
	@sh .ci/need npm npm
	npm ci
