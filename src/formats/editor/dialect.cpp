#include "formats/editor/dialect.hpp"

#include "base/words.hpp"
#include "formats/exchange.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace lintel::formats::editor {
namespace {

/// The value that a selector spells so.
Value value_spelled(const std::string& text) {
    if (text == "true" || text == "false") {
        return text == "true";
    }
    const Selector number = Selector::parse(text);
    return number.ranges.size() == 1 && std::to_string(number.ranges[0].first) == text ? Value(number.ranges[0].first)
                                                                                       : Value(text);
}

/// Whether something can be made that the line picks: a pattern does not say what to write.
bool can_be_written(const Selector& selector) {
    return !is_pattern(selector.name) && std::ranges::none_of(selector.conditions, [](const Selector::Condition& each) {
        return is_pattern(each.value) || each.field == "layer" || each.field == "object";
    });
}

/// Paints the ground with the user's tiles, in the user's layers.
class GroundTranslator {
public:
    GroundTranslator(Project& project, const Mapping& mapping, const compile::Catalog& catalog)
        : project_(project), mapping_(mapping), catalog_(catalog) {}

    void run() {
        Rect extent;
        for (const Level& level : project_.levels) {
            extent = hull(extent, level.extents.front());
        }
        // Floor first, so that its layer is the lowest.
        const auto count = static_cast<std::uint32_t>(project_.brushes.size());
        choices_.resize(count + 1);
        for (std::uint32_t nth = 1; nth <= count; ++nth) {
            const std::uint32_t brush = nth <= corridor ? nth % corridor + 1 : nth;
            choices_[brush] = choose(brush);
        }
        for (Level& level : project_.levels) {
            // Where nothing means floor, a floor that is smaller than the map needs rock round it.
            repaint(level, mapping_.empty == model::Shape::floor ? extent : level.extents.front());
        }
    }

private:
    static constexpr std::uint32_t rock = 1;
    static constexpr std::uint32_t floor = 2;
    static constexpr std::uint32_t corridor = 3;

    struct Choice {
        std::uint32_t brush = 0; ///< 0 leaves the square empty
        std::size_t layer = 0;
        bool is_users = false;
    };

    Choice choose(std::uint32_t brush) {
        const std::string name = project_.brushes[brush - 1].names.front();
        const Sense sense = sense_of_name(name, catalog_).value();
        const auto line_in = [&](const Legend& legend) {
            const auto found = std::ranges::find_if(legend.lines(), [&](const Legend::Line& line) {
                return line.sense.is_like(sense) && line.sense.fields.empty() && can_be_written(line.selector);
            });
            return found != legend.lines().end() ? found->key : "";
        };
        const auto given = mapping_.exporting.paints.find(styleless(name));
        Mapping::Paint paint = given != mapping_.exporting.paints.end() ? given->second : Mapping::Paint{};
        paint.tile = paint.tile.empty() ? line_in(mapping_.tiles) : paint.tile;
        paint.layer = paint.layer.empty() ? line_in(mapping_.layers) : paint.layer;
        const bool is_users = !paint.tile.empty() || !paint.layer.empty();
        if (!is_users && brush == corridor && choices_[floor].is_users) {
            return choices_[floor];
        }
        if (!is_users && brush == floor && mapping_.empty == model::Shape::floor) {
            return {.is_users = true};
        }
        const Selector tile = Selector::parse(paint.tile);
        if (paint.layer.empty()) {
            paint.layer = project_.editor == "LDtk" && !tile.ranges.empty() && !tile.name.empty() ? tile.name
                          : sense.kind == Sense::Kind::shape                                      ? "ground"
                          : sense.is_terrain()                                                    ? "terrain"
                                                                                                  : "heights";
        }
        const auto layer = static_cast<std::size_t>(std::ranges::find(layers_, paint.layer) - layers_.begin());
        layers_.insert(layers_.end(), layer == layers_.size() ? 1 : 0, paint.layer);
        return {paint.tile.empty() ? brush : add_tile(brush, tile, given != mapping_.exporting.paints.end()), layer,
                is_users};
    }

    /// A tile that `[export]` names is taken at its word: its collisions are in a tileset that is not at hand.
    std::uint32_t add_tile(std::uint32_t brush, const Selector& tile, bool is_trusted) {
        Brush& own = project_.brushes[brush - 1];
        if (tile.ranges.empty()) {
            own.names.insert(own.names.begin(), tile.name.empty() ? 0 : 1, tile.name);
            for (const Selector::Condition& condition : tile.conditions) {
                own.fields.append(condition.field, value_spelled(condition.value));
            }
            return brush;
        }
        const int number = Value(tile.ranges.front().first).small_integer();
        Brush users{.names = {fmt::format("{}:{}", tile.name, number), std::to_string(number)},
                    .naming = is_trusted ? Naming::type : Naming::number,
                    .number = std::pair(tile.name.empty() ? "tiles" : tile.name, number)};
        users.names.insert(users.names.begin(), is_trusted ? 1 : 0, own.names.front());
        users.names.push_back(own.names.front()); // last, for its colour
        project_.brushes.push_back(std::move(users));
        return static_cast<std::uint32_t>(project_.brushes.size());
    }

    void repaint(Level& level, Rect extent) const {
        std::vector<Layer> layers;
        layers.reserve(layers_.size() + level.layers.size());
        const auto squares = static_cast<std::size_t>(extent.width) * extent.height;
        for (const std::string& name : layers_) {
            layers.push_back({name, {{extent, std::vector<std::uint32_t>(squares)}}});
        }
        for (const Choice& choice : choices_) {
            std::vector<std::uint32_t>& palette = layers[choice.layer].palette;
            if (choice.brush != 0 && std::ranges::count(palette, choice.brush) == 0) {
                palette.push_back(choice.brush);
            }
        }
        const auto paint = [&](Square square, std::uint32_t brush) {
            if (const Choice choice = choices_[brush]; choice.brush != 0) {
                layers[choice.layer].patches.front().cells[square.y * extent.width + square.x] = choice.brush;
            }
        };
        for (const Square square : squares_of(extent)) {
            paint(square, level.extents.front().contains(square) ? 0 : rock);
        }
        for (Layer& layer : level.layers) {
            if (layer.patches.empty()) {
                layers.push_back(std::move(layer));
                continue;
            }
            std::size_t index = 0;
            for (const Square square : squares_of(layer.patches.front().area)) {
                paint(square, layer.patches.front().cells[index++]);
            }
        }
        level.layers = std::move(layers);
        level.extents = {extent};
    }

    Project& project_;
    const Mapping& mapping_;
    const compile::Catalog& catalog_;
    std::vector<std::string> layers_;
    std::vector<Choice> choices_; ///< for each of Lintel's brushes, and for none
};

/// Gives things the user's names, and wires them as the user's game does.
class ThingTranslator {
public:
    ThingTranslator(Project& project, const Mapping& mapping) : project_(project), mapping_(mapping) {}

    /// Returns the pieces for which the mapping has no name.
    std::set<std::string> run() {
        for (std::size_t index = 0; index < project_.levels.size(); ++index) {
            Layer& things = project_.levels[index].layers.back();
            std::erase_if(things.entities, [&](const Entity& entity) { return is_set_in_code(entity, index + 1); });
            things.name = mapping_.exporting.things.empty() ? things.name : mapping_.exporting.things;
            for (Entity& entity : things.entities) {
                things_[entity.handle] = {&entity, entity.fields["id"]};
            }
        }
        for (auto& [handle, thing] : things_) {
            thing.line = line_for(*thing.entity);
        }
        for (auto& [handle, thing] : things_) {
            wire_from_openers(*thing.entity);
        }
        std::set<std::string> unnamed;
        for (auto& [handle, thing] : things_) {
            if (thing.line == nullptr) {
                unnamed.insert(thing.entity->names.front());
            }
            rename(*thing.entity, thing.line);
        }
        return unnamed;
    }

private:
    struct Translated {
        Entity* entity = nullptr;
        Value id;
        const Legend::Line* line = nullptr;
    };

    bool is_set_in_code(const Entity& entity, std::size_t floor) const {
        return std::ranges::any_of(mapping_.things, [&](const Mapping::Placed& placed) {
            return placed.floor == static_cast<int>(floor) && placed.thing.piece == entity.names.front() &&
                   placed.thing.at == Square{entity.area.x, entity.area.y} && !placed.thing.fields.contains("id");
        });
    }

    /// With ids in place of references.
    Value by_id(const Value& value) const {
        if (is_reference(value)) {
            const auto found = things_.find(handle_in(value));
            return found != things_.end() && found->second.id.is_text() ? found->second.id : value;
        }
        List items;
        std::ranges::transform(value.list(), std::back_inserter(items), [&](const Value& item) { return by_id(item); });
        return value.is_list() ? Value(std::move(items)) : value;
    }

    /// Of the lines whose fields the thing has, the one with the most.
    const Legend::Line* line_for(const Entity& entity) const {
        const Legend::Line* best = nullptr;
        for (const Legend::Line& line : mapping_.entities.lines()) {
            const bool fits =
                line.sense.piece != nullptr && line.sense.piece->name == entity.names.front() &&
                !line.selector.name.empty() && line.selector.ranges.empty() && can_be_written(line.selector) &&
                std::ranges::all_of(line.sense.fields, [&](const Entry& field) {
                    const compile::Field* declared = line.sense.piece->field(field.key);
                    const Value& own = entity.fields[field.key];
                    return field.value == (own.is_null() && declared != nullptr ? declared->fallback : by_id(own));
                });
            best = fits && (best == nullptr || line.sense.fields.size() > best->sense.fields.size()) ? &line : best;
        }
        return best;
    }

    /// If the mapping gives "door" a lock, a door with no line of its own is a "Door", which Lintel reads too.
    std::string kind_of(const Entity& entity, const Legend::Line* line) const {
        const std::string& own = entity.names.front();
        return line != nullptr ? line->selector.name : mapping_.entities.find(own) != nullptr ? capitalized(own) : own;
    }

    /// The user's name for a field of a kind, or nothing. A line for that kind alone comes first.
    std::string users_field(const std::string& kind, std::string_view field) const {
        std::string name;
        for (const auto& [key, target] : mapping_.fields) {
            if (target.text() != field || is_pattern(key)) {
                continue;
            }
            if (key.starts_with(kind + ".")) {
                return key.substr(kind.size() + 1);
            }
            name = name.empty() && key.find('.') == std::string::npos ? key : name;
        }
        return name;
    }

    /// Where the user's buttons list their targets, a door says nothing of its lever.
    void wire_from_openers(Entity& door) {
        const Value& opener = door.fields["opened_by"];
        const auto lever = is_reference(opener) ? things_.find(handle_in(opener)) : things_.end();
        const Legend::Line* line = things_.at(door.handle).line;
        if (lever == things_.end() || (line != nullptr && line->sense.fields.contains("opened_by")) ||
            users_field(kind_of(*lever->second.entity, lever->second.line), "opens").empty()) {
            return;
        }
        Table& fields = lever->second.entity->fields;
        List targets = fields["opens"].list();
        targets.push_back(reference_to(door.handle));
        fields.set("opens", std::move(targets));
        door.fields.erase("opened_by");
    }

    void rename(Entity& entity, const Legend::Line* line) const {
        const std::string kind = kind_of(entity, line);
        Table fields;
        for (const Selector::Condition& condition : line != nullptr ? line->selector.conditions : no_conditions_) {
            if (condition.field == "name" && project_.editor == "Tiled") {
                entity.label = condition.value;
            } else {
                fields.append(condition.field, value_spelled(condition.value));
            }
        }
        for (const auto& [key, value, source] : entity.fields) {
            const std::string name = key == "props" ? "" : users_field(kind, key);
            if (line == nullptr || !line->sense.fields.contains(key)) {
                // A field of the user's that names a part holds its id, as `lockedWith = "KeyA"` does.
                const bool keeps_reference = name.empty() || key == "opens" || key == "leads_to";
                fields.set(name.empty() ? key : name, keeps_reference ? value : by_id(value));
            }
        }
        add_users_props(kind, fields);
        entity.names = {kind};
        entity.tile = line != nullptr ? 0 : entity.tile; // the user's game does not know our sprites
        entity.fields = std::move(fields);
    }

    /// A field that the mapping put in `props` comes out again.
    void add_users_props(const std::string& kind, Table& fields) const {
        Table props;
        for (const Entry& prop : Table(fields["props"].table())) {
            const auto own = mapping_.fields.find(kind + "." + prop.key);
            const auto line = own != mapping_.fields.end() ? own : mapping_.fields.find(prop.key);
            const bool is_plain = prop.value.is_text() || prop.value.is_integer() || prop.value.is_boolean();
            const bool is_field = line != mapping_.fields.end() && line->second.text() == "props" && is_plain;
            (is_field ? fields : props).set(prop.key, prop.value);
        }
        fields.erase("props");
        if (!props.empty()) {
            fields.append("props", std::move(props));
        }
    }

    Project& project_;
    const Mapping& mapping_;
    const std::vector<Selector::Condition> no_conditions_;
    std::map<std::string, Translated> things_;
};

/// The first square on which the two differ in what the party can do.
std::optional<Square> first_difference(const model::Floor& one, const model::Floor& other,
                                       const compile::Catalog& catalog) {
    const auto terrain_at = [](const model::Floor& floor, Square square) {
        const model::Thing* terrain = floor.terrain_at(square);
        return terrain != nullptr ? terrain->piece : "";
    };
    for (const Square square : squares_of(hull(one.tiles.bounds(), other.tiles.bounds()))) {
        if (one.is_open(square) != other.is_open(square) || terrain_at(one, square) != terrain_at(other, square)) {
            return square;
        }
    }
    const auto has_all = [&](const model::Thing& some, const model::Thing& all) {
        return std::ranges::all_of(some.fields, [&](const Entry& field) {
            const compile::Field* declared = catalog.find(some.piece)->field(field.key);
            return all.fields[field.key] == field.value ||
                   (!all.fields.contains(field.key) && declared != nullptr && declared->fallback == field.value);
        });
    };
    std::multimap<Square, const model::Thing*> unmatched;
    for (const model::Thing& thing : other.things) {
        unmatched.emplace(thing.at, &thing);
    }
    for (const model::Thing& thing : one.things) {
        const auto [first, last] = unmatched.equal_range(thing.at);
        const auto same = std::find_if(first, last, [&](const auto& each) {
            return each.second->piece == thing.piece && each.second->side == thing.side &&
                   has_all(thing, *each.second) && has_all(*each.second, thing);
        });
        if (same == last) {
            return thing.at;
        }
        unmatched.erase(same);
    }
    return unmatched.empty() ? std::nullopt : std::optional(unmatched.begin()->first);
}

/// A mapping need not be one to one: it may lock every door that is called "door".
void warn_if_misread(const model::Dungeon& dungeon, Project project, const Mapping& mapping,
                     const compile::Catalog& catalog, Diagnostics& losses) {
    for (Level& level : project.levels) {
        for (Layer& layer : level.layers) {
            for (Entity& entity : layer.entities) {
                const Rect area = entity.area;
                entity.box = Box{0, 0, 1.0 * area.width, 1.0 * area.height}.moved(area.x, area.y);
            }
        }
        std::erase_if(level.layers, [&](const Layer& layer) { return mapping.ignores_layer(layer.name); });
    }
    Mapping as_drawn = mapping;
    as_drawn.fills_outside = false;
    Diagnostics faults;
    try {
        Origins origins;
        const model::Dungeon again = dungeon_of(project, as_drawn, catalog, faults, origins);
        for (int number = 1; number <= dungeon.floor_count(); ++number) {
            if (const std::optional<Square> at =
                    first_difference(dungeon.floor(number), again.floor(number), catalog)) {
                warn_lost(losses, "The mapping reads what is written here as something else.", Place{number, *at});
                losses.back().advice = "Give the mapping a line for just this, or export with --mapping none.";
                return;
            }
        }
    } catch (const Refusal& refusal) {
        faults = refusal.diagnostics();
    }
    if (const auto error = std::ranges::find(faults, Severity::error, &Diagnostic::severity); error != faults.end()) {
        warn_lost(losses, "The mapping cannot read this export back. " + error->message);
    }
}

} // namespace

void name_things(Project& project, const Mapping& mapping) {
    ThingTranslator(project, mapping).run();
}

Project in_dialect(Project project, const model::Dungeon& dungeon, const Mapping& mapping,
                   const compile::Catalog& catalog, Diagnostics& losses) {
    if (!mapping.has_names()) {
        return project;
    }
    project.tile_size = mapping.exporting.tile_size.value_or(0);
    GroundTranslator(project, mapping, catalog).run();
    if (const std::set<std::string> unnamed = ThingTranslator(project, mapping).run(); !unnamed.empty()) {
        note_assumed(losses, fmt::format("Where no line under [entities] fits, Lintel's own names are written: {}.",
                                         listed(std::vector(unnamed.begin(), unnamed.end()), "and")));
    }
    warn_if_misread(dungeon, project, mapping, catalog, losses);
    return project;
}

} // namespace lintel::formats::editor
