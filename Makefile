PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.installed

.PHONY: install serve site check test lint bench

install: $(READY)

$(READY): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --editable '.[dev]'
	touch $@

serve: $(READY)
	$(BIN)/mkdocs serve

site: $(READY)
	$(BIN)/mkdocs build --strict

check: $(READY)
	$(BIN)/porism check --strict

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

bench: $(READY)
	$(BIN)/python benchmarks/run.py $(ARGS)
