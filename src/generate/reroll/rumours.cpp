#include "generate/reroll/rumours.hpp"

#include "compile/overview.hpp"

#include <algorithm>

namespace lintel::generate {
namespace {

std::optional<Square> subject_of(const model::Thing& definition, int floor) {
    const std::vector<Place> about = compile::places_in(definition.fields["about"]);
    return !about.empty() && about.front().floor == floor ? std::optional(about.front().square) : std::nullopt;
}

void rename_in(Value& value, std::string_view old_name, std::string_view name) {
    std::string text = value.text();
    for (std::size_t at = text.find(old_name); !old_name.empty() && at != std::string::npos;
         at = text.find(old_name, at + name.size())) {
        text.replace(at, old_name.size(), name);
    }
    value = std::move(text);
}

} // namespace

void mend_rumours(model::Dungeon& dungeon, const ChangedRoom& room) {
    const std::vector<model::Thing>& things = dungeon.floor(room.floor).things;
    std::vector<model::Thing> definitions;
    for (model::Thing& definition : dungeon.definitions) {
        if (const std::optional<Square> subject = subject_of(definition, room.floor);
            subject && room.vacancy.holds(*subject)) {
            const auto old = std::ranges::find(room.staying, *subject, &model::Thing::at);
            if (old == room.staying.end()) {
                continue;
            }
            // It has moved on the map, but still knows where it stood in the sheet.
            const auto now = std::ranges::find_if(things, [&](const model::Thing& thing) {
                return thing.piece == old->piece && thing.source.line == old->source.line &&
                       thing.source.column == old->source.column && thing.fields["id"] == old->fields["id"];
            });
            definition.fields.set("about", List{room.floor, now->at.x, now->at.y});
            for (const char* const key : {"text", "truth"}) {
                if (Value* prose = definition.fields.find(key)) {
                    rename_in(*prose, room.old_name, room.name);
                }
            }
        }
        definitions.push_back(std::move(definition));
    }
    dungeon.definitions = std::move(definitions);
}

void drop_rumours_of_changed_things(model::Dungeon& dungeon, const model::Dungeon& before, int floor) {
    const auto fields_at = [&](const model::Dungeon& either, Square square) {
        const std::vector<model::Thing>& things = either.floor(floor).things;
        const auto thing = std::ranges::find(things, square, &model::Thing::at);
        return thing != things.end() ? thing->fields : Table{};
    };
    std::erase_if(dungeon.definitions, [&](const model::Thing& definition) {
        const std::optional<Square> subject = subject_of(definition, floor);
        return subject && fields_at(dungeon, *subject) != fields_at(before, *subject);
    });
}

} // namespace lintel::generate
