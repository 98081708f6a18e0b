PYTHON ?= python3
GAMES ?= 1000000
FEWER ?= $(shell expr $(GAMES) / 10 \| 1)
BIN := .venv/bin

.PHONY: report test install benchmark

report: .venv/installed
	$(BIN)/evenhand simulate ascension --games $(GAMES) --out out/ascension --overwrite
	$(BIN)/evenhand report out/ascension
	$(BIN)/evenhand simulate giants --games $(GAMES) --out out/giants --overwrite
	$(BIN)/evenhand report out/giants
	for players in 5 4 3; do \
		$(BIN)/evenhand simulate giants --players $$players --games $(FEWER) --out out/giants-$$players --overwrite && \
		$(BIN)/evenhand report out/giants-$$players || exit; \
	done

test: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/pytest

install: .venv/installed

benchmark: .venv/installed
	$(BIN)/pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks.speed $(YARDSTICK)
	$(BIN)/python -m benchmarks.speed $(YARDSTICK) --game giants --players 6 --games 15000

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
