# `make run` plays a game and `make test` runs the tests. Each target installs the system packages that it lacks.

EXAMPLE ?= platformer

export GOFLAGS := $(shell scripts/goflags)

# The packages in which goroutines meet. The race detector makes the long games of the others ten times as slow.
CONCURRENT := ./actions/... ./app/... ./builtin/audio ./builtin/settings ./ect/... ./examples/flock ./examples/tiles ./internal/cli ./internal/engine \
	./internal/host ./internal/net/... ./internal/platform/... ./internal/rooms ./internal/roomstore/... ./internal/scene ./internal/shape ./internal/snapshot ./internal/toml/... \
	./internal/tools/attach ./internal/tools/reload ./ui

.PHONY: run web cluster test test-all lint bench

run: ## Play examples/$(EXAMPLE). ARGS go to the game.
	@scripts/packages build
	@scripts/play $(EXAMPLE) $(ARGS)

web: ## Serve examples/$(EXAMPLE) to a browser on this machine. It needs only Go. ARGS go to trellis serve-web.
	@CGO_ENABLED=0 go run ./cmd/trellis serve-web examples/$(EXAMPLE) $(ARGS)

cluster: ## Run three NATS servers, two hosts of the horde and its web page, until Ctrl-C. It needs only Go. ARGS go to the runner.
	@cd internal/cluster && CGO_ENABLED=0 go build -o ../../.build/cluster .
	@exec .build/cluster $(ARGS)

test: ## The fast suite. It needs only Go.
	@CGO_ENABLED=0 scripts/each-module go test -short -vet=off ./...

test-all: ## Every test, with real windows and builds outside the checkout, and then the race detector.
	@scripts/packages build test
	@TRELLIS_WINDOW_TESTS=$(if $(filter Linux,$(shell uname -s)),required) scripts/each-module go test -vet=off -timeout 45m ./...
	@go test -race -short -vet=off -timeout 30m $(CONCURRENT)
	@go test -race -vet=off -run AmongThousands ./builtin

lint: ## Check formatting, vet, lint, and the builds without cgo.
	@scripts/packages build
	@scripts/lint

bench: ## Run the benchmarks. ARGS go to the runner.
	@cd internal/bench && go run . $(ARGS)
