# Asked outside this folder, where pyenv would insist on the Python of .python-version.
PYTHON ?= "$(shell cd / && python3 -c 'import sys; print(sys.executable)' || echo python3)"
VENV ?= .venv
BIN := $(VENV)/bin
FAULTS ?= 1000
MUTANTS ?= 200
SEED ?= 1
WINDOWS_DIR ?= .windows
PYTEST_ARGS ?=

.PHONY: run test test-windows lint pytest faults bench fuzz mutants pictures

run: $(VENV)/has-practice
	$(BIN)/strayfire

test:
	@$(MAKE) --no-print-directory --jobs 2 --keep-going lint pytest

test-windows:
	$(PYTHON) -m tests.windows "$(WINDOWS_DIR)" $(PYTEST_ARGS)

lint: $(VENV)/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Bytecode is kept, or every process that the tests start would compile it again.
pytest: $(VENV)/has-dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

faults: $(VENV)/has-bench
	$(BIN)/python -m benchmarks.faults --faults $(FAULTS)

bench: $(VENV)/has-bench
	$(BIN)/python -m benchmarks

fuzz: $(VENV)/has-fuzz
	$(BIN)/python -m tests.fuzz

mutants: $(VENV)/has-mutants
	$(BIN)/python -m tests.mutants --seed $(SEED) --size $(MUTANTS)

pictures: $(VENV)/has-dev
	$(BIN)/python -m tests.screenshots

$(VENV)/has-%: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Strayfire needs Python 3.11 or newer: try make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.txt --editable '.[$*]'
	touch $@
