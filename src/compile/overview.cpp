#include "compile/overview.hpp"

#include "base/phrases.hpp"

#include "base/words.hpp"
#include "compile/language.hpp"

#include <algorithm>

namespace lintel::compile {
namespace {

Item item_from(const Value& written, const model::Thing& carrier, const Catalog& catalog) {
    model::Thing thing{.piece = "key", .at = carrier.at, .source = carrier.source, .definition = written.source};
    if (written.is_text()) {
        thing.fields.append("id", written, written.source);
    }
    for (const Entry& entry : written.table()) {
        if (entry.key == "piece") {
            thing.piece = lower_case(entry.value.text());
            thing.definition = entry.value.source;
        } else if (entry.key == "props" && entry.value.is_table()) {
            thing.props = entry.value.table();
        } else {
            thing.fields.append(entry.key, entry.value, entry.key_source);
        }
    }
    const Piece* piece = catalog.find(thing.piece);
    return {std::move(thing), piece};
}

std::vector<Item> items_of(const model::Thing& carrier, const Piece& piece, const Catalog& catalog) {
    std::vector<Item> items;
    for (const Field& field : piece.fields) {
        if (field.type != Field::Type::item) {
            continue;
        }
        for (const Value& written : as_list(carrier.fields[field.name])) {
            if (written.is_text() || written["piece"].is_text()) {
                items.push_back(item_from(written, carrier, catalog));
            }
        }
    }
    return items;
}

bool takes_square(const Placed& placed) {
    if (placed.piece == nullptr) {
        return !placed.side;
    }
    const Layer layer = placed.piece->layer;
    return layer == Layer::square || layer == Layer::terrain || (layer == Layer::square_or_edge && !placed.side);
}

bool takes_edge(const Placed& placed) {
    return placed.side && placed.piece != nullptr &&
           (placed.piece->layer == Layer::edge || placed.piece->layer == Layer::square_or_edge);
}

bool is_same(const model::Thing& left, const model::Thing& right) {
    return left.piece == right.piece && left.fields == right.fields && left.props == right.props;
}

std::size_t count_placed(const model::Floor& floor) {
    return floor.terrains.size() + floor.things.size();
}

} // namespace

std::span<const Value> as_list(const Value& value) {
    if (value.is_list()) {
        return value.list();
    }
    return {&value, value.is_null() ? 0U : 1U};
}

std::vector<Place> places_in(const Value& value) {
    const bool is_list = !value.list().empty() && value.list().front().is_list();
    std::vector<Place> places;
    for (const Value& place : is_list ? std::span(value.list()) : std::span(&value, 1)) {
        if (const List& numbers = place.list(); numbers.size() == 3) {
            places.push_back({numbers[0].small_integer(), {numbers[1].small_integer(), numbers[2].small_integer()}});
        }
    }
    return places;
}

Overview::Overview(const model::Dungeon& dungeon, const Catalog& catalog)
    : catalog_(&catalog), dungeon_(&dungeon), settings_(dungeon.settings) {
    std::size_t count = dungeon.definitions.size();
    for (const model::Floor& floor : dungeon.floors) {
        count += count_placed(floor);
    }
    for (const model::Thing& definition : dungeon.definitions) {
        count += definition.fields["things"].list().size();
    }
    things_.reserve(count);
    for (const Entry& entry : dungeon.state) {
        try {
            state_.emplace(entry.key, read_declaration(entry.key, entry.value));
        } catch (const Slip&) { // NOLINT(bugprone-empty-catch): the inspection reports it
        }
    }
    floors_.reserve(dungeon.floors.size());
    for (int index = 0; index < std::ssize(dungeon.definitions); ++index) {
        const model::Thing& thing = dungeon.definitions[index];
        add({.thing = &thing, .piece = catalog.find(thing.piece), .at = {0, {}}, .origin = {0, index}});
        if (things_.back().is(Trait::area)) {
            add_area(things_.back());
        }
    }
    for (const model::Floor& floor : dungeon.floors) {
        add_floor(floor);
    }
    for (const std::string& name : dungeon.starts_with) {
        if (!is_flag(name)) {
            parts_[name].brought = true;
        }
    }
    link_doors();
    find_silent_parts();
}

Overview::Overview(const model::Floor& floor, int number, const Catalog& catalog, const model::Settings& settings)
    : catalog_(&catalog), settings_(settings), first_floor_(number) {
    things_.reserve(count_placed(floor));
    add_floor(floor);
    link_doors();
}

void Overview::add_floor(const model::Floor& floor) {
    floors_.push_back({&floor, FloorPlan(floor, *catalog_), {floor.tiles.width(), floor.tiles.height()}});
    Grid<std::int32_t>& standing = floors_.back().standing;
    const int number = last_floor();
    for (int index = 0; index < std::ssize(floor.terrains); ++index) {
        const model::Thing& terrain = floor.terrains[index];
        add({&terrain, catalog_->find(terrain.piece), {number, terrain.at}, {}, {number, -1}, index + 1});
    }
    std::map<std::pair<Square, Direction>, const Placed*> edges;
    for (int index = 0; index < std::ssize(floor.things); ++index) {
        const model::Thing& thing = floor.things[index];
        Placed placed{&thing, catalog_->find(thing.piece), {number, thing.at}, thing.side, {number, index}};
        if (takes_edge(placed) && Rect{-1, -1, standing.width() + 2, standing.height() + 2}.contains(thing.at)) {
            const std::pair near{thing.at, *thing.side};
            const std::pair far{step(thing.at, *thing.side), opposite(*thing.side)};
            const auto [edge, is_new] = edges.try_emplace(std::min(near, far), things_.data() + things_.size());
            if (!is_new && is_same(*edge->second->thing, thing)) {
                continue;
            }
            placed.rival = is_new ? nullptr : edge->second;
            if (!floor.is_open(near.first) && floor.is_open(far.first)) {
                std::tie(placed.at.square, placed.side) = far;
            }
        } else if (takes_square(placed) && standing.contains(thing.at)) {
            placed.rival = thing_at(placed.at);
            if (placed.rival == nullptr) {
                standing[thing.at] = static_cast<std::int32_t>(things_.size()) + 1;
            }
        }
        add(std::move(placed));
    }
}

void Overview::add_area(const Placed& area) {
    const Place at = rules::place_of({static_cast<int>(areas_.size())});
    areas_.push_back(&area);
    int slot = 0;
    for (const Value& written : area.thing->fields["things"].list()) {
        if (written.is_text() || written["piece"].is_text()) {
            const Value table = written.is_text() ? Value(Table{{"piece", written}}) : written;
            Item item = item_from(table, *area.thing, *catalog_);
            item.thing.source = written.source;
            add({.thing = &things_of_areas_.emplace_back(std::move(item.thing)),
                 .piece = item.piece,
                 .at = at,
                 .origin = area.origin,
                 .slot = ++slot});
        }
    }
}

void Overview::add(Placed placed) {
    Placed& added = things_.emplace_back(std::move(placed));
    if (added.thing->fields.empty()) {
        return;
    }
    declare(*added.thing, added.piece, added);
    if (added.piece != nullptr) {
        added.items = items_of(*added.thing, *added.piece, *catalog_);
    }
    for (const Item& item : added.items) {
        declare(item.thing, item.piece, added);
    }
    if (const std::string& id = added.thing->fields["door"]["id"].text(); !id.empty()) { // a passage's
        labels_.try_emplace(id, &added);
    }
}

void Overview::declare(const model::Thing& thing, const Piece* piece, const Placed& holder) {
    for (const Entry& entry : thing.fields) {
        const Field* field = piece != nullptr ? piece->field(entry.key) : nullptr;
        const std::string_view name = entry.value.text();
        // A misspelt piece still declares its id. Otherwise each door that names the id would get an error too.
        const bool is_id = piece != nullptr ? field != nullptr && field->type == Field::Type::id : entry.key == "id";
        if (name.empty()) {
            continue;
        }
        if (is_id && !is_flag(name) && parts_.try_emplace(name, Part{&thing, piece, &holder}).second) {
            part_ids_.push_back(name);
        }
        if (field != nullptr && field->type == Field::Type::label) {
            labels_.try_emplace(name, &holder);
        }
        if (field != nullptr && field->grants && powers_.insert(name).second) {
            power_names_.push_back(name);
        }
    }
}

void Overview::link_doors() {
    for (const Placed& door : things_) {
        if (door.piece == nullptr || door.piece->layer != Layer::square_or_edge) {
            continue;
        }
        for (const Entry& entry : door.thing->fields) {
            const Field* field = door.piece->field(entry.key);
            if (field == nullptr || (field->type != Field::Type::part && field->type != Field::Type::parts)) {
                continue;
            }
            for (const Value& id : as_list(entry.value)) {
                const auto named = parts_.find(id.text());
                if (named != parts_.end() && (named->second.doors.empty() || named->second.doors.back() != &door)) {
                    named->second.doors.push_back(&door);
                }
            }
        }
    }
}

void Overview::find_silent_parts() {
    bool has_any = false;
    WordFilter silent;
    for (auto& [id, part] : parts_) {
        if (part.piece != nullptr && !part.brought && !part.piece->field("id")->required) {
            part.is_silent = part.is(Trait::spent) || id.starts_with(part.piece->name);
        }
        if (part.is_silent) {
            has_any = true;
            silent.add(id);
        }
    }
    if (!has_any) {
        return;
    }
    for (const Placed& placed : things_) {
        for (const Entry& entry : placed.thing->fields) {
            using enum Field::Type;
            const Field* field = placed.piece != nullptr ? placed.piece->field(entry.key) : nullptr;
            constexpr std::array naming{part, parts, names, condition, range, widths};
            if (field != nullptr &&
                (std::ranges::find(naming, field->type) != naming.end() ||
                 (field->type == data && placed.piece->traits.has_any({Trait::passage, Trait::imported})))) {
                hear(entry.value, silent);
            }
        }
    }
    for (const Level& level : floors_) {
        std::ranges::for_each(level.drawn->rooms,
                              [&](const model::RoomContent& room) { hear(room.seals_until, silent); });
    }
}

/// No part that a value might name is silent.
void Overview::hear(const Value& value, WordFilter silent) {
    const auto name = [&](std::string_view id) {
        if (const auto found = silent.may_have(id) ? parts_.find(id) : parts_.end(); found != parts_.end()) {
            found->second.is_silent = false;
        }
    };
    if (value.is_text()) {
        name(value.text());
        if (!is_one_word(value.text())) {
            std::ranges::for_each(names_in(value.text()), name);
        }
    } else if (value.is_list()) {
        std::ranges::for_each(value.list(), [&](const Value& each) { hear(each, silent); });
    } else if (value.is_table()) {
        for (const Entry& entry : value.table()) {
            name(entry.key);
            hear(entry.value, silent);
        }
    }
}

bool Overview::uses(std::string_view piece) const {
    const Piece* wanted = catalog_->find(piece);
    return wanted != nullptr && std::ranges::find(things_, wanted, &Placed::piece) != things_.end();
}

const Placed* Overview::thing_at(Place place) const {
    const int number = has_floor(place.floor) ? floors_[place.floor - first_floor_].standing.get(place.square) : 0;
    return number > 0 ? &things_[number - 1] : nullptr;
}

const model::Thing* Overview::terrain_at(Place place) const {
    const Placed* placed = thing_at(place);
    if (placed != nullptr && placed->piece != nullptr && placed->piece->layer == Layer::terrain) {
        return placed->thing;
    }
    return has_floor(place.floor) ? floor(place.floor).terrain_at(place.square) : nullptr;
}

const Part* Overview::part(std::string_view id) const {
    const auto found = parts_.find(id);
    return found != parts_.end() ? &found->second : nullptr;
}

std::string Overview::label_of(std::string_view part_id) const {
    if (is_flag(part_id)) {
        return std::string("the story flag ").append(part_id.substr(part_id.find(':') + 1));
    }
    const Part* found = part(part_id);
    const bool is_placed = found != nullptr && found->thing != nullptr;
    if (is_placed && !found->thing->fields["name"].text().empty()) {
        return "the " + found->thing->fields["name"].text();
    }
    if (is_placed && found->is_silent) {
        return "the " + in_words(found->thing->piece);
    }
    const std::string noun = is_placed ? found->thing->piece : "part";
    const bool is_tool = is_placed && catalog().traits_of(*found->thing).has_all(tool_traits);
    return "the " + (is_tool && part_id.size() > 1 ? in_words(part_id) : with_noun(noun, part_id));
}

const Placed* Overview::labelled(std::string_view id) const {
    const auto found = labels_.find(id);
    return found != labels_.end() ? found->second : nullptr;
}

std::vector<std::string_view> Overview::ids() const {
    std::vector<std::string_view> all = part_ids_;
    for (const auto& [id, placed] : labels_) {
        all.push_back(id);
    }
    return all;
}

std::string_view Overview::spoken_id(const model::Thing& thing) const {
    const std::string& id = thing.fields["id"].text();
    const Part* found = part(id);
    return found != nullptr && !found->is_silent ? id : std::string_view();
}

const rules::Variable* Overview::state(std::string_view name) const {
    const auto found = state_.find(name);
    return found != state_.end() ? &found->second : nullptr;
}

std::vector<std::string_view> Overview::names() const {
    std::vector<std::string_view> all;
    all.reserve(state_.size() + power_names_.size());
    for (const auto& [name, variable] : state_) {
        all.push_back(name);
    }
    for (const auto& [name, placed] : labels_) {
        if (placed->piece != nullptr && placed->piece->holds != nullptr) {
            all.push_back(name);
        }
    }
    all.insert(all.end(), power_names_.begin(), power_names_.end());
    all.insert(all.end(), part_ids_.begin(), part_ids_.end());
    return all;
}

std::string Overview::where(const Placed& placed) const {
    return placed.slot > 0 ? "in the area " + areas_[rules::area_at(placed.at).index]->thing->fields["id"].text()
                           : "at " + describe(placed.at);
}

bool Overview::grants(std::string_view power) const {
    return is_flag(power) || powers_.contains(power) || parts_.contains(power);
}

const Value& Pass::value(const model::Thing& thing, std::string_view field) const {
    const Value& written = thing.fields[field];
    if (!written.is_null()) {
        return written;
    }
    const bool is_current = placed_ != nullptr && placed_->thing == &thing;
    const Piece* piece = is_current ? placed_->piece : overview_->catalog().find(thing.piece);
    const Field* declared = piece != nullptr ? piece->field(field) : nullptr;
    return declared != nullptr ? declared->fallback : written;
}

} // namespace lintel::compile
