PYTHON ?= python3
GAMES ?= 1000000
BIN := .venv/bin

.PHONY: report test install benchmark

report: .venv/installed
	$(BIN)/evenhand simulate ascension --games $(GAMES) --out out/ascension --overwrite
	$(BIN)/evenhand report out/ascension

test: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

install: .venv/installed

benchmark: .venv/installed
	$(BIN)/pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks.speed $(YARDSTICK)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
