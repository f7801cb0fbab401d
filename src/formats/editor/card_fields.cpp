#include "formats/editor/card_fields.hpp"

#include <string>

namespace lintel::formats::editor {

void spread_card(Table& room) {
    const Value card = room["card"];
    if (card.is_null()) {
        return;
    }
    room.set("card", card["id"]);
    room.set("card_map", card["map"]);
    room.set("card_x", card["origin"].list().front());
    room.set("card_y", card["origin"].list().back());
    room.set("card_rotation", card["rotation"]);
    room.set("card_mirrored", card["mirrored"]);
}

void gather_card(Table& room) {
    Table card{{"id", room["card"]}, {"origin", List{room["card_x"].integer(), room["card_y"].integer()}}};
    for (const std::string key : {"map", "rotation", "mirrored"}) {
        if (const Value& value = room["card_" + key]; !value.is_null()) {
            card.append(key, value);
        }
    }
    for (const std::string_view name : card_field_names) {
        room.erase(name);
    }
    if (!card["id"].is_null()) {
        room.set("card", std::move(card));
    }
}

} // namespace lintel::formats::editor
