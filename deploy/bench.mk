# The figures of docs/benchmarks.md. They need two idle cores, and SHARED.
.PHONY: bench bench-accuracy bench-races bench-reconcile

RACE := python3 $(SHARED)/tools/race
# PYTHON has pdfplumber.
PYTHON ?= python3

bench: bench-accuracy bench-races bench-reconcile bench-cores bench-growth bench-tags bench-memory bench-ledger bench-soak bench-queue

bench-accuracy: score
	python3 $(SHARED)/tools/score --blind $(addprefix $(SHARED)/corpus/,dp-bench dp-screen real-returns real-hand pubtabnet)
	.ci/calibration $(SHARED) real-archive real-archive2
	.ci/calibration $(SHARED) real-hand
	.ci/rescan $(SHARED) filings papers

bench-races: build
	$(RACE) text $(SHARED)/corpus/icdar
	for set in icdar filings dp-bench; do $(RACE) peer $(SHARED)/corpus/$$set --python $(PYTHON); done
	for set in scan-office real-returns real-scans real-weather real-archive real-archive2; do $(RACE) scan $(SHARED)/corpus/$$set; done

bench-reconcile:
	go test ./reconcile -run '^$$' -bench .
