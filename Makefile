PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint pytest kills bench fuzz

run: .venv/has-practice
	$(BIN)/strayfire

test:
	@$(MAKE) --no-print-directory --jobs 2 --keep-going lint pytest

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Compiled first, or with PYTHONDONTWRITEBYTECODE set every process that the tests start would do it again.
pytest: .venv/has-dev
	$(BIN)/python -m compileall -q bot rules
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal

kills: .venv/has-dev
	$(BIN)/pytest -m kills tests/process

bench: .venv/has-bench
	$(BIN)/python -m benchmarks

fuzz: .venv/has-fuzz
	$(BIN)/python -m tests.fuzz

.venv/has-%: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Strayfire needs Python 3.11 or newer: try make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --constraint requirements.txt --editable '.[$*]'
	touch $@
