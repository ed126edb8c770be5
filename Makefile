PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench host

run: .venv/run-ready
	$(BIN)/streamlit run app.py $(ARGS)

test: .venv/test-ready
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

lint: .venv/test-ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/test-ready
	$(BIN)/python -m benchmarks $(ARGS)

host: .venv/run-ready
	$(BIN)/python -m deploy.host $(ARGS)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/run-ready: requirements.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements.txt
	touch $@

.venv/test-ready: requirements.txt requirements-dev.txt | $(BIN)/pip
	$(BIN)/pip install --quiet -r requirements-dev.txt
	-npm install --silent --no-save --no-audit --no-fund --prefix .venv axe-core@4
	touch $@
