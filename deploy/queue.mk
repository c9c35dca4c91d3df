.PHONY: chaos bench-queue deb

# deploy/install-deps puts SeaweedFS here, for the tests of S3.
export PATH := $(PATH):$(CURDIR)/.tools/seaweedfs/bin

DOCUMENTS ?= 300
chaos:
	deploy/install-deps build
	go test ./cmd/crossfoot -count 1 -timeout 30m -v -run '^TestChaos' -chaos -chaos-documents $(DOCUMENTS)

# It needs two idle cores. PAGES is the length of the scan.
PAGES ?= 100
bench-queue:
	deploy/install-deps build
	go test ./internal/queue/jobs -run '^$$' -bench List
	go test ./cmd/crossfoot -timeout 30m -run '^$$' -bench Queue -benchtime 1x -queue-pages $(PAGES)

deb:
	deploy/install-deps build
	$(MAKE) build
	deploy/debian/build bin/crossfoot dist
