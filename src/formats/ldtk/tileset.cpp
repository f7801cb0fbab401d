#include "formats/ldtk/tileset.hpp"

#include "document/json.hpp"
#include "document/text.hpp"
#include "formats/editor/project.hpp"

#include <algorithm>

namespace lintel::formats::ldtk {
namespace {

/// A tag such as "Solid" says whether the tile collides, and any other says what it is.
void add_tag(Tile& tile, const std::string& name, const compile::Catalog& catalog) {
    if (editor::collides(name, true).has_value()) {
        tile.fields.append(name, true);
    } else if (!name.empty()) {
        tile.names.push_back(name);
        if (editor::sense_of_type(name, catalog)) {
            std::swap(tile.names.front(), tile.names.back());
        }
        tile.is_obstacle = tile.is_obstacle || names_obstacle(name, catalog);
    }
}

/// LDtk leaves the form of this text to each game. The usual forms are a JSON object, and a list of tags and settings.
void add_custom_data(Tile& tile, std::string text, const compile::Catalog& catalog) {
    if (document::trimmed(text).starts_with('{')) {
        try {
            const Value fields = document::parse_json(text);
            for (const Entry& field : fields.table()) {
                tile.fields.append(field.key, field.value);
            }
            return;
        } catch (const Refusal&) { // such as {solid: true}
            std::erase_if(text, [](char letter) { return letter == '{' || letter == '}'; });
        }
    }
    const auto plain = [](std::string_view part) { return editor::short_name(document::trimmed(part)); };
    std::ranges::replace_if(text, [](char letter) { return letter == ',' || letter == ';'; }, '\n');
    for (const std::string_view line : document::split(text, '\n')) {
        if (const std::size_t sign = line.find_first_of("=:"); sign != std::string_view::npos) {
            tile.fields.append(plain(line.substr(0, sign)), plain(line.substr(sign + 1)));
        } else {
            add_tag(tile, plain(line), catalog);
        }
    }
}

} // namespace

Tileset read_tileset(const Value& definition, const compile::Catalog& catalog, Coverage& coverage) {
    Tileset tileset{definition["tileGridSize"].number()};
    for (const Value& tag : definition["enumTags"].list()) {
        count_tags(coverage, tag["tileIds"].list().size());
        for (const Value& id : tag["tileIds"].list()) {
            add_tag(tileset.tiles[id.integer()], editor::short_name(tag["enumValueId"]), catalog);
        }
    }
    for (const Value& custom : definition["customData"].list()) {
        const std::string& text = custom["data"].text();
        count_tags(coverage, text.size() / 2); // at most
        add_custom_data(tileset.tiles[custom["tileId"].integer()], text, catalog);
    }
    for (auto& [id, tile] : tileset.tiles) {
        tile.is_obstacle = tile.is_obstacle || editor::collides(tile.fields).value_or(false);
    }
    return tileset;
}

bool names_obstacle(std::string_view name, const compile::Catalog& catalog) {
    return editor::collides(name, true).value_or(false) ||
           editor::sense_of_type(name, catalog).value_or(Sense{}).is_barrier();
}

void count_tags(Coverage& coverage, std::size_t count) {
    constexpr int squares_per_tag = 64;
    coverage.add({0, 0, static_cast<int>(count), squares_per_tag});
}

} // namespace lintel::formats::ldtk
