#include "formats/dot/dot.hpp"
#include "formats/json/json.hpp"
#include "formats/ldtk/ldtk.hpp"
#include "formats/tiled/tiled.hpp"
#include "kit/catalog.hpp"
#include "kit/read.hpp"
#include "support/sheets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace lintel {
namespace {

void require(bool holds, std::string_view promise, std::string_view text) {
    if (!holds) {
        fmt::print(stderr, "Broken promise: {}\n{}\n", promise, text);
        std::abort();
    }
}

/// Props nested almost to the limit lie deeper in some formats than in others.
formats::Reading read_back(const std::string& text) {
    try {
        return kit::read(text);
    } catch (const Refusal& refusal) {
        require(refusal.diagnostics().front().code.starts_with("limit."), refusal.what(), text);
        throw;
    }
}

void export_and_read_back(const model::Dungeon& dungeon) {
    const compile::Catalog& catalog = kit::catalog();
    const std::string written = sheet::write_sheet(dungeon, catalog);
    const compile::Compiled compiled = compile::compile(dungeon, catalog);
    if (!compiled.rules) {
        read_back(written);
        return;
    }
    require(sheet::write_sheet(*read_back(written).dungeon, catalog) == written, "a sheet is written back the same",
            written);
    Diagnostics losses;
    read_back(formats::write_dot(*compiled.rules, losses));
    for (const std::string& text : {formats::json::write(dungeon, catalog, *compiled.rules, {}, losses),
                                    formats::tiled::write(dungeon, catalog, "tiles.png", losses).map,
                                    formats::ldtk::write(dungeon, catalog, losses)}) {
        const formats::Reading again = read_back(text);
        require(!has_errors(again.diagnostics) && compile::compile(*again.dungeon, catalog).rules, "an export is sound",
                text);
    }
}

/// A line of `%%%` parts the file from a mapping, and another parts that from the file that `open` gives for any path.
void exercise(std::string_view bytes) {
    const auto take_part = [&] {
        constexpr std::string_view mark = "\n%%%\n";
        const std::string_view part = bytes.substr(0, bytes.find(mark));
        bytes.remove_prefix(std::min(bytes.size(), part.size() + mark.size()));
        return std::string(part);
    };
    const std::string file = take_part();
    const formats::ReadOptions options{take_part(), [&](const std::string&) { return std::string(bytes); }};
    const formats::Reading reading = formats::read(file, kit::catalog(), options);
    if (reading.mission) {
        read_back(formats::write_dot(*reading.mission));
        return;
    }
    const auto is_small = [](const model::Floor& floor) { return floor.tiles.cells().size() < 2000; };
    if (!has_errors(reading.diagnostics) && std::ranges::all_of(reading.dungeon->floors, is_small)) {
        export_and_read_back(*reading.dungeon);
    }
}

} // namespace
} // namespace lintel

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        lintel::exercise({reinterpret_cast<const char*>(data), size});
    } catch (const lintel::Refusal&) {
        return 0;
    }
    return 0;
}
