#include "kit/read.hpp"

#include "document/text.hpp"
#include "kit/catalog.hpp"
#include "kit/disk.hpp"
#include "osrlib/osrlib.hpp"
#include "sheet/sheet.hpp"

namespace lintel::kit {

Reading read(std::string_view bytes, const ReadOptions& options, const std::string& path) {
    formats::ReadOptions reading{.mapping = options.mapping, .plug_ins = {osrlib::format()}};
    if (!path.empty()) {
        reading.open = [&path](const std::string& name) { return read_beside(path, name); };
        reading.find_above = [&path](std::string_view ending) { return find_above(path, ending); };
    }
    return formats::read(bytes, catalog(), reading);
}

const model::Dungeon& dungeon_of(const Reading& reading) {
    if (!reading.dungeon) {
        throw Refusal("mission.no_squares", "A mission graph has rooms but no squares, so it can only be checked.");
    }
    return *reading.dungeon;
}

std::string sheet_of(const model::Dungeon& dungeon, const Reading& origin) {
    return origin.bytes.empty() ? sheet::write_sheet(dungeon, catalog())
                                : sheet::edit_sheet(origin.bytes, dungeon, catalog());
}

Refusal about_file(const Refusal& refusal, const std::string& path) {
    Diagnostics diagnostics = refusal.diagnostics();
    for (Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.file.empty()) {
            diagnostic.file = path;
        }
    }
    return Refusal(std::move(diagnostics), refusal.blame());
}

std::string quotable(std::string_view bytes) {
    try {
        return document::decode_text(bytes);
    } catch (const Refusal&) {
        return {};
    }
}

} // namespace lintel::kit
