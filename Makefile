# A thin front over the presets in CMakePresets.json. Each target installs the Debian packages that it lacks.

BUILD_PACKAGES = g++ cmake ninja-build pkg-config
BUILD_PACKAGES += libfmt-dev nlohmann-json3-dev libtomlplusplus-dev libcli11-dev
BUILD_PACKAGES += libcairo2-dev libpango1.0-dev fonts-dejavu-core fonts-urw-base35
BUILD_PACKAGES += zlib1g-dev libzip-dev libzstd-dev libpugixml-dev
BUILD_PACKAGES += rapidjson-dev libstb-dev libcereal-dev

TEST_PACKAGES = libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev python3 python3-jsonschema poppler-utils
WEB_TEST_PACKAGES = chromium firefox-esr
LINT_PACKAGES = clang-format-19 git shellcheck
DIST_PACKAGES = dpkg-dev file python3-pip python3-setuptools python3-wheel python3-venv groff-base zsh fish
BENCH_PACKAGES = jq spin rumur time
SANITIZER_PACKAGES = clang-19 libclang-rt-19-dev llvm-19

FUZZ_SECONDS ?= 120
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CONFIGURE = cmake --preset release --log-level=WARNING
BUILD = cmake --build --preset release -j $(JOBS)

.PHONY: all library demo js studio test test-native test-web sanitize fuzz soak lint packages test-packages
.PHONY: bench bench-studio tools clean
.NOTPARALLEL:

# build/lintel
all:
	@scripts/need $(BUILD_PACKAGES)
	$(CONFIGURE)
	$(BUILD) --target lintel

# Also build/liblintel.so and the man page: all that `cmake --install build` needs.
library: all
	$(BUILD) --target lintel_library lintel_manual_files

demo: all
	mkdir -p demo
	build/lintel generate --seed Rusty -o demo/dungeon.toml
	build/lintel export demo/dungeon.toml --to png -o demo/dungeon.png
	build/lintel export demo/dungeon.toml --to pdf -o demo/dungeon.pdf
	build/lintel export demo/dungeon.toml --to text
	build/lintel check demo/dungeon.toml
	@echo "The sheet, its map and the referee's notes are in demo/."

%/node_modules: %/package-lock.json
	cd $* && npm ci
	@touch $@

# The npm package, in js/.
js:
	@scripts/emscripten --available
	@scripts/need $(BUILD_PACKAGES)
	scripts/emscripten emcmake cmake --preset wasm --log-level=WARNING
	scripts/emscripten cmake --build --preset wasm -j $(JOBS)
	@$(MAKE) --no-print-directory js/node_modules
	cd js && npm run build

# build/lintel-studio.html, where the program looks for it.
studio: js
	@$(MAKE) --no-print-directory studio/node_modules
	cd studio && npm run build
	mkdir -p build && cp studio/dist/index.html build/lintel-studio.html

test: test-native
	@if scripts/emscripten --available; then $(MAKE) test-web; else echo "SKIPPED: the tests that need WebAssembly."; fi

test-native:
	@scripts/need $(BUILD_PACKAGES) $(TEST_PACKAGES)
	$(CONFIGURE) -DLINTEL_BUILD_TESTS=ON
	$(BUILD)
	ctest --preset release -j $(JOBS)

test-web: all studio examples/game/node_modules
	@scripts/need $(WEB_TEST_PACKAGES)
	cd js && npm test
	cd studio && npm test
	cd examples/game && npm test

# The tests under AddressSanitizer and UBSan.
sanitize:
	@scripts/need $(BUILD_PACKAGES) $(TEST_PACKAGES) $(SANITIZER_PACKAGES)
	scripts/sanitize $(JOBS)

# Each reader under libFuzzer, for FUZZ_SECONDS.
fuzz:
	@scripts/need $(BUILD_PACKAGES) $(SANITIZER_PACKAGES)
	fuzz/run $(FUZZ_SECONDS)

# The random tests at length, with a new seed: ten million cases for the prover.
soak: export LINTEL_SEED ?= $(shell date +%s)
soak:
	@scripts/need $(BUILD_PACKAGES) $(TEST_PACKAGES)
	$(CONFIGURE) -DLINTEL_BUILD_TESTS=ON
	$(BUILD) --target prove_tests promise_tests lintel
	LINTEL_SOAK=500 ctest --preset release -j $(JOBS) --timeout 86400 -R 'Random(Rules|Locks|Dungeons|Missions)'
	LINTEL_SHEETS=100000 build/tests/promise/promise_tests
	python3 bench/soundness.py

lint: studio examples/game/node_modules
	@scripts/need $(TEST_PACKAGES) $(LINT_PACKAGES)
	$(CONFIGURE) -DLINTEL_BUILD_TESTS=ON
	scripts/lint

# The Debian package, the wheel and the npm package, in dist/.
packages: library studio
	@scripts/need $(DIST_PACKAGES)
	rm -rf dist && mkdir dist
	cpack --config build/CPackConfig.cmake && mv build/packages/*.deb dist
	/usr/bin/python3 -m pip wheel --quiet --no-build-isolation --no-index --no-deps --wheel-dir dist ./python
	cd js && npm pack --silent --pack-destination ../dist

test-packages: packages
	scripts/check-packages

bench: bench/peers/node_modules
	@scripts/need $(BUILD_PACKAGES) $(TEST_PACKAGES) $(BENCH_PACKAGES)
	$(CONFIGURE) -DLINTEL_BUILD_TESTS=ON
	$(BUILD) --target lintel lintel_bench
	build/lintel_bench
	python3 bench/peers/compare.py

bench-studio: studio
	@scripts/need $(WEB_TEST_PACKAGES)
	cd studio && npm run bench

# Every package at once, which is quicker than target by target.
tools:
	@scripts/need $(BUILD_PACKAGES) $(TEST_PACKAGES) $(WEB_TEST_PACKAGES) $(LINT_PACKAGES) \
	    $(SANITIZER_PACKAGES) $(DIST_PACKAGES)

clean:
	rm -rf build build-* demo dist js/dist studio/dist examples/game/dist python/build
