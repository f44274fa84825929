# `make run` opens the editor and `make test` runs the tests. Each installs the system packages that it lacks.

PREFIX ?= /usr/local
PROGRAM := bin/planetview
LINT_VERSION := v2.15.0
LINT := bin/golangci-lint-$(LINT_VERSION)

# Dear ImGui's C++ draws a false warning from GCC.
export CGO_CXXFLAGS ?= -O2 -w

# The packages whose goroutines share memory. `make monkey` runs the editor under the race detector.
CONCURRENT := ./ground/... ./stream/... ./internal/app/project/... ./internal/app/script/... ./internal/app/export/... ./internal/app/serve/...

.PHONY: build run test test-slow test-arm64 race lint bench install clean setup-build setup-run setup-test

build: setup-build
	go build -o $(PROGRAM) ./cmd/planetview

run: setup-run build
	@scripts/run.sh $(PROGRAM) $(FILE)

# The longest sweeps have a target of their own, which keeps `make test` under ten minutes on two cores.
SLOW := TestMonkey|TestFitsAtEveryScale|TestEveryGroupMeasuresSomething|TrianglesOnLow|IsFusedOnArm64|DrainsOnNineTiles

# ./ui takes the longest, so it starts first.
test: setup-test
	go test -timeout 20m -skip 'UnderEmulation|$(SLOW)' ./ui ./...

test-slow: setup-test
	go test -timeout 20m -run '$(SLOW)' ./ui ./assets ./render ./stream ./internal/app/bench ./internal/arch

test-arm64: setup-test
	go test -timeout 20m -run UnderEmulation ./internal/base/kernel ./cmd/planetview

race: setup-test
	go test -race -short -timeout 40m $(CONCURRENT)

lint: setup-build $(LINT)
	$(LINT) run ./...
	go vet ./...
	CGO_ENABLED=0 go vet ./cmd/planetview

$(LINT):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv bin/golangci-lint $@

bench: build
	$(PROGRAM) bench

install: build
	install -D -m 755 $(PROGRAM) $(DESTDIR)$(PREFIX)/bin/planetview

clean:
	rm -rf bin dist out

setup-build setup-run setup-test:
	@scripts/setup.sh $(@:setup-%=%)

include $(wildcard cmd/*/*.mk examples/*/*.mk docs/*.mk interop/*.mk scripts/*.mk)
