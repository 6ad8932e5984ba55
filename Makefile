PYTHON ?= python3
HOST ?= 127.0.0.1
PORT ?= $(or $(STRATEGO_PORT),8000)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.lock
# Tests run in a shuffled order, and pytest prints the seed. `make test SEED=123` repeats that order.
PYTEST := $(BIN)/pytest --numprocesses auto --maxprocesses 4 $(if $(SEED),--randomly-seed $(SEED))
WITH_POSTGRES := $(BIN)/python -m tests.postgres
# The slow tests that depend on the database: its locks, kills, backups and moving to it.
SLOW_ON_POSTGRES := tests/jobs tests/releases tests/games/test_files.py \
	$(addprefix tests/stratego_stats/,friends operating test_setups_survive.py)
# The tests start hundreds of processes, and without bytecode each would compile the project again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run install test coverage test-slow test-postgres test-postgres-quick test-postgres-slow
.PHONY: test-deployment lint messages screenshot bench lock

run: install
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

install: .venv/installed

test: .venv/installed-dev
	$(PYTEST)

coverage: .venv/installed-dev
	$(PYTEST) --cov

test-slow: .venv/installed-dev
	$(PYTEST) -m slow

test-postgres: test-postgres-quick test-postgres-slow

test-postgres-quick: .venv/installed-dev
	$(WITH_POSTGRES) $(PYTEST) $(addprefix --ignore tests/,browser games/rules games/formats)

test-postgres-slow: .venv/installed-dev
	$(WITH_POSTGRES) $(PYTEST) -m slow $(SLOW_ON_POSTGRES)

test-deployment: .venv/installed-dev
	$(WITH_POSTGRES) $(PYTEST) -m deployment

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/djlint templates --check
	npx --yes @biomejs/biome@2.6.11 ci --error-on-warnings static
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

messages: .venv/installed-dev
	$(BIN)/python manage.py makemessages $(if $(NEW),--locale $(NEW),--all) --no-obsolete --no-wrap \
		--add-location file --ignore tests --ignore benchmarks --ignore docs --ignore data
	$(BIN)/python manage.py compilemessages --ignore .venv

screenshot: .venv/installed-dev
	$(BIN)/python -m docs.screenshot

bench: .venv/installed-dev
	$(BIN)/python -m benchmarks

lock: .venv/installed-dev
	$(BIN)/uv pip compile requirements-dev.txt --universal --python-version 3.11 --upgrade --quiet \
		--no-annotate --custom-compile-command "make lock" --output-file requirements.lock

.venv/installed: requirements.txt requirements.lock
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed. Name one with: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(PIP) -r requirements.txt
	@touch $@

.venv/installed-dev: requirements-dev.txt .venv/installed
	$(PIP) -r requirements-dev.txt
	@touch $@
