PYTHON ?= python3
BIN := .venv/bin

ASCENSION := simcore/games/ascension/bots/policies
MIXED := cotg,rotf,sos,ih,rov,du
LATER := ru,doc,ds,wos,gote,vota
MIX := $(ASCENSION)/tuned-mixed
LATE := $(ASCENSION)/tuned-later
TRAIN := $(BIN)/evenhand train ascension --overwrite
GIANTS := simcore/games/giants/bots/policies
DOMINION := examples/dominion/policies
TRAIN_DOMINION := $(BIN)/evenhand train examples/dominion --overwrite

.PHONY: report test check lint kernels pytest stock install benchmark policies dominion-policies

# Side by side, since compiling a game keeps only one core busy. Each one's output is shown when it is done.
report: .venv/installed
	@echo "Studying both games. The first time takes about two minutes, since their rules are compiled."
	@$(MAKE) --no-print-directory --jobs 2 --output-sync report-ascension report-giants

report-%:
	$(BIN)/evenhand study $* --quick --out out/$* --overwrite

test: lint pytest

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

kernels: .venv/installed
	$(BIN)/python -m tests.compile

# A minute and a half, once the kernels are compiled: every card's scenario, the signatures, and a game of `Rules`.
check: lint kernels
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup -m quick

# The stored signatures, without the overrides of numba. Compiling takes a quarter of an hour.
stock: .venv/installed
	EVENHAND_STOCK_NUMBA=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup -k signature

# The two processes fill both cores, and BLAS's idle threads would spin.
pytest: kernels
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadgroup

install: .venv/installed

benchmark: .venv/installed
	$(BIN)/pip install --quiet --editable '.[bench]'
	$(BIN)/python -m benchmarks.speed $(YARDSTICK)
	$(BIN)/python -m benchmarks.speed $(YARDSTICK) --each-set --games 50000 --rounds 3
	$(BIN)/python -m benchmarks.speed $(YARDSTICK) --game giants --players 6 --games 15000
	$(BIN)/python -m benchmarks.pyminion_matches --games 0

# Remakes the shipped weights, in about three hours on two cores.
policies: .venv/installed
	$(BIN)/evenhand train ascension --from heuristic --out out/ascension-draft.toml --overwrite
	$(BIN)/evenhand train ascension --from out/ascension-draft.toml --seed 1 --out $(ASCENSION)/tuned-2.toml --overwrite
	for players in 3 4; do \
		$(BIN)/evenhand train ascension --players $$players --from $(ASCENSION)/tuned-$$((players - 1)).toml \
			--games 3000000 --out $(ASCENSION)/tuned-$$players.toml --overwrite || exit; \
	done
	$(TRAIN) --players 5 --from $(ASCENSION)/tuned-4.toml --games 1000000 --out $(ASCENSION)/tuned-5.toml
	$(TRAIN) --mode solo --from $(ASCENSION)/tuned-2.toml --games 2000000 --out $(ASCENSION)/tuned-solo.toml
	$(TRAIN) --mode team --from $(ASCENSION)/tuned-4.toml --games 1000000 --out $(ASCENSION)/tuned-team.toml
	$(TRAIN) --sets $(MIXED) --from heuristic --games 3000000 --out out/mixed-draft.toml
	$(TRAIN) --sets $(MIXED) --from out/mixed-draft.toml --seed 1 --games 4000000 --out $(MIX)-2.toml
	$(TRAIN) --sets $(MIXED) --mode solo --from $(MIX)-2.toml --games 2000000 --out $(MIX)-solo.toml
	$(TRAIN) --sets $(MIXED) --players 4 --from $(MIX)-2.toml --games 1000000 --out $(MIX)-4.toml
	$(TRAIN) --sets $(MIXED) --mode team --from $(MIX)-4.toml --games 1000000 --out $(MIX)-team.toml
	for set in rotf sos ih rov du; do \
		$(TRAIN) --sets $$set --from $(MIX)-2.toml --games 2000000 --out $(ASCENSION)/tuned-$$set-2.toml || exit; \
	done
	$(TRAIN) --sets $(LATER) --from $(MIX)-2.toml --games 3000000 --out $(LATE)-2.toml
	$(TRAIN) --sets $(LATER) --mode solo --from $(LATE)-2.toml --games 2000000 --out $(LATE)-solo.toml
	$(TRAIN) --sets $(LATER) --players 4 --from $(LATE)-2.toml --games 1000000 --out $(LATE)-4.toml
	$(TRAIN) --sets $(LATER) --mode team --from $(LATE)-4.toml --games 1000000 --out $(LATE)-team.toml
	for set in ru doc ds wos gote vota; do \
		$(TRAIN) --sets $$set --from $(LATE)-2.toml --games 3000000 --out $(ASCENSION)/tuned-$$set-2.toml || exit; \
	done
	for style in enlightened lifebound mechana void economy thin; do \
		$(BIN)/evenhand train ascension --style $$style --from tuned --games 2000000 \
			--out $(ASCENSION)/$$style.toml --overwrite || exit; \
	done
	for set in rotf sos ih rov du ru doc ds wos gote vota; do for style in enlightened lifebound mechana void; do \
		$(TRAIN) --sets $$set --style $$style --games 300000 --out $(ASCENSION)/$$style-$$set.toml || exit; \
	done; done
	$(BIN)/evenhand train giants --from heuristic --games 900000 --out out/giants-draft.toml --overwrite
	$(BIN)/evenhand train giants --from out/giants-draft.toml --seed 1 --out out/giants-second.toml --overwrite
	$(BIN)/evenhand train giants --from out/giants-second.toml --seed 2 --out $(GIANTS)/tuned-6.toml --overwrite
	for players in 5 4 3; do \
		$(BIN)/evenhand train giants --players $$players --from $(GIANTS)/tuned-$$((players + 1)).toml \
			--games 1000000 --out $(GIANTS)/tuned-$$players.toml --overwrite || exit; \
	done
	for style in warlike questing defensive; do \
		$(BIN)/evenhand train giants --style $$style --from tuned --games 500000 \
			--out $(GIANTS)/$$style.toml --overwrite || exit; \
	done

# About 25 minutes on two cores, of which the first command takes 14.
dominion-policies: .venv/installed
	$(TRAIN_DOMINION) --from heuristic --games 1900000 --out $(DOMINION)/tuned-2.toml
	$(TRAIN_DOMINION) --players 3 --from $(DOMINION)/tuned-2.toml --games 250000 --out $(DOMINION)/tuned-3.toml
	$(TRAIN_DOMINION) --players 4 --from $(DOMINION)/tuned-3.toml --games 200000 --out $(DOMINION)/tuned-4.toml
	$(TRAIN_DOMINION) --from heuristic --games 900000 --seed 1 --out $(DOMINION)/second.toml

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
