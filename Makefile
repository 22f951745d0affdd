NEEDED := $(shell cat .python-version)
BIN := .venv/bin
RESOURCES := --cores all --resources gpu=2
INSTALL := $(BIN)/python -m pip install --disable-pip-version-check --no-compile
# Some systems never save bytecode on import, and pip would compile it on one core. A library may
# hold files that are not meant to compile.
COMPILE := $(BIN)/python -W ignore -m compileall -qq -j 0 -x /tests/ .venv/lib scripts/suture || true

# Gives the Python that it is called with, if that is new enough.
usable = $(shell '$1' -c 'import sys; sys.exit(sys.version_info < tuple(map(int, "$(NEEDED)".split("."))))' 2>/dev/null && echo '$1')

PYTHON ?= $(or $(call usable,python3),$(call usable,python$(NEEDED)),$(call usable,$(BIN)/python),python3)
ifeq ($(call usable,$(PYTHON)),)
$(error suture needs Python $(NEEDED) or later, which $(PYTHON) is not. Name one that is: make PYTHON=/path/to/python$(NEEDED))
endif

.PHONY: run test lint lock rebuild

run: .venv/running
ifeq ($(words $(CURDIR)),1)
	$(BIN)/snakemake $(RESOURCES)
else
	@# Snakemake cannot start a Python whose path has a space, so it gets one through a link.
	links=$$(mktemp -d) && trap 'rm -r "$$links"' EXIT && ln -s "$$PWD/.venv" "$$links/venv" \
	  && "$$links/venv/bin/python" -m snakemake $(RESOURCES)
endif

test: .venv/testing
	$(BIN)/pytest --numprocesses 3 --dist worksteal

lint: .venv/testing
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Takes the newest versions that pyproject.toml admits.
lock: .venv/pyvenv.cfg
	$(INSTALL) --upgrade --upgrade-strategy eager --editable '.[dev]'
	$(COMPILE)
	$(BIN)/python envs/pin.py

.venv/pyvenv.cfg: $(if $(call usable,$(BIN)/python),,rebuild)
	'$(PYTHON)' -m venv --clear .venv

.venv/running: .venv/pyvenv.cfg requirements.lock pyproject.toml
	$(INSTALL) --constraint requirements.lock --editable .
	$(COMPILE)
	touch $@

.venv/testing: .venv/pyvenv.cfg requirements.lock pyproject.toml
	$(INSTALL) --constraint requirements.lock --editable '.[dev]'
	$(COMPILE)
	touch .venv/running $@
