#include "compile/staging.hpp"

#include "base/phrases.hpp"
#include "base/words.hpp"

#include <fmt/format.h>

namespace lintel::compile {
namespace {

char glyph_of(const model::Thing& thing, const Piece* piece, const Catalog& catalog) {
    if (piece == nullptr) {
        return thing.glyph.size() == 1 ? thing.glyph.front() : '?';
    }
    if (const std::optional<char> built_in = catalog.glyph_for(thing)) {
        return *built_in;
    }
    if (piece->preferred_glyph != 0) {
        return piece->preferred_glyph;
    }
    return piece->glyphs.empty() ? piece->name.front() : piece->glyphs.front().character;
}

/// "L2" for the id "lever_2" or "l2", and nothing for an id that does not end in a number.
std::string label_in(std::string_view id) {
    const std::size_t digits = id.find_last_not_of("0123456789") + 1;
    constexpr std::size_t most_digits = 3;
    if (digits == 0 || digits == id.size() || id.size() - digits > most_digits || id[digits] == '0') {
        return {};
    }
    return capitalized(std::string(1, id.front())).append(id.substr(digits));
}

} // namespace

Staging::Staging(const Overview& overview, const Ruleset& ruleset, const rules::Rules* lowered)
    : Pass(overview), ruleset_(ruleset), lowered_(lowered) {
    const model::Dungeon& dungeon = *overview.dungeon();
    scene_.name = dungeon.name;
    scene_.description = dungeon.description;
    scene_.theme = dungeon.generated["theme"].text();
    for (const model::Thing* theme : dungeon.definitions_of("theme")) {
        scene_.theme = theme->fields["id"].text();
        scene_.palette = theme->fields["palette"].table();
    }
    for (const model::Thing& definition : dungeon.definitions) {
        if (!definition.props.empty()) {
            scene_.definitions.emplace_back(
                Table{{"piece", definition.piece}, {"id", definition.fields["id"]}, {"props", definition.props}});
        }
    }
    scene_.square_mm = dungeon.settings.square_mm;
    scene_.rules = ruleset.title();
    scene_.measure = ruleset.measure();
    scene_.props = dungeon.props;
    for (int number = 1; number <= dungeon.floor_count(); ++number) {
        add_floor(number);
    }
    for (const Placed* area : overview.areas()) {
        const Table& fields = area->thing->fields;
        scene_.areas.push_back({fields["name"].text().empty() ? in_words(fields["id"].text()) : fields["name"].text(),
                                fields["description"].text()});
    }
    for (const std::string_view id : overview.part_ids()) {
        const Part* part = overview.part(id);
        if (std::string label = label_in(id); !label.empty() && !part->is_silent && part->thing != nullptr &&
                                              part->thing->piece.starts_with(id.front())) {
            claims_.try_emplace(std::move(label), id);
        }
    }
    const auto room_of = [&](const Placed& placed) {
        return overview.has_floor(placed.at.floor) ? overview.plan(placed.at.floor).room_at(placed.at.square) : nullptr;
    };
    for (const Placed& placed : overview.things()) {
        note_source(*placed.thing, placed.piece, placed);
        note_terms(placed);
        for (const Item& item : placed.items) {
            note_source(item.thing, item.piece, placed);
        }
        const std::string& id = placed.thing->fields["needs"].text();
        const Part* part = overview.part(id);
        if (part != nullptr && part->holder != nullptr &&
            (room_of(placed) == nullptr || room_of(placed) != room_of(*part->holder))) {
            needed_from_afar_.insert(id);
        }
    }
}

void Staging::note_source(const model::Thing& thing, const Piece* piece, const Placed& holder) {
    if (const Value& power = thing.fields["grants"]; power.is_text()) {
        sources_[power.text()].push_back(&holder);
    }
    if (piece != nullptr && piece->traits.has(Trait::spent)) {
        small_keys_[value(thing, "kind").text()].push_back(&holder);
    }
}

scene::Scene Staging::run(const Overview& overview, const Ruleset& ruleset, const rules::Rules* lowered) {
    Staging staging(overview, ruleset, lowered);
    for (const Placed& placed : overview.things()) {
        staging.move_to(placed);
        if (placed.slot > 0 && placed.is(Trait::squareless)) {
            staging.scene_.areas[placed.at.square.x].things.push_back(staging.look_of(*placed.thing, placed.piece));
        }
        if (placed.origin.floor == 0) {
            continue;
        }
        scene::Floor& floor = staging.scene_.floors[placed.at.floor - 1];
        if (placed.terrain > 0) {
            floor.terrains.push_back(staging.look_of(*placed.thing, placed.piece));
        } else if (floor.tiles.contains(placed.at.square)) {
            const bool is_door = placed.piece != nullptr && placed.piece->layer == Layer::square_or_edge;
            floor.sprites.push_back({placed.at.square, placed.side, is_door,
                                     staging.look_of(*placed.thing, placed.piece), placed.origin.thing});
        }
    }
    staging.add_terms_of_rooms();
    staging.add_captions();
    for (const Piece& piece : overview.catalog().pieces()) {
        if (piece.stage_dungeon != nullptr) {
            piece.stage_dungeon(staging);
        }
    }
    staging.add(staging.state_section());
    scene::Section rulings{.title = "Running it", .standing = scene::Section::Standing::advice};
    for (const Value& ruling : as_list(ruleset.system()["ruling"])) {
        rulings.rows.push_back({ruling["name"].text() + ".", ruleset.say("", ruling["text"].text())});
    }
    staging.add(std::move(rulings));
    return std::move(staging.scene_);
}

void Staging::add(scene::Section section) {
    if (!section.rows.empty()) {
        scene_.sections.push_back(std::move(section));
    }
}

void Staging::add_terms_of_rooms() {
    for (scene::Floor& floor : scene_.floors) {
        for (const FloorPlan::Room& room : overview().plan(floor.number).rooms()) {
            if (room.content >= 0) {
                within_room_.at = {floor.number, room.first};
                move_to(within_room_);
                add_terms(overview().floor(floor.number).rooms[room.content], floor.rooms[room.number - 1]);
            }
        }
    }
}

/// Two parts may have one name, and then a walkthrough's words do not tell which is meant.
void Staging::add_captions() {
    for (const std::string_view id : overview().part_ids()) {
        if (overview().part(id)->is_silent) {
            continue;
        }
        const std::string label = overview().label_of(id);
        const auto [known, is_new] = scene_.captions.emplace(label, caption_of(id, {}));
        if (!is_new) {
            known->second = label;
        }
    }
}

void Staging::add_floor(int number) {
    const model::Floor& drawn = overview().floor(number);
    const FloorPlan& rooms = overview().plan(number);
    scene::Floor floor{number, drawn.name, {drawn.tiles.width(), drawn.tiles.height()}, drawn.has_heights};
    for (const Square square : drawn.tiles.squares()) {
        const model::Tile tile = drawn.tiles[square];
        floor.tiles[square] = {tile.is_open(), tile.height, tile.terrain, rooms.spots()[square].room};
    }
    for (const FloorPlan::Room& found : rooms.rooms()) {
        scene::Room room{.number = found.number, .bounds = found.bounds, .squares = found.squares};
        if (found.content >= 0) {
            const model::RoomContent& content = drawn.rooms[found.content];
            room.name = content.name;
            room.description = content.description;
            room.light = content.light.value_or(room.light);
            room.props = content.props;
        }
        floor.rooms.push_back(std::move(room));
    }
    scene_.floors.push_back(std::move(floor));
}

scene::Look Staging::look_of(const model::Thing& thing, const Piece* piece) {
    const bool is_drawn = piece != nullptr && piece->look != nullptr && piece->layer != Layer::dungeon;
    scene::Look look = is_drawn ? piece->look(thing, *this) : scene::Look{.legend = capitalized(thing.piece)};
    look.traits |= piece != nullptr ? piece->traits_of(thing) : TraitSet{};
    if (look.name.empty() || !thing.fields["name"].text().empty()) {
        const bool has_own = !thing.fields["name"].text().empty() || (piece != nullptr && piece->called != nullptr);
        look.name = has_own ? name_of(thing, piece) : uncapitalized(look.legend);
    }
    if (piece != nullptr) {
        add_terms(thing, *piece, look);
    }
    look.description = thing.fields["description"].text();
    if (look.symbol.empty()) {
        look.symbol = piece != nullptr ? piece->name : "unknown";
    }
    if (look.glyph == scene::Look{}.glyph && !(piece != nullptr && piece->layer == Layer::square_or_edge)) {
        look.glyph = glyph_of(thing, piece, overview().catalog());
    }
    look.kind = thing.fields["kind"].text();
    look.id = piece != nullptr ? id_of(thing, *piece) : "";
    look.props = thing.props;
    return look;
}

scene::Room* Staging::own_room() {
    return room() != nullptr ? &scene_.floors[at().floor - 1].rooms[room()->number - 1] : nullptr;
}

scene::Badge Staging::badge_for(Badges& badges, std::string_view key, char letter, bool numbered) {
    const int colour = static_cast<int>(part_badges_.size() + small_key_badges_.size() + other_badges_.size());
    const auto [known, is_new] = badges.try_emplace(std::string(key));
    if (is_new) {
        known->second = {{static_cast<char>(letter - 'a' + 'A')}, colour};
        std::string& label = known->second.label;
        if (const auto claim = claims_.find(label_in(key));
            &badges == &part_badges_ && claim != claims_.end() && claim->second == key) {
            label = claim->first;
        } else if (numbered) {
            const std::string initial = label;
            while (label == initial || claims_.contains(label)) {
                label = initial + std::to_string(++numbers_.at(letter - 'a'));
            }
        }
    }
    return known->second;
}

scene::Badge Staging::badge(std::string_view part_id) {
    const Part* part = overview().part(part_id);
    const std::string_view piece = part != nullptr && part->thing != nullptr ? part->thing->piece : std::string_view();
    const auto is_letter = [](std::string_view text) { return !text.empty() && text[0] >= 'a' && text[0] <= 'z'; };
    if (part_id.size() == 1 && is_letter(part_id) && (piece.empty() || part->is(Trait::key))) {
        return badge_for(part_badges_, part_id, part_id.front(), false);
    }
    const char other = is_flag(part_id) ? 'f' : 'x';
    return badge_for(part_badges_, part_id, is_letter(piece) ? piece.front() : other, true);
}

scene::Badge Staging::small_key_badge(std::string_view kind) {
    return badge_for(small_key_badges_, kind, 's', true);
}

scene::Badge Staging::named_badge(std::string_view name) {
    return badge_for(other_badges_, name, overview().state(name) != nullptr ? 'v' : 'p', true);
}

scene::Badge Staging::own_badge(char letter) {
    return badge_for(other_badges_, describe(at()), letter, true);
}

/// A puzzle or a monster gets no badge if only things in its own room need it: the reader sees the tie anyway.
bool Staging::needs_badge(std::string_view part_id) const {
    const Part* part = overview().part(part_id);
    return part == nullptr || !(part->is(Trait::puzzle) || part->is(Trait::creature)) || !part->doors.empty() ||
           needed_from_afar_.contains(part_id);
}

scene::Look Staging::with_parts(const model::Thing& thing, scene::Look look) {
    if (const std::string_view id = overview().spoken_id(thing); !id.empty() && needs_badge(id)) {
        look.badges.push_back(badge(id));
        const std::string askers = askers_of(id);
        add_sentence(look.note, askers.empty() ? "" : "It governs " + askers);
    }
    if (const std::string& needs = thing.fields["needs"].text(); !needs.empty()) {
        const bool is_creature = overview().catalog().traits_of(thing).has(Trait::creature);
        add_sentence(look.note, (is_creature ? "Cannot be beaten " : "Held fast ") + until(needs));
        const Part* needed = overview().part(needs);
        add_sentence(look.note,
                     is_creature && needed != nullptr && needed->is(Trait::held) ? ruleset_.say("ward", "") : "");
        look.waits = true;
    }
    if (placed().thing != &thing) {
        return look;
    }
    for (const Item& item : placed().items) {
        if (item.piece != nullptr && item.piece->gain != nullptr) {
            const scene::Look held = look_of(item.thing, item.piece);
            look.badges.insert(look.badges.end(), held.badges.begin(), held.badges.end());
            const std::string_view id = overview().spoken_id(item.thing);
            add_sentence(look.note, (placed().is(Trait::creature) ? "Carries " : "Holds ") +
                                        (id.empty() ? with_article(held.name) : caption_of(id, {})));
            add_sentence(look.note, held.description);
            add_sentence(look.note, held.note);
            if (!held.props.empty()) {
                look.carried.emplace_back(Table{{"name", held.legend}, {"props", held.props}});
            }
        }
    }
    return look;
}

} // namespace lintel::compile
