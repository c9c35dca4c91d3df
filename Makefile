# The slim build links OpenCV's core and imgproc only: it starts ten times as fast
# as a plain `go build`, which works too.
export CGO_CPPFLAGS := -I/usr/include/opencv4
export CGO_CFLAGS := -O2 -ffunction-sections
export CGO_CXXFLAGS := -O2 -std=c++11 -ffunction-sections
export CGO_LDFLAGS := -Wl,--gc-sections -lopencv_imgproc -lopencv_core
export GOFLAGS := -tags=customenv -trimpath

LINT := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: build demo test lint lint-js lint-python score

build:
	go build -o bin/crossfoot ./cmd/crossfoot

demo:
	deploy/install-deps build
	$(MAKE) build
	bin/crossfoot doctor
	bin/crossfoot extract --format table testdata/demo-scan.pdf

test:
	deploy/install-deps test
	go test -timeout 40m ./...

lint: lint-js lint-python
	go vet ./...
	$(LINT) run

lint-js:
	npx --yes eslint@9.39.5 --config .ci/eslint.config.mjs .

# testdata's two scripts are older than this check.
lint-python:
	python3 -m venv .tools/python
	.tools/python/bin/pip install -q ruff==0.14.8 mypy==1.19.0 numpy==2.3.5 pillow==12.0.0
	.tools/python/bin/ruff check --no-cache train
	cd train/recogniser && $(CURDIR)/.tools/python/bin/mypy --cache-dir /dev/null .

# SHARED is a folder with the corpus and its tools.
SHARED ?= ../shared
score: build
	.ci/score $(SHARED)

-include deploy/*.mk
