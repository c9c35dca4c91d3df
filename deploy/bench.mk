# The figures of docs/benchmarks.md. They need two idle cores, and SHARED.
.PHONY: bench bench-accuracy bench-races bench-reconcile

SCANS := scan-office scan-archive scan-poor ledger-scan real-scans real-weather
RACE := python3 $(SHARED)/tools/race
# PYTHON has pdfplumber.
PYTHON ?= python3

bench: bench-accuracy bench-races bench-reconcile bench-cores bench-growth bench-tags bench-memory bench-ledger bench-soak bench-queue

bench-accuracy: score
	.ci/calibration $(SHARED) $(SCANS)
	.ci/rescan $(SHARED) filings papers

bench-races: build
	$(RACE) text $(SHARED)/corpus/icdar
	for set in icdar filings; do $(RACE) peer $(SHARED)/corpus/$$set --python $(PYTHON); done
	for set in scan-office scan-archive real-scans real-weather; do $(RACE) scan $(SHARED)/corpus/$$set; done

bench-reconcile:
	go test ./reconcile -run '^$$' -bench .
