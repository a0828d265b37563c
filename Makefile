# GTK=0 leaves the window out of everything.
GTK ?= 1

ifeq ($(GTK),1)
SWIFT_ENV := CHECKEM_GTK=1
WINDOW := window
endif

SWIFT_SOURCES := Package.swift Sources Tests
SCRIPTS = $(shell grep -rlE '^\#!/usr/bin/env bash' .ci scripts Tests)

.PHONY: all demo test lint format fuzz clean

all:
	@scripts/packages build $(WINDOW)
	$(SWIFT_ENV) swift build -c release --static-swift-stdlib

demo:
	@scripts/packages build
	swift build --product checkem
	.build/debug/checkem demo

test:
	@scripts/packages build test $(WINDOW)
	$(SWIFT_ENV) swift test

lint:
	@scripts/packages lint
	swift format lint --strict --parallel --recursive $(SWIFT_SOURCES)
	shellcheck $(SCRIPTS)

format:
	swift format --in-place --parallel --recursive $(SWIFT_SOURCES)

fuzz:
	@scripts/packages build
	scripts/fuzz

clean:
	rm -rf .build
