# `make fuzz` runs every fuzz target in turn. A failing input is written under testdata/fuzz, where it becomes a test.

FUZZTIME ?= 10m

.PHONY: fuzz

fuzz: setup-build
	@git grep -o '^func Fuzz[A-Za-z]*' -- '*_test.go' | sed 's|/[^/]*:func||' | while read -r package target; do \
		go test "./$$package" -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x || exit 1; \
	done
