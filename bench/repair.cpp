#include "kit/catalog.hpp"
#include "kit/fix.hpp"
#include "kit/opened.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>
#include <string>
#include <vector>

namespace lintel {
namespace {

/// The default dungeons of ten seeds, each once for every key without which it is not proven.
std::vector<std::string> sheets_that_lack_a_key() {
    std::vector<std::string> sheets;
    for (int seed = 1; seed <= 10; ++seed) {
        const kit::Reading whole = kit::Opened::generated({.seed = std::to_string(seed)}).reading;
        for (int floor = 1; floor <= whole.dungeon->floor_count(); ++floor) {
            for (int index = 0; index < std::ssize(whole.dungeon->floor(floor).things); ++index) {
                if (!kit::catalog()
                         .traits_of(whole.dungeon->floor(floor).things[index])
                         .has_any({Trait::key, Trait::spent})) {
                    continue;
                }
                model::Dungeon dungeon = *whole.dungeon;
                model::Thing& key = dungeon.floor(floor).things[index];
                key = {.piece = "chest", .at = key.at}; // a puzzle may need it to stop a block
                std::string sheet = kit::sheet_of(dungeon, whole);
                if (kit::check(kit::read(sheet), {}, prove::Detail::verdict).verdict() != "proven") {
                    sheets.push_back(std::move(sheet));
                }
            }
        }
    }
    return sheets;
}

/// One round for each sheet: it is read, and its fixes are found, written and proven again.
void fix_a_dungeon_that_lacks_a_key(benchmark::State& state) {
    const std::vector<std::string> sheets = sheets_that_lack_a_key();
    std::clock_t slowest = 0;
    int mended = 0;
    while (state.KeepRunningBatch(std::ssize(sheets))) {
        mended = 0;
        for (const std::string& sheet : sheets) {
            const std::clock_t start = std::clock();
            mended += kit::fixes_for(kit::read(sheet), {}).empty() ? 0 : 1;
            slowest = std::max(slowest, std::clock() - start);
        }
    }
    state.counters["sheets"] = static_cast<double>(sheets.size());
    state.counters["mended"] = mended;
    state.counters["slowest_ms"] = 1000.0 * static_cast<double>(slowest) / CLOCKS_PER_SEC;
}

BENCHMARK(fix_a_dungeon_that_lacks_a_key)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace lintel
