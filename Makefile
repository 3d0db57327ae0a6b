# The README gives the same lines for PowerShell.
PYTHON ?= python3
PY = .venv/bin/python

.PHONY: lab test test-slow lint refresh html handout site bench

# The formulas compile while JupyterLab opens.
lab: .venv/ready
	BPNN_QUIET=1 $(PY) -c "import bpnn_lib; bpnn_lib.sigmoid(0)" &
	$(PY) -m jupyterlab --notebook-dir=. notebooks/00_start_here.ipynb

# loadscope keeps a notebook's cells in one process.
test: .venv/ready
	$(PY) -m pytest --nbval -n auto --maxprocesses 4 --dist loadscope

test-slow: .venv/ready-dev .venv/ready-site
	$(PY) -m pytest -m slow

lint: .venv/ready-dev
	$(PY) -m ruff check .
	$(PY) -m ruff format --check .
	$(PY) -m mypy

refresh: .venv/ready
	$(PY) -m tools.refresh $(NOTEBOOKS)

html: .venv/ready
	$(PY) -m tools.pages build/html

handout: .venv/ready
	$(PY) -m bpnn_lessons.course --handout build/handout

site: .venv/ready-site
	$(PY) -m tools.site build/site

bench: .venv/ready-bench .venv/ready-site
	$(PY) -m tests.benchmarks $(ONLY)

.venv/ready: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(PY) -m tools.install -r requirements.txt
	touch $@

.venv/ready-%: .venv/ready
	$(PY) -m tools.install -r requirements.txt -e ".[$*]"
	touch $@
