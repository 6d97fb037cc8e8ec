# Each target sets up what it needs. Choose the interpreter with `make PYTHON=python3.13 ...`.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: sim test test-pad test-phones test-pi test-windows test-slow soak bench counts hardware test-hardware lint pictures words lock

sim: $(VENV)/.game
	$(BIN)/dicetower-sim $(FLAGS)

test: $(VENV)/.test
	$(BIN)/pytest -n auto -q -m 'not slow' $(FLAGS)

test-slow: $(VENV)/.test
	$(BIN)/pytest -n auto -q -m slow $(FLAGS)

test-pad: $(VENV)/.test $(VENV)/micropython
	MICROPYTHON=$(abspath $(VENV))/micropython/bin/micropython $(BIN)/pytest -n auto -q tests/pad/test_*.py tests/pad/micropython $(FLAGS)

test-phones: $(VENV)/.test
	tests/phones/install
	$(BIN)/pytest -q tests/phones $(FLAGS)

test-pi: $(VENV)/.test
	tests/phones/install
	tests/pi/run -m 'not soak'

test-windows: $(VENV)/.test
	tests/windows/install
	$(BIN)/pytest -q tests/windows $(FLAGS)

soak: $(VENV)/.test
	$(BIN)/pytest -n auto -q tests/soak $(FLAGS)
	tests/pi/run -m soak

bench: $(VENV)/.bench
	$(BIN)/dicetower-sim bench --json --plot docs/pictures/latency.svg $(FLAGS) | \
	  $(BIN)/python -m dicetower_host.benchmarks.page

counts: $(VENV)/.test
	tests/pi/build
	$(BIN)/python -m tests.pi.count

# InteractiveHtmlBom runs on the system's Python, whose KiCad brings the wxPython that it asks for.
hardware: $(VENV)/.hardware
	$(BIN)/pip install -q --no-deps --upgrade --target $(VENV)/ibom interactivehtmlbom==2.12.0
	$(BIN)/python -m hardware.tools $(FLAGS)

test-hardware: $(VENV)/.test $(VENV)/.hardware
	hardware/tools/install
	$(BIN)/pytest -q tests/hardware $(FLAGS)

lint: $(VENV)/.test $(VENV)/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

pictures: $(VENV)/.game
	$(BIN)/python -m dicetower_host.sim.film docs/pictures/evening.gif
	$(BIN)/python -m dicetower_host.sim.games_picture docs/pictures/games.png

words: $(VENV)/.test
	$(BIN)/python -m dicetower_host.words

lock: $(VENV)/.test
	$(BIN)/pip install -q --upgrade --upgrade-strategy eager -e .
	$(BIN)/python -m dicetower_host.lock

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
	  "Dicetower needs Python 3.11 or later.\nName one, as in: make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/micropython: | $(BIN)/pip
	micromamba create -qy -p $(abspath $@) --override-channels -c conda-forge micropython

$(VENV)/.game: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@touch $@

$(addprefix $(VENV)/.,test lint hardware bench): $(VENV)/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e '.[$*]'
	@touch $@
