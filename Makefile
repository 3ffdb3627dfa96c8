PYTHON ?= python3
VENV ?= .venv
OLD_VENV ?= .venv-bookworm
PYTEST_FLAGS ?= -q -n auto

.PHONY: demo test lint test-bookworm test-install

demo: $(VENV)/.has-run
	$(VENV)/bin/dicetable demo

test: $(VENV)/.has-test
	$(VENV)/bin/pytest $(PYTEST_FLAGS)

lint: $(VENV)/.has-lint
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	$(VENV)/bin/lint-imports

# The tests again, on the versions that Raspberry Pi OS Bookworm has in apt. Needs Python 3.11.
test-bookworm: $(OLD_VENV)/.has-test
	$(OLD_VENV)/bin/pytest $(PYTEST_FLAGS)

# Installs the last commit in new venvs, from a wheel and from a git URL, and tries each.
test-install: $(VENV)/.has-test
	$(VENV)/bin/pytest -q .ci/test_install.py

$(VENV)/bin/pip $(OLD_VENV)/bin/pip:
	$(PYTHON) -m venv $(@:/bin/pip=)

$(VENV)/.has-run: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/pip install -q -e .
	touch $@

$(VENV)/.has-lint: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/pip install -q -e '.[lint]'
	touch $@

# The tests check a fake camera against picamera2's signatures. Its dependencies need a Pi.
$(VENV)/.has-test: pyproject.toml | $(VENV)/bin/pip
	$(VENV)/bin/pip install -q -e '.[test]'
	$(VENV)/bin/pip install -q --no-deps picamera2
	touch $@

$(OLD_VENV)/.has-test: pyproject.toml .ci/bookworm.txt | $(OLD_VENV)/bin/pip
	$(OLD_VENV)/bin/pip install -q -c .ci/bookworm.txt -e '.[test]'
	$(OLD_VENV)/bin/pip install -q -c .ci/bookworm.txt --no-deps picamera2
	touch $@
