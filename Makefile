PYTHON ?= python3
GAME ?=
BIN := .venv/bin

# What the wheel's build copies or compiles. The Python packages are used where they lie.
BUILT_FROM := pyproject.toml package.xml CMakeLists.txt $(wildcard cmake/* config/* launch/*.py msg/* srv/*)

.PHONY: setup play test test-launch test-long bench lint clean

setup: .venv/ready

.venv/ready: $(BUILT_FROM)
	@PYTHON=$(PYTHON) sh cmake/check_platform.sh
	test -x $(BIN)/uv || { $(PYTHON) -m venv .venv && $(BIN)/python -m pip install --quiet uv==0.13.15; }
	$(BIN)/uv pip install --quiet --python $(BIN)/python --reinstall-package duocade --editable '.[dev,hardware]'
	touch $@

play: setup
	$(BIN)/duocade play $(GAME)
