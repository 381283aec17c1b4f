# `make run` starts the app and `make test` runs the tests. Each sets up what it needs first.

PYTHON ?= $(shell for p in python3.11 python3.12 python3.13 python3; do \
	$$p -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$p && break; done)
# PyTorch's index has the CPU build, a tenth of the size of the CUDA one. A machine with a GPU does without it.
TORCH_INDEX ?= $(if $(shell command -v nvidia-smi),,https://download.pytorch.org/whl/cpu)
TORCH := $(shell grep '^torch==' constraints.txt)
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check

.PHONY: run test test-servers install lint chromium

run: install
	@exec $(BIN)/saywhy run $(if $(PORT),--port $(PORT))

test: .venv/.dev chromium
	$(BIN)/pytest -m 'not servers' $(ARGS)

# Faults and backups on real servers, then the app's tests again on PostgreSQL with Redis.
test-servers: .venv/.dev chromium
	$(BIN)/pytest -m servers
	$(BIN)/python -m tests.with_servers $(BIN)/pytest tests/annotate

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

install: .venv/.installed

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "Saywhy needs Python 3.11 or newer. Install it (Debian or Ubuntu:" \
		"sudo apt-get install python3 python3-venv; macOS: brew install python libomp), then run make again."; exit 1; }
	@$(PYTHON) -m venv .venv || { rm -rf .venv; echo "Run: sudo apt-get install python3-venv"; exit 1; }

.venv/.installed: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Saywhy into .venv. The first time, this takes a few minutes."
	@$(if $(TORCH_INDEX),$(PIP) --no-deps --retries 0 --timeout 15 --index-url $(TORCH_INDEX) '$(TORCH)' 2>/dev/null ||) \
		$(PIP) --constraint constraints.txt '$(TORCH)'
	@$(PIP) --constraint constraints.txt --editable .
	@$(BIN)/python -c 'import lightgbm' || { echo "LightGBM needs OpenMP." \
		"Debian or Ubuntu: sudo apt-get install libgomp1; macOS: brew install libomp"; exit 1; }
	@touch $@

.venv/.dev: .venv/.installed
	@$(PIP) --constraint constraints.txt --editable '.[dev]'
	@touch $@

chromium:
	@{ command -v "$${CHROMIUM:-chromium}" || command -v chromium-browser || command -v google-chrome; } >/dev/null \
		|| { [ "$$(id -u)" = 0 ] && apt-get update -qq && apt-get install -y -qq chromium; } \
		|| { echo "The browser tests need Chromium. Debian or Ubuntu: sudo apt-get install chromium." \
			"Elsewhere, set CHROMIUM to the path of Chromium or Chrome."; exit 1; }
