#include "kit/authorship.hpp"

#include "base/random.hpp"
#include "kit/read.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace lintel::kit {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view sheet_hash_key = "sheet_hash";
/// What stands in the hash's place while the text is hashed.
constexpr std::string_view blank_hash = "0000000000000000";

std::string hash_of_sheet(std::string_view text) {
    return fmt::format("{:016x}", stable_hash(text));
}

constexpr std::string_view png_start = "\x89PNG\r\n\x1A\n";
/// A PNG's header chunk always ends here. Paint programs drop our chunk, or put their own before it.
constexpr std::size_t png_header_bytes = 33;
/// A whole chunk: its length, its type, its text and its CRC.
constexpr std::string_view png_signature = "\0\0\0\x0FtEXtSoftware\0Lintel\xE9\x2B\x72\x9D"sv;

bool is_signed_png(std::string_view bytes) {
    return bytes.starts_with(png_start) && bytes.size() > png_header_bytes &&
           bytes.substr(png_header_bytes).starts_with(png_signature);
}

/// Version 1.0 wrote the same picture of tiles for every Tiled map, and did not sign it.
bool is_first_tile_picture(std::string_view bytes) {
    return stable_hash(bytes) == 0xF0B5DA8479F23DB7U;
}

/// How one of our writers lays out its file. Another program that saves the file again lays it out in its own way.
struct Handwriting {
    std::string_view format;
    std::string_view starts;
    std::string_view holds;
    std::string_view editors_mark; ///< what only the format's own editor writes
};

constexpr auto handwritings = std::to_array<Handwriting>({
    {"markdown", "# ", "\n\n*One square is "},
    {"svg", R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink=)", R"( role="img" font-family="Palatino,)"},
    {"booklet", "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n", "<style>\nbody { --accent: #"},
    {"foundry-module", "PK", "A Foundry module, made by Lintel"},
    {"pdf", "%PDF-", "/Creator (Lintel)"},
    {"json", "{\n \"lintel\": \"dungeon\",\n"},
    {"tiled", "{\n \"type\": \"map\",\n \"version\": ", "\"lintel_format\"", "\"tiledversion\""},
    {"ldtk", "{\n \"__header__\": {\"fileType\":", "", "\"appAuthor\""},
    {"gltf", "glTF", R"(JSON{"asset":{"version":"2.0","generator":"Lintel"})"},
    {"html", "", R"(<script id="dungeon" type="application/json">")"},
    {"dot", "digraph {\n", "\n  node [shape=box, style=rounded, label=\"\"]\n"},
    {"osrlib", R"({"kind":"adventure","schema_version":)"},
    {"uvtt", R"({"format":0.3,"resolution":{"map_origin":{"x":0,"y":0},)", R"("objects_line_of_sight":)"},
    {"foundry", R"({"name":)", R"("notes":[],"flags":{"lintel":{"format":)"},
});

bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// A title, and then a floor's heading and its indented map. Prose has no such start.
bool starts_as_text_map(std::string_view text) {
    const std::string_view after_title = text.substr(std::min(text.find('\n'), text.size()));
    return after_title.starts_with("\n\nFloor ") &&
           after_title.substr(std::min(after_title.find('\n', 2), after_title.size())).starts_with("\n\n     ");
}

} // namespace

std::string sheet_with_hash(model::Dungeon dungeon) {
    dungeon.generated.set(sheet_hash_key, blank_hash);
    const std::string hash = hash_of_sheet(sheet_of(dungeon, {}));
    dungeon.generated.set(sheet_hash_key, hash);
    return sheet_of(dungeon, {});
}

bool is_unedited_sheet(std::string_view bytes) {
    std::string text = quotable(bytes);
    const std::string opening = fmt::format("{} = \"", sheet_hash_key);
    const std::size_t key = text.find(opening);
    if (key == std::string::npos) {
        return false;
    }
    const std::string recorded = text.substr(key + opening.size(), blank_hash.size());
    return hash_of_sheet(text.replace(key + opening.size(), blank_hash.size(), blank_hash)) == recorded;
}

std::string signed_png(std::string png) {
    png.insert(png_header_bytes, png_signature);
    return png;
}

bool is_own_export(std::string_view format, std::string_view bytes) {
    if (bytes.starts_with(png_start)) {
        return ((format == "png" || format == "tiled" || format == "foundry") && is_signed_png(bytes)) ||
               (format == "tiled" && is_first_tile_picture(bytes));
    }
    // Git may have changed the line ends.
    std::string text(bytes);
    std::erase(text, '\r');
    if (format == "text") {
        return starts_as_text_map(text);
    }
    const auto* const own = std::ranges::find(handwritings, format, &Handwriting::format);
    return own != handwritings.end() && text.starts_with(own->starts) && holds(text, own->holds) &&
           (own->editors_mark.empty() || !holds(text, own->editors_mark));
}

bool is_picture_in(std::string_view format, std::string_view bytes) {
    if (format == "svg") {
        return (bytes.starts_with("<svg") || bytes.starts_with("<?xml")) && holds(bytes, "<svg");
    }
    return (format == "png" && bytes.starts_with(png_start)) || (format == "pdf" && bytes.starts_with("%PDF-"));
}

} // namespace lintel::kit
