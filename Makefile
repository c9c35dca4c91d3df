# The slim build links OpenCV's core and imgproc only: it starts ten times as fast
# as a plain `go build`, which works too.
export CGO_CPPFLAGS := -I/usr/include/opencv4
export CGO_CFLAGS := -O2 -ffunction-sections
export CGO_CXXFLAGS := -O2 -std=c++11 -ffunction-sections
export CGO_LDFLAGS := -Wl,--gc-sections -lopencv_imgproc -lopencv_core
export GOFLAGS := -tags=customenv -trimpath

LINT := go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

.PHONY: build demo test lint lint-js score

build:
	go build -o bin/crossfoot ./cmd/crossfoot

demo:
	deploy/install-deps build
	$(MAKE) build
	bin/crossfoot doctor
	bin/crossfoot extract --format table testdata/demo-scan.pdf

test:
	deploy/install-deps test
	go test ./...

lint: lint-js
	go vet ./...
	$(LINT) run

lint-js:
	npx --yes eslint@9.39.5 --config .ci/eslint.config.mjs .

# SHARED is a folder with the corpus and its tools.
SHARED ?= ../shared
score: build
	.ci/score $(SHARED)

-include deploy/*.mk
