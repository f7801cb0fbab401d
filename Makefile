# A thin front over the presets in CMakePresets.json. Each target installs the Debian packages that it lacks.

CORE_PACKAGES = g++ cmake ninja-build libfmt-dev nlohmann-json3-dev libtomlplusplus-dev libcli11-dev
CORE_PACKAGES += zlib1g-dev libzstd-dev libpugixml-dev rapidjson-dev libstb-dev libcereal-dev
BUILD_PACKAGES = $(CORE_PACKAGES) pkg-config libcairo2-dev libpango1.0-dev libzip-dev fonts-dejavu-core fonts-urw-base35
WINDOWS_PACKAGES = g++-mingw-w64-x86-64-posix llvm-19 lld-19
WINDOWS_TEST_PACKAGES = wine wine64 python3 python3-jsonschema

TEST_PACKAGES = libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev python3 python3-jsonschema poppler-utils
WEB_TEST_PACKAGES = chromium firefox-esr
LINT_PACKAGES = clang-format-19 git shellcheck
DIST_PACKAGES = dpkg-dev file patchelf python3-pip
DIST_TEST_PACKAGES = git python3-venv groff-base zsh fish
BENCH_PACKAGES = jq spin rumur time
SANITIZER_PACKAGES = clang-19 libclang-rt-19-dev lld-19 llvm-19

FUZZ_SECONDS ?= 120
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
# For `make windows` and `make macos`.
OPTIMIZE ?= -O2 -DNDEBUG
CROSS_FLAGS = -DCMAKE_CXX_FLAGS_RELEASE='$(OPTIMIZE)' -DCMAKE_C_FLAGS_RELEASE='$(OPTIMIZE)' --log-level=WARNING
ZIG = scripts/conda 'zig=0.15.2'
CONFIGURE = cmake --preset release --log-level=WARNING
BUILD = cmake --build --preset release -j $(JOBS)

.PHONY: all library core core-tools windows macos demo js studio deb wheel npm packages tools clean
.PHONY: test test-native test-web test-packages test-from-git test-windows test-node test-newest
.PHONY: sanitize fuzz soak lint bench bench-studio
.NOTPARALLEL:

# build/lintel
all:
	@scripts/need $(BUILD_PACKAGES)
	$(CONFIGURE)
	$(BUILD) --target lintel

# Also build/liblintel.so and the man page: all that `cmake --install build` needs.
library: all
	$(BUILD) --target lintel_library lintel_manual_files

# build-core/liblintel.so, liblintel.a and lintel, which need only the C and C++ runtimes.
core: core-tools
	cmake --preset core --log-level=WARNING
	cmake --build build-core -j $(JOBS)

core-tools:
	@scripts/need $(CORE_PACKAGES)

# The same as build-windows/liblintel.dll, liblintel.a and lintel.exe.
windows: core-tools
	@scripts/need $(WINDOWS_PACKAGES)
	cmake --preset windows $(CROSS_FLAGS)
	cmake --build build-windows -j $(JOBS)

# The same as build-macos/liblintel.dylib, liblintel.a and lintel.
macos: core-tools
	$(ZIG) cmake --preset macos $(CROSS_FLAGS)
	$(ZIG) cmake --build build-macos -j $(JOBS)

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
	@scripts/need $(CORE_PACKAGES)
	scripts/emscripten emcmake cmake --preset wasm --log-level=WARNING
	scripts/emscripten cmake --build --preset wasm -j $(JOBS)
	@$(MAKE) --no-print-directory js/node_modules
	cd js && npm run build

# lintel-studio.html, where the program and the npm package look for it.
studio: js
	@$(MAKE) --no-print-directory studio/node_modules
	cd studio && npm run build
	mkdir -p build && cp studio/dist/index.html build/lintel-studio.html
	cp studio/dist/index.html js/dist/program/lintel-studio.html

test: test-native
	@if lacks=$$(scripts/emscripten --available 2>&1); then $(MAKE) --no-print-directory test-web; else \
	    echo "SKIPPED: the tests of the npm package, the studio and the example game." $$lacks; fi

test-native:
	@scripts/need $(BUILD_PACKAGES) $(TEST_PACKAGES)
	$(CONFIGURE) -DLINTEL_BUILD_TESTS=ON
	$(BUILD)
	ctest --preset release -j $(JOBS)

test-web: all studio examples/game/node_modules
	@scripts/need $(WEB_TEST_PACKAGES)
	cd js && npm test
	scripts/test-program node test_platforms
	cd studio && npm test
	cd examples/game && npm test

# The command line's tests, or those that TESTS names, on lintel.exe under Wine and on the npm package's program.
test-windows: all windows
	@scripts/need $(WINDOWS_TEST_PACKAGES)
	scripts/test-program windows $(TESTS)

test-node: all js
	@scripts/need $(TEST_PACKAGES)
	scripts/test-program node $(TESTS)

# The core with conda-forge's newest compilers and libraries.
test-newest: all
	scripts/test-newest $(JOBS)

# The tests, or those of the modules that TESTS names, under AddressSanitizer and UBSan.
sanitize:
	@scripts/need $(BUILD_PACKAGES) $(TEST_PACKAGES) $(SANITIZER_PACKAGES)
	scripts/sanitize $(JOBS) $(TESTS)

# Each reader under libFuzzer, for FUZZ_SECONDS.
fuzz:
	@scripts/need $(BUILD_PACKAGES) $(SANITIZER_PACKAGES)
	fuzz/run $(FUZZ_SECONDS)

# The random tests at length, with a new seed: ten million cases for the prover, and fewer of the dearer kinds.
soak: SOAK = ctest --preset release -j $(JOBS) --timeout 86400 -R
soak: export LINTEL_SEED ?= $(shell date +%s)
soak:
	@scripts/need $(BUILD_PACKAGES) $(TEST_PACKAGES)
	$(CONFIGURE) -DLINTEL_BUILD_TESTS=ON
	$(BUILD) --target prove_tests promise_tests lintel
	LINTEL_SOAK=50 $(SOAK) 'RandomLocks\.'
	LINTEL_SOAK=250 $(SOAK) 'Random(Rules|Dungeons|Missions)\.'
	LINTEL_SOAK=800 $(SOAK) 'Random(RulesWithExpectations|Counts)\.'
	LINTEL_SHEETS=100000 build/tests/promise/promise_tests
	python3 bench/soundness.py

lint: studio examples/game/node_modules
	@scripts/need $(TEST_PACKAGES) $(LINT_PACKAGES)
	$(CONFIGURE) -DLINTEL_BUILD_TESTS=ON
	scripts/lint

# All three in dist/. Alone, `make deb` and `make wheel` hold the studio only if it has been built.
packages: npm deb wheel

deb: library
	@scripts/need $(DIST_PACKAGES)
	rm -rf build/packages dist/*.deb && mkdir -p dist
	cpack --config build/CPackConfig.cmake && mv build/packages/*.deb dist

wheel: library
	@scripts/need $(DIST_PACKAGES)
	rm -f dist/*.whl
	/usr/bin/python3 -m pip wheel --quiet --no-index --config-settings bundle=yes --wheel-dir dist .

npm: studio
	rm -f dist/*.tgz && mkdir -p dist
	cd js && npm pack --silent --pack-destination ../dist

test-packages: packages core
	@scripts/need $(DIST_TEST_PACKAGES)
	scripts/check-packages

# Each way in again, from a git URL of the last commit. Each builds Lintel from nothing.
test-from-git: all
	@scripts/need $(DIST_PACKAGES) $(DIST_TEST_PACKAGES)
	scripts/check-packages git_cmake git_deb git_pip git_npm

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
	    $(SANITIZER_PACKAGES) $(DIST_PACKAGES) $(DIST_TEST_PACKAGES) $(WINDOWS_PACKAGES) $(WINDOWS_TEST_PACKAGES)

clean:
	rm -rf build build-* demo dist js/dist studio/dist examples/game/dist
