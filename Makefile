PYTHON ?= python3
BIN := .venv/bin
NODE_BIN := node_modules/.bin
FAST_TESTS := $(addprefix tests/,games records checker match text)

.PHONY: run test test-fast lint format bench pictures

# HOST=0.0.0.0 lets other devices in; PORT=8001 changes the port.
run: .venv/has-app
	@$(BIN)/qipan serve $(if $(filter command line,$(origin HOST)),--host $(HOST)) $(if $(PORT),--port $(PORT))

test: .venv/has-test
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

# The rules, the readers and the referee: no server or browser.
test-fast: .venv/has-test
	$(BIN)/pytest --numprocesses 2 --dist worksteal $(ARGS) $(FAST_TESTS)

lint: .venv/has-test .venv/has-lint node_modules/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(NODE_BIN)/biome ci --error-on-warnings
	$(NODE_BIN)/tsc --project jsconfig.json
	$(NODE_BIN)/eslint static/js
	$(NODE_BIN)/stylelint 'static/css/*.css'

format: .venv/has-lint node_modules/installed
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(NODE_BIN)/biome check --write

bench: .venv/has-test
	$(BIN)/python -m bench $(ARGS)

pictures: .venv/has-test
	$(BIN)/python -m tools.take_pictures

node_modules/installed: package.json
	npm install --silent --no-audit --no-fund
	@touch $@

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Qipan needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.$(if $(filter app,$*),,[$*])'
	@touch $@
