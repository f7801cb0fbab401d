#include "backend/faces.hpp"

#include "document/text.hpp"
#include "document/toml.hpp"
#include "generate/settings.hpp"
#include "kit/check.hpp"
#include "sheet/fence.hpp"

namespace lintel::backend {
namespace {

/// For each square the name of what is there: "rock", "floor", a role, a piece, or a fixture's shape.
List picture_of(const cards::Drawing& drawing) {
    const auto name_of_thing = [](const model::Thing& thing) {
        return thing.fields["shape"].is_text() ? thing.fields["shape"].text() : thing.piece;
    };
    const model::Floor& floor = drawing.floor;
    Grid<std::string> names(drawing.width(), drawing.height(), "rock");
    for (const Square square : floor.tiles.squares()) {
        if (floor.is_open(square)) {
            const model::Thing* terrain = floor.terrain_at(square);
            names[square] = terrain != nullptr ? name_of_thing(*terrain) : "floor";
        }
    }
    for (const model::Thing& thing : floor.things) {
        if (names.contains(thing.at) && !thing.side) {
            names[thing.at] = name_of_thing(thing);
        }
    }
    for (const cards::Drawing::Spot& spot : drawing.spots) {
        names[spot.at] = "role_" + std::string(cards::role_names.at(static_cast<std::size_t>(spot.role)));
    }
    List rows(static_cast<std::size_t>(drawing.height()));
    for (const Square square : names.squares()) {
        rows[static_cast<std::size_t>(square.y)].edit_list().emplace_back(names[square]);
    }
    return rows;
}

} // namespace

Value face_of(const cards::Card& card) {
    Table face{{"kind", name_of(card.kind)},
               {"id", card.id},
               {"reference", card.reference()},
               {"file", card.file},
               {"name", card.name},
               {"description", card.description},
               {"theme", card.theme},
               {"text", card.text},
               {"written", document::parse_toml(sheet::unfenced(document::decode_text(card.text)))}};
    if (const cards::RoomCard* room = cards::as_room(card)) {
        face.append("bound", room->is_bound());
        face.append("picture", picture_of(room->variants.front()));
    } else if (card.kind == cards::Kind::layout) {
        const std::vector<std::string>& rows = static_cast<const cards::LayoutCard&>(card).rows;
        face.append("plan", List(rows.begin(), rows.end()));
    }
    return face;
}

List faces_of(const cards::Pile<cards::Card>& cards) {
    List faces;
    for (const auto& card : cards) {
        faces.push_back(face_of(*card));
    }
    return faces;
}

Table summary_of(const cards::Deck& deck, const Diagnostics& diagnostics) {
    generate::Settings settings;
    settings.set(deck.settings);
    List minimums;
    for (const cards::Minimum& minimum : cards::minimums(deck, settings.puzzles)) {
        minimums.emplace_back(Table{{"noun", minimum.noun}, {"count", minimum.count}, {"needed", minimum.needed}});
    }
    Table summary{{"name", deck.name}, {"settings", deck.settings}, {"diagnostics", kit::to_value(diagnostics)}};
    summary.append("minimums", std::move(minimums));
    summary.append("cards", faces_of(deck.cards));
    return summary;
}

} // namespace lintel::backend
