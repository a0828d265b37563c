# GTK=0 leaves the window out of everything.
GTK ?= 1
# Where `make test-desktops` runs.
DESKTOPS ?= gnome plasma sway

# The releases of Debian that they run on. Forky is Debian testing.
RELEASES ?= trixie forky

SWIFT = scripts/plain-pkg-config .build/pkgconfig && PKG_CONFIG_PATH="$(CURDIR)/.build/pkgconfig:$$PKG_CONFIG_PATH" $(SWIFT_ENV) swift

ifeq ($(GTK),1)
SWIFT_ENV := CHECKEM_GTK=1
WINDOW := window
endif

# Each program keeps only the functions that it calls, and packs its relocations. It starts sooner and is smaller in memory.
LINKING := -Xswiftc -Xfrontend -Xswiftc -function-sections -Xswiftc -Xfrontend -Xswiftc -internalize-at-link -Xswiftc -use-ld=lld \
	-Xlinker --no-export-dynamic -Xlinker -zpack-relative-relocs -Xlinker -znow -Xlinker --as-needed \
	-Xswiftc -no-toolchain-stdlib-rpath

.PHONY: all demo test test-unit test-browsers test-kernels test-desktops test-machine test-release check-newest
.PHONY: lint pot check-pot format fuzz soak memcheck bench clean
.PHONY: install uninstall stage tarball deb release validate

all:
	@scripts/packages build $(WINDOW)
	$(SWIFT) build -c release --disable-local-rpath $(LINKING)
	@scripts/bundle .build/release .build/release/bundled
	@scripts/catalogues.py .build/release

# These two need no GTK.
demo test-unit: SWIFT_ENV :=

demo:
	@scripts/packages build
	$(SWIFT) build --product checkem-full
	@scripts/catalogues.py .build/debug
	.build/debug/checkem-full demo

test:
	@scripts/packages build test $(WINDOW)
	$(SWIFT) test

# The tests that need no desktop and no program beyond the build's.
test-unit:
	@scripts/packages build
	$(SWIFT) test --skip '^(Programs|Import|QR)Tests\.|OnARealBus'

# `make test` runs these too, but in Firefox only if it is there.
test-browsers:
	@scripts/packages build test window firefox
	$(SWIFT) test --filter 'BrowserTests|BrowserHostTests'

test-kernels:
	@scripts/packages build kernels
	Tests/Kernels/check.py

test-desktops: tarball
	@scripts/packages bootstrap
	RELEASES="$(RELEASES)" scripts/trials $(DESKTOPS)

test-machine: all
	@scripts/packages machine
	scripts/trials machine

test-release: release
	scripts/minimal-debian --release bookworm tarball packages upgrade
	scripts/minimal-debian --release trixie tarball packages upgrade

check-newest:
	@scripts/packages build window
	scripts/check-newest

lint:
	@scripts/packages build window lint
	scripts/lint

# The template of the translations. `make check-pot` fails if it is out of date.
pot check-pot:
	@scripts/packages build window pot
	$(SWIFT) build
	scripts/template.py $(if $(filter check-pot,$@),--check)
	@scripts/catalogues.py .build/debug

format:
	swift format --in-place --parallel --recursive Package.swift Sources Tests scripts

fuzz:
	@scripts/packages build
	scripts/fuzz

soak:
	@scripts/packages build
	CHECKEM_SIMULATED_YEARS=1000 swift test -c release --scratch-path .build/soak --filter simulated

memcheck: all
	@scripts/packages test memcheck
	$(SWIFT_ENV) scripts/memcheck .build/release

bench: stage
	@scripts/packages test bench
	PATH="$(CURDIR)/.build/release:$$PATH" scripts/desktop /usr/bin/python3 -B scripts/bench
	$(if $(WINDOW),scripts/window/bench.py .build/release)
	$(if $(WINDOW),scripts/window/quickness.py .build/release)

# It takes PREFIX and DESTDIR. Under sudo, or without Swift, it installs what `make` has built.
install: $(if $(SUDO_USER),,$(if $(shell command -v swift),all))
	@scripts/install add core $(WINDOW)

uninstall:
	@scripts/install remove

stage: all
	@scripts/packages deb
	@scripts/stage .build/release .build/stage core $(WINDOW)

tarball: stage
	@scripts/release tarball

deb: stage
	@scripts/deb core $(WINDOW)

release: deb
	@scripts/packages rpm
	@scripts/release all

validate: release
	@scripts/packages validate
	@scripts/validate

clean:
	rm -rf .build
