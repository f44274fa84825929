# `make fuzz` runs every fuzz target in turn. A failing input is written under testdata/fuzz, where it becomes a test.
# No parser needs cgo, and without it the editor is not compiled with coverage.

FUZZTIME ?= 10m

.PHONY: fuzz

fuzz:
	@git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | sed 's|/[^/]*:func||' | while read -r package target; do \
		CGO_ENABLED=0 go test "./$$package" -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x || exit 1; \
	done
