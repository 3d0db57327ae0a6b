# Each target is one `python -m` line. The README gives the same lines for PowerShell.
PYTHON ?= python3
PY = .venv/bin/python

.PHONY: lab test lint refresh html handout bench

lab: .venv/ready
	$(PY) -m jupyterlab --notebook-dir=. notebooks/00_start_here.ipynb

test: .venv/ready
	$(PY) -m pytest --nbval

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

bench: .venv/ready-bench
	$(PY) -m tests.benchmarks $(ONLY)

.venv/ready: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(PY) -m pip install -r requirements.txt
	touch $@

.venv/ready-%: .venv/ready
	$(PY) -m pip install -r requirements.txt -e ".[$*]"
	touch $@
