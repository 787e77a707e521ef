# make run     set up and serve. GPU=1 uses CUDA; ARGS="--port 9000" goes to `whowrote serve`
# make test    set up, then lint, check types and run every test
# make bench   measure the server beside BERT-base; ARGS="--posts FILE.jsonl" uses your posts
# make bench-writer   measure the writer beside transformers, and detection while it writes

export ORT_DISABLE_TELEMETRY := 1

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check
CONDA := micromamba create --quiet --yes --override-channels --channel conda-forge --prefix
RUNTIME := $(if $(filter-out 0,$(GPU)),gpu,cpu)
ZIPS := extension/.output/firefox.zip
EXTENSION_FILES := $(shell find extension/src extension/public) $(wildcard extension/*.ts)
# Debian's package, and the program that shows it to be there.
TEST_PROGRAMS := chromium:chromium firefox-esr:firefox-esr xvfb:Xvfb xdotool:xdotool \
	redis-server:redis-server

.PHONY: run test lint bench bench-writer extension parser test-models test-programs
.DELETE_ON_ERROR:
.NOTPARALLEL:

run: .venv/for-run-$(RUNTIME) extension
	@$(MAKE) --no-print-directory parser \
		|| echo "Paraphrasing is off until this works: $(BIN)/whowrote download"
	@$(BIN)/whowrote serve $(ARGS)

# Each test has a home of its own, and all share the built models.
test test-models bench-writer: export WHOWROTE_MODELS ?= $(CURDIR)/.venv/models

test: lint test-programs test-models extension
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)
	cd extension && npm test

lint: .venv/for-tests-$(RUNTIME) extension/node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	cd extension && npm run check

bench: .venv/for-tests-$(RUNTIME)
	@$(BIN)/python -m tests.benchmarks.server $(ARGS)

bench-writer: test-models
	@$(BIN)/python -m tests.benchmarks.writer $(ARGS)

extension: $(ZIPS)

$(ZIPS): extension/node_modules/.package-lock.json $(EXTENSION_FILES)
	cd extension && npm run zip

extension/node_modules/.package-lock.json: extension/package-lock.json
	@node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null \
		|| { echo "Building the extension needs Node 20.19 or newer: https://nodejs.org"; exit 1; }
	cd extension && npm ci --include=dev

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "whowrote needs Python 3.11 or newer. Name one: make PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

# onnxruntime and onnxruntime-gpu share their files, so each is removed before the other comes.
define install
	@rm -f .venv/for-*-$(if $(filter gpu,$(RUNTIME)),cpu,gpu)
	@if $(PIP) show --quiet onnxruntime-gpu 2>/dev/null; then \
		$(PIP) uninstall --yes onnxruntime onnxruntime-gpu; fi
	$(PIP) install --quiet --editable '.[$(1)]'
	$(if $(filter gpu,$(RUNTIME)),$(PIP) uninstall --yes onnxruntime)
	$(if $(filter gpu,$(RUNTIME)),$(PIP) install 'onnxruntime-gpu[cuda$(COMMA)cudnn]')
	@touch $@
endef
COMMA := ,

.venv/for-run-$(RUNTIME): pyproject.toml | $(BIN)/pip
	$(call install,parquet$(COMMA)write)

.venv/for-tests-$(RUNTIME): pyproject.toml | $(BIN)/pip
	$(PIP) show --quiet torch 2>/dev/null || $(PIP) install torch==2.13.0
	$(call install,parquet$(COMMA)ray$(COMMA)train$(COMMA)dev)

# spaCy's English model is not on PyPI. conda-forge has the same build.
parser:
	@site=$$($(BIN)/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))'); \
	[ -d "$$site/en_core_web_sm" ] && exit; \
	command -v micromamba >/dev/null || exec $(BIN)/python -m spacy download en_core_web_sm; \
	rm -rf .venv/conda \
		&& $(CONDA) "$(CURDIR)/.venv/conda" --no-deps spacy-model-en_core_web_sm=3.8 \
		&& find .venv/conda -name 'en_core_web_sm*' -prune -exec cp -R {} "$$site" ';' \
		&& rm -rf .venv/conda && [ -d "$$site/en_core_web_sm" ]

test-models: .venv/for-tests-$(RUNTIME) parser
	$(BIN)/whowrote download

test-programs:
	@command -v llama-server >/dev/null || [ -x .venv/llama/bin/llama-server ] \
		|| ! command -v micromamba >/dev/null || $(CONDA) "$(CURDIR)/.venv/llama" 'llama.cpp=*=cpu*'
	@missing=$$(for pair in $(TEST_PROGRAMS); do \
		command -v $${pair#*:} >/dev/null || printf '%s ' $${pair%:*}; done); \
	[ -z "$$missing" ] && exit; \
	command -v apt-get >/dev/null || { echo "The tests need these programs: $$missing"; exit 1; }; \
	root=$$([ "$$(id -u)" = 0 ] || echo sudo); \
	$$root apt-get update && $$root env DEBIAN_FRONTEND=noninteractive apt-get install --yes $$missing
