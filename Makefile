PYTHON ?= python3
BIN := .venv/bin

.PHONY: run ui test lint check-repro install parsers browser

run: install  ## Run the default study on all cores, and print its table.
	$(BIN)/nms run

ui: install  ## Compare the runs in MLflow.
	$(BIN)/nms ui

test: install
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

check-repro: install  ## Run a tiny study from the checkout and from the wheel, and compare.
	$(BIN)/pytest -m repro

parsers: install  ## Install spaCy's English and Chinese parsers, for word problems.
	@for model in en_core_web_sm zh_core_web_sm; do scripts/install-parser.sh $(BIN)/python $$model || exit; done

browser:  ## Install Chromium, for the tests of the page.
	scripts/install-browser.sh

install: .venv/.installed

.venv/.installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; v = sys.version_info[:2]; sys.exit(0 if (3, 11) <= v <= (3, 14) else \
	  "NMS needs Python 3.11 to 3.14, and this is %d.%d. Name another, as in: make run PYTHON=python3.14" % v)'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --constraint constraints.txt --editable '.[dev]'
	touch $@
