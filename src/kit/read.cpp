#include "kit/read.hpp"

#include "document/text.hpp"
#include "kit/catalog.hpp"
#include "kit/disk.hpp"
#include "osrlib/osrlib.hpp"
#include "sheet/sheet.hpp"

#include <algorithm>

namespace lintel::kit {

Reading read(std::string_view bytes, const ReadOptions& options, const std::string& path,
             const std::string& mapping_path) {
    return formats::read(bytes, catalog(), on_disk(options, path, mapping_path));
}

formats::ReadOptions on_disk(const ReadOptions& options, const std::string& path, const std::string& mapping_path) {
    formats::ReadOptions reading{
        .mapping = options.mapping, .mapping_path = mapping_path, .plug_ins = {osrlib::format()}};
    if (!path.empty()) {
        reading.open = [path](const std::string& name) { return read_beside(path, name); };
        reading.find_above = [path](std::string_view ending) { return find_above(path, ending); };
        reading.path = whole_path(path);
    }
    return reading;
}

formats::ReadOptions in_memory(const ReadOptions& options, const std::string& path,
                               const std::map<std::string, std::string>& files) {
    formats::ReadOptions reading = on_disk(options, {});
    reading.path = path;
    reading.open = [path, &files](const std::string& name) {
        const auto name_of = [](const std::string& whole) { return whole.substr(whole.find_last_of("/\\") + 1); };
        auto file = files.find(path_beside(path, name));
        if (file == files.end()) {
            file = std::ranges::find_if(files, [&](const auto& each) { return name_of(each.first) == name_of(name); });
        }
        return file != files.end() ? std::optional(file->second) : std::nullopt;
    };
    reading.find_above = [&files](std::string_view ending) {
        std::vector<std::string> names;
        for (const auto& [name, text] : files) {
            names.insert(names.end(), name.ends_with(ending) ? 1 : 0, name);
        }
        return names;
    };
    return reading;
}

const model::Dungeon& dungeon_of(const Reading& reading) {
    if (!reading.dungeon) {
        throw Refusal({{.code = "mission.no_squares",
                        .message = "A DOT graph has rooms but no squares, and this needs a map.",
                        .advice = "`lintel generate --from FILE` draws one. Add --mission for a graph sheet."}});
    }
    return *reading.dungeon;
}

std::string sheet_of(const model::Dungeon& dungeon, const Reading& origin) {
    return origin.format != "sheet" || origin.bytes.empty() ? sheet::write_sheet(dungeon, catalog())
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
