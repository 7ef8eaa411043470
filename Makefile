PYTHON ?= python3
GAME ?=
BIN := .venv/bin

# Every node is a Python process: compiling afresh would triple the time that each takes to start.
unexport PYTHONDONTWRITEBYTECODE

# What the wheel's build copies or compiles. The Python packages are used where they lie.
BUILT_FROM := pyproject.toml package.xml CMakeLists.txt $(wildcard cmake/* launch/*.py msg/* srv/*)

# launch_testing's plugins would import every test file a second time.
PYTEST := $(BIN)/pytest -p no:launch_testing -p no:launch_ros
LAUNCH_PYTEST := AMENT_PREFIX_PATH="$(CURDIR)/.venv:$$AMENT_PREFIX_PATH" $(BIN)/pytest
# Not `import launch`, which would find our own folder of that name.
HAS_LAUNCH := $(BIN)/python -c 'import launch_testing_ros' 2>/dev/null

.PHONY: setup play test test-launch test-long bench lint clean

setup: .venv/ready

# `uv sync` would do here but once: the second time it deletes rclpy.
.venv/ready: $(BUILT_FROM)
	@PYTHON=$(PYTHON) sh cmake/check_platform.sh
	test -x $(BIN)/uv || { $(PYTHON) -m venv .venv && $(BIN)/python -m pip install --quiet uv==0.13.15; }
	@echo "Building the messages and installing; the first time, this takes a minute or so."
	$(BIN)/uv pip install --quiet --compile-bytecode --python $(BIN)/python \
		--reinstall-package duocade --editable '.[dev,hardware]'
	touch $@

play: setup
	$(BIN)/duocade play $(GAME)

# Live tests mostly wait, so several run at once, each in a ROS domain of its own.
test: setup
	$(PYTEST) -n 3 --maxschedchunk 2 test/graph test/unit test/docs/quick
	@if $(HAS_LAUNCH); then $(LAUNCH_PYTEST) test/launch/test_press.py; else printf '\n%s\n' \
		'*** SKIPPED test/launch: launch_testing is not on PYTHONPATH. Source Jazzy to run it. ***'; fi

test-launch: setup
	@$(HAS_LAUNCH) || { echo 'launch_testing is not on PYTHONPATH. Source Jazzy first.' >&2; exit 1; }
	$(LAUNCH_PYTEST) test/launch

test-long: setup
	$(PYTEST) -n 2 test/long test/docs/live

bench: setup
	$(BIN)/python bench

lint: setup
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

clean:
	rm -rf .venv build dist install log
