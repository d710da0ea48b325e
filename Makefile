# `make run` plays a game and `make test` runs the tests. Both install the system packages they lack.

EXAMPLE ?= platformer

.PHONY: run test lint bench

run: ## Play examples/$(EXAMPLE). ARGS go to the game.
	@scripts/packages build
	@scripts/play $(EXAMPLE) $(ARGS)

test: ## Test every module under the race detector.
	@scripts/packages build test
	@TRELLIS_WINDOW_TESTS=$(if $(filter Linux,$(shell uname -s)),required) scripts/each-module go test -race -timeout 30m ./...

lint: ## Check formatting, vet, lint, and the builds without cgo.
	@scripts/packages build
	@scripts/lint

bench: ## Run the benchmarks. ARGS go to the runner.
	@cd internal/bench && go run . $(ARGS)
