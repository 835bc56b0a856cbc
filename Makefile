VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)

.PHONY: build demo test race lint bench dist

build:
	CGO_ENABLED=0 go build -o bin/ ./cmd/deltadoc

demo: build
	bin/deltadoc build
	@echo "Open file://$(CURDIR)/public/index.html"

# Real inputs make some packages slow on a small machine.
test:
	go test -timeout 40m ./...
	@test -n "$$DELTADOC_CHROMIUM$$(command -v chromium || command -v chromium-browser || command -v google-chrome)" || echo "Skipped the browser tests: Chromium is not on PATH."
	@test -n "$$DELTADOC_CORPUS" -a -n "$$DELTADOC_NPM" || echo "Skipped tests on real inputs: see docs/development.md."

race:
	DELTADOC_CORPUS= DELTADOC_NPM= DELTADOC_NO_SKIP= go test -race -timeout 40m ./...

lint:
	@unformatted=$$(gofmt -l cmd internal scripts themes); test -z "$$unformatted" || { echo "Run gofmt on: $$unformatted"; exit 1; }
	go vet ./...
	staticcheck ./...
	errcheck -ignoretests -exclude .ci/errcheck-exclude ./...
	npm run --silent lint
	shellcheck .ci/run
	actionlint

bench: build
	go run ./scripts/bench $(ROWS)

dist:
	go run ./scripts/dist -version $(VERSION) -o dist
