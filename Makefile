PYTHON ?= python3
BIN := .venv/bin
BIOME := npx --yes @biomejs/biome@2.6.11
TSC := npx --yes --package typescript@7.1.2 tsc

.PHONY: run test lint format bench pictures

# HOST=0.0.0.0 lets other devices in; PORT=8001 changes the port.
run: .venv/has-app
	@$(BIN)/qipan serve $(if $(filter command line,$(origin HOST)),--host $(HOST)) $(if $(PORT),--port $(PORT))

test: .venv/has-test
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: .venv/has-test .venv/has-lint
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIOME) ci --error-on-warnings
	$(TSC) --project jsconfig.json

format: .venv/has-lint
	$(BIN)/ruff format
	$(BIN)/ruff check --fix
	$(BIOME) check --write

bench: .venv/has-test .venv/has-bench
	$(BIN)/python -m bench $(ARGS)

pictures: .venv/has-test
	$(BIN)/python -m tools.take_pictures

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Qipan needs Python 3.11 or later: make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.$(if $(filter app,$*),,[$*])'
	@touch $@
