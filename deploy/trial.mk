# Trials of the built command, which docs/limits.md explains. TRIAL passes flags,
# as in `make bench-memory TRIAL="--pages 200"`.
.PHONY: bin/trial damage slips bench-cores bench-growth bench-tags bench-memory bench-ledger bench-soak fuzz

bin/trial: build
	go build -o $@ ./internal/testkit/trial

damage: bin/trial
	bin/trial damage $(TRIAL) \
		$(addprefix --text=$(SHARED)/corpus/,icdar filings papers ledger-text ledger-tagged wild-tagged) \
		$(addprefix --scans=$(SHARED)/corpus/,real-scans real-weather wild-scans)

# Status 3 only says that some table needs review.
slips: build
	rm -rf bin/slips
	for set in wild-text filings real-returns; do \
		bin/crossfoot extract --quiet --no-corrections --format json --out bin/slips/$$set $(SHARED)/corpus/$$set || [ $$? = 3 ] || exit 1; \
	done
	go run ./internal/testkit/slip --rounds 4 $(TRIAL) bin/slips/*/*.json

bench-cores bench-growth bench-memory bench-ledger bench-soak: bench-%: bin/trial
	bin/trial $* $(TRIAL)

bench-tags: bin/trial
	bin/trial tags $(SHARED)/corpus/ledger-tagged

FUZZTIME ?= 10m
fuzz:
	set -e; grep -ro --include='*_test.go' '^func Fuzz[A-Za-z]*' . | sed 's|/[^/]*:func | |' | while read -r package target; do \
		go test $$package -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x; \
	done
