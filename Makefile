PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin

.PHONY: demo test bench generate test-js vsix

demo: $(VENV)/installed
	$(BIN)/ptxkit parse samples
	$(BIN)/ptxkit ast samples/saxpy.ptx --function saxpy --compact
	$(BIN)/ptxkit fmt samples/saxpy.ptx
	$(BIN)/ptxkit check samples
	! $(BIN)/ptxkit check --target sm_75 --format concise samples/matmul.ptx
	! $(BIN)/ptxkit lint --block 32,8 samples/transpose.ptx
	$(BIN)/ptxkit requires samples/matmul.ptx
	$(BIN)/ptxkit info samples/reduce.ptx
	$(BIN)/ptxkit stats samples/matmul.ptx
	$(BIN)/ptxkit find ld.global --in-loop samples/reduce.ptx
	$(BIN)/ptxkit report samples/transpose.ptx samples/reduce.ptx samples/calls.ptx samples/matmul.ptx \
		--block direct=32,8 --block tiled=32,8 --block ordered=32,8 --block padded=32,8

test: $(VENV)/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -rsfE --numprocesses auto --maxprocesses 8 --dist loadfile

# JavaScript and TypeScript. Only this and the next need Node.
test-js: node_modules/installed
	npm run --silent check

# The VS Code extension, as dist/ptxkit.vsix.
vsix: node_modules/installed
	npm run --silent vsix

# make bench FILES="a.ptx b.ptx" times those, not the samples.
bench: $(VENV)/installed-dev $(VENV)/installed-bench
	$(BIN)/python -m compileall -q src
	$(BIN)/python -m benchmarks.compare $(FILES)
	$(BIN)/python -m benchmarks.comparing $(FILES)
	$(BIN)/python -m benchmarks.starting
	$(BIN)/python -m benchmarks.linting $(FILES)
	$(BIN)/python -m benchmarks.inline
	$(BIN)/python -m benchmarks.server $(FILES)
	$(BIN)/python -m benchmarks.report $(FILES)
	$(BIN)/python -m benchmarks.building

generate: $(VENV)/installed-dev
	$(BIN)/python -m tools.generate

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/installed: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	touch $@

$(VENV)/installed-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	touch $@

node_modules/installed: package.json
	npm install --silent
	touch $@
