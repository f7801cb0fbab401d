#include "formats/formats.hpp"

#include "document/text.hpp"
#include "formats/dot/dot.hpp"
#include "sheet/sheet.hpp"

namespace lintel::formats {

Reading read(std::string_view bytes, const compile::Catalog& catalog, const ReadOptions& /*options*/) {
    Reading reading{.text = document::decode_text(bytes)};
    const std::string_view text = reading.text;
    if (document::trimmed(text).empty()) {
        throw Refusal("file.empty", "The file is empty.");
    }
    if (looks_like_dot(text)) {
        reading.format = "dot";
        reading.mission = read_dot(text, reading.diagnostics);
    } else if (sheet::looks_like_grid(text)) {
        reading.format = "grid";
        reading.dungeon = sheet::read_grid(text, catalog, reading.diagnostics);
    } else {
        reading.format = "sheet";
        reading.dungeon = sheet::read_sheet(text, catalog, reading.diagnostics);
    }
    return reading;
}

} // namespace lintel::formats
