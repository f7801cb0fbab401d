#include "base/phrases.hpp"
#include "cards/drawing.hpp"
#include "compile/language.hpp"
#include "pieces/catalog.hpp"

#include <algorithm>

namespace lintel::cards {
namespace {

using FieldType = compile::Field::Type;

bool declares(const Drawing& drawing, const std::string& id) {
    return std::any_of(drawing.floor.things.begin(), drawing.floor.things.end(),
                       [&](const model::Thing& thing) { return thing.fields["id"].text() == id; });
}

/// An id that the card does not declare, such as a tool's, is left as it is.
void prefix_id(Value& id, const Drawing& drawing, std::string_view prefix) {
    if (id.is_text() && declares(drawing, id.text())) {
        const SourcePosition source = id.source;
        id = std::string(prefix) + id.text();
        id.source = source;
    }
}

/// The notes and the walkthrough read an underscore as a space.
std::string state_name(std::string_view name, std::string_view prefix) {
    std::string own(prefix);
    std::ranges::replace(own, '.', '_');
    return own.append(name);
}

/// Gives a card's own state and ids, in conditions, effects and costs, the names that they have in one room.
class Renamer {
public:
    Renamer(const RoomCard& card, const Drawing& drawing, std::string_view prefix)
        : card_(card), drawing_(drawing), prefix_(prefix) {}

    void in_text(Value& value) const {
        if (value.is_list()) {
            std::ranges::for_each(value.edit_list(), [&](Value& each) { in_text(each); });
        } else if (value.is_text() && !prefix_.empty()) {
            const std::string_view text = value.text();
            std::string renamed;
            std::size_t done = 0;
            for (const std::string_view name : compile::names_in(text)) {
                const auto start = static_cast<std::size_t>(name.data() - text.data());
                renamed.append(text.substr(done, start - done)).append(of(std::string(name)));
                done = start + name.size();
            }
            value = renamed.append(text.substr(done));
        }
    }

    void in_keys(Value& value) const {
        Table renamed;
        for (const Entry& entry : value.table()) {
            renamed.append(of(entry.key), entry.value, entry.key_source);
        }
        if (value.is_table()) {
            value.edit_table() = std::move(renamed);
        }
    }

    void in_field(Value& value, FieldType type) const {
        if (type == FieldType::condition || type == FieldType::effects) {
            in_text(value);
        } else if (type == FieldType::cost || type == FieldType::widths) {
            in_keys(value);
        } else if (type == FieldType::range && value["with"].is_text()) {
            in_text(*value.edit_table().find("with"));
        }
    }

private:
    std::string of(const std::string& name) const {
        return card_.state.contains(name) ? state_name(name, prefix_)
               : declares(drawing_, name) ? std::string(prefix_) + name
                                          : name;
    }

    const RoomCard& card_;
    const Drawing& drawing_;
    std::string_view prefix_;
};

void move_places(Value& value, const Placing& placing, int floor) {
    List places;
    for (const Place place : compile::places_in(value)) {
        const Square square = placing(place.square);
        places.emplace_back(List{floor, square.x, square.y});
    }
    if (!places.empty()) {
        value.edit_list() = places.size() == 1 ? places.front().list() : places;
    }
}

/// Fills the blanks for what the theme supplies, and for the directions, which turn with the room.
std::string adapted_text(std::string_view text, const Placing& placing, const ThemeCard& theme) {
    return filled(text, [&](const std::string& blank) -> std::optional<std::string> {
        if (const std::optional<Direction> side = direction_named(blank)) {
            return std::string(name_of(placing.orientation(*side)));
        }
        for (const auto& [role, thing] : {std::pair{"block", &theme.block}, std::pair{"ornament", &theme.ornament}}) {
            const std::string name = thing->fields[thing->fields.contains("name") ? "name" : "shape"].text();
            if (blank == role || blank == std::string(role) + "s") {
                const std::string one = name.empty() ? "pillar" : name;
                return blank == role ? one : plural_of(one);
            }
        }
        return blank == "liquid" ? std::optional(theme.liquid.piece) : std::nullopt;
    });
}

void adapt_field(Value& value, const compile::Field& field, const Placing& placing, const Setting& setting) {
    const std::string_view prefix = setting.prefix;
    if (field.type == FieldType::text && value.text().find('{') != std::string::npos) {
        value = adapted_text(value.text(), placing, setting.theme);
    } else if (field.type == FieldType::places) {
        move_places(value, placing, setting.floor);
    } else if (field.type == FieldType::choice) {
        if (const std::optional<Direction> side = direction_named(value.text())) {
            value = name_of(placing.orientation(*side));
        }
    } else if (field.type == FieldType::parts && value.is_list()) {
        for (Value& id : value.edit_list()) {
            prefix_id(id, *placing.drawing, prefix);
        }
    } else if (field.type == FieldType::id || field.type == FieldType::part || field.type == FieldType::parts ||
               field.type == FieldType::label) {
        prefix_id(value, *placing.drawing, prefix);
    }
}

model::Thing adapted(model::Thing thing, const Placing& placing, const Setting& setting, const Renamer& renamer) {
    thing.at = placing(thing.at);
    thing.glyph.clear();
    const compile::Piece* piece = thing.fields.empty() ? nullptr : pieces::catalog().find(thing.piece);
    if (piece != nullptr) {
        for (const compile::Field& field : piece->fields) {
            if (Value* value = thing.fields.find(field.name)) {
                adapt_field(*value, field, placing, setting);
                renamer.in_field(*value, field.type);
            }
        }
    }
    return thing;
}

void supply_scenery(const Drawing::Spot& spot, Square at, const ThemeCard& theme, model::Floor& floor) {
    if (spot.role == Role::liquid) {
        floor.paint(at, theme.liquid);
    } else if (spot.role == Role::block) {
        floor.paint(at, theme.block);
    } else if (spot.role == Role::ornament) {
        floor.paint(at, theme.ornament);
    }
}

} // namespace

Direction Orientation::operator()(Direction side) const {
    if (mirrored && (side == Direction::east || side == Direction::west)) {
        side = opposite(side);
    }
    return static_cast<Direction>((static_cast<int>(side) + quarter_turns) % 4);
}

std::vector<Orientation> orientations_of(const RoomCard& card) {
    std::vector<Orientation> orientations;
    orientations.reserve(8);
    for (int index = 0; index < (card.turns ? 8 : 1); ++index) {
        const Orientation orientation{index % 4, index >= 4};
        const auto stays_named = [&](Direction side) {
            return std::find(card.exits.begin(), card.exits.end(), orientation(side)) != card.exits.end();
        };
        if (std::all_of(card.exits.begin(), card.exits.end(), stays_named)) {
            orientations.push_back(orientation);
        }
    }
    return orientations;
}

Rect Placing::bounds() const {
    return orientation.quarter_turns % 2 == 0 ? Rect{origin.x, origin.y, drawing->width(), drawing->height()}
                                              : Rect{origin.x, origin.y, drawing->height(), drawing->width()};
}

Square Placing::operator()(Square drawn) const {
    const Square last{drawing->width() - 1, drawing->height() - 1};
    Square square{orientation.mirrored ? last.x - drawn.x : drawn.x, drawn.y};
    if (orientation.quarter_turns >= 2) {
        square = {last.x - square.x, last.y - square.y};
    }
    if (orientation.quarter_turns % 2 == 1) {
        square = {last.y - square.y, square.x};
    }
    return {origin.x + square.x, origin.y + square.y};
}

void declare_state(const RoomCard& card, const Setting& setting, Table& state) {
    for (const Entry& entry : card.state) {
        state.append(state_name(entry.key, setting.prefix), entry.value);
    }
}

void stamp(const RoomCard& card, const Placing& placing, const Setting& setting, model::Floor& floor) {
    const Drawing& drawing = *placing.drawing;
    const Renamer renamer(card, drawing, setting.prefix);
    std::vector<std::uint16_t> painted(drawing.floor.terrains.size() + 1); // the floor's number for each of the card's
    for (const Square square : drawing.floor.tiles.squares()) {
        const Square at = placing(square);
        floor.tiles[at].shape = drawing.floor.is_open(square) ? model::Shape::floor : model::Shape::rock;
        const std::uint16_t terrain = drawing.floor.tiles[square].terrain;
        if (terrain != 0 && painted[terrain] == 0) {
            floor.paint(at, adapted(*drawing.floor.terrain_at(square), placing, setting, renamer));
            painted[terrain] = floor.tiles[at].terrain;
        }
        floor.tiles[at].terrain = painted[terrain];
    }
    for (const Drawing::Spot& spot : drawing.spots) {
        supply_scenery(spot, placing(spot.at), setting.theme, floor);
    }
    for (const model::Thing& thing : drawing.floor.things) {
        floor.things.push_back(adapted(thing, placing, setting, renamer));
    }
    floor.rooms.push_back(
        {.rects = {placing.bounds()},
         .name = card.name,
         .description = adapted_text(card.description, placing, setting.theme),
         .light = card.light,
         // So no crate leaves the room, or blocks a way through it for good.
         .resets = std::ranges::any_of(drawing.floor.things,
                                       [](const model::Thing& thing) { return traits_of(thing).has(Trait::crate); }),
         .seals_until = card.seals_until,
         .card = model::CardPlacement{card.reference(), drawing.number, placing({-drawing.corner.x, -drawing.corner.y}),
                                      placing.orientation.quarter_turns, placing.orientation.mirrored},
         .props = card.props});
    renamer.in_text(floor.rooms.back().seals_until);
}

void lay_prize(model::Thing prize, const Placing& placing, const Setting& setting, model::Floor& floor) {
    prize.at = placing(placing.drawing->prize);
    if (!placing.drawing->puzzle.empty()) {
        prize.fields.set("needs", std::string(setting.prefix) + placing.drawing->puzzle);
    }
    floor.things.push_back(std::move(prize));
}

} // namespace lintel::cards
