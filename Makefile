# A thin front over the presets in CMakePresets.json. Each target installs the Debian packages that it lacks.

BUILD_PACKAGES = g++ cmake ninja-build pkg-config
BUILD_PACKAGES += libfmt-dev nlohmann-json3-dev libtomlplusplus-dev libcli11-dev
BUILD_PACKAGES += libcairo2-dev libpango1.0-dev fonts-dejavu-core fonts-urw-base35
BUILD_PACKAGES += zlib1g-dev libzstd-dev libpugixml-dev

TEST_PACKAGES = libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev python3

JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: all test
.NOTPARALLEL:

all:
	@scripts/need $(BUILD_PACKAGES)
	cmake --preset release --log-level=WARNING
	cmake --build --preset release -j $(JOBS) --target lintel

test:
	@scripts/need $(BUILD_PACKAGES) $(TEST_PACKAGES)
	cmake --preset release --log-level=WARNING -DLINTEL_BUILD_TESTS=ON
	cmake --build --preset release -j $(JOBS)
	ctest --preset release -j $(JOBS)
