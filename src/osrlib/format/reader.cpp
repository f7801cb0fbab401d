#include "osrlib/format/reader.hpp"
#include "base/words.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "osrlib/format/level_reader.hpp"

#include "osrlib/osrlib.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace lintel::osrlib {
namespace {

using document::Fields;

/// Without the nulls that TOML cannot hold, blank lines of narrative, and coins of which there are none.
Value without_blanks(const Value& value, std::string_view key = {}) {
    Value result = value.is_table() ? Value(Table{}) : value.is_list() ? Value(List{}) : value;
    for (const Value& item : value.list()) {
        if (!item.is_null()) {
            result.edit_list().push_back(without_blanks(item));
        }
    }
    for (const Entry& entry : value.table()) {
        const bool is_blank = entry.value.is_null() || (key == "narrative" && entry.value == Value("")) ||
                              (key == "coins" && entry.value == Value(0));
        if (!is_blank) {
            result.edit_table().append(entry.key, without_blanks(entry.value, entry.key), entry.key_source);
        }
    }
    result.source = value.source;
    return result;
}

const Value& payload_of(const Value& document) {
    if (!document.table().contains("payload")) {
        return document; // NOLINT(bugprone-return-const-ref-from-parameter): so is a payload a part of it
    }
    const Value& kind = document["kind"];
    if (kind.text() != "adventure") {
        throw Refusal("format.unknown",
                      fmt::format("This is an osrlib document of the kind {}, but only an adventure can be read.",
                                  document::quoted(kind.text())),
                      kind.source);
    }
    const Value& schema = document["schema_version"];
    if (!schema.is_integer()) {
        throw Refusal("field.invalid", "An osrlib document's schema_version is a whole number.", document.source);
    }
    if (schema.integer() > newest_schema) {
        throw Refusal("format.newer",
                      fmt::format("This osrlib adventure has schema {}, but the newest that Lintel reads is {}.",
                                  schema.integer(), newest_schema),
                      schema.source);
    }
    return document["payload"];
}

class AdventureReader {
public:
    explicit AdventureReader(const Value& adventure) : adventure_(adventure) {}

    model::Dungeon read() {
        Fields fields(adventure_, "an adventure", faults_);
        for (const std::string_view key : {"name", "town", "dungeons"}) {
            fields.require(key);
        }
        dungeon_.name = fields.text("name").value_or("");
        dungeon_.description = fields.text("description").value_or("");
        const Value& town = fields.table("town");
        define(thing_from("osrlib_town", town, {"name", "description", "services", "travel_turns"}));
        for (const std::string_view key : {"hooks", "items", "monsters"}) {
            if (!fields.list(key).empty()) {
                dungeon_.definitions.front().fields.set(key, fields.any(key));
            }
        }

        find_arrivals(adventure_);
        for (const Value& dungeon : fields.list("dungeons")) {
            read_dungeon(dungeon);
        }
        if (dungeon_.floors.empty() && faults_.empty()) {
            fields.invalid("dungeons", "An adventure needs a dungeon with at least one level.");
        }
        for (const Value& trigger : fields.list("triggers")) {
            define(thing_from("osrlib_trigger", trigger,
                              {"id", "when", "conditions", "repeatable", "consequences", "narrative"}));
        }
        for (const Value& quest : fields.list("quests")) {
            define(thing_from("osrlib_quest", quest,
                              {"id", "name", "activation", "objectives", "rewards", "completion", "concludes_adventure",
                               "narrative"}));
        }
        if (has_errors(faults_)) {
            throw Refusal(std::move(faults_));
        }
        add_town(town);
        model::require_within_limits(dungeon_);
        return std::move(dungeon_);
    }

private:
    using LevelName = std::pair<std::string, int>;

    void define(model::Thing thing) { dungeon_.definitions.push_back(std::move(thing)); }

    /// The cells that transitions and `place_party` lead to, wherever those are written.
    void find_arrivals(const Value& value) {
        const auto note = [&](const Value& dungeon, const Value& number, const Value& position) {
            if (dungeon.is_text() && position.list().size() == 2) {
                arrivals_[{dungeon.text(), number.small_integer()}].push_back(
                    {position.list()[0].small_integer(), position.list()[1].small_integer()});
            }
        };
        note(value["to_dungeon_id"], value["to_level_number"], value["to_position"]);
        note(value["dungeon_id"], value["level_number"], value["position"]);
        for (const Value& item : value.list()) {
            find_arrivals(item);
        }
        for (const Entry& entry : value.table()) {
            find_arrivals(entry.value);
        }
    }

    void read_dungeon(const Value& dungeon) {
        Fields fields(dungeon, "a dungeon", faults_);
        fields.require("id");
        fields.require("levels");
        const std::string id = fields.text("id").value_or("");
        const std::string name = fields.text("name").value_or("");
        if (dungeon_ids_.empty() && !id.empty()) {
            dungeon_.id = id;
        }
        if (!dungeon_ids_.insert(id).second) {
            fields.invalid("id", fmt::format("Two dungeons have the id {}.", document::quoted(id)));
        }
        for (const Value& level : fields.list("levels")) {
            read_level_of(id, name, level);
        }
    }

    void read_level_of(const std::string& dungeon_id, const std::string& dungeon_name, const Value& level) {
        Fields fields(level, "a level", faults_);
        for (const std::string_view key : {"number", "width", "height"}) {
            fields.require(key);
        }
        const auto number = fields.integer("number", 1);
        const auto width = fields.integer("width", 1);
        const auto height = fields.integer("height", 1);
        if (!number || !width || !height) {
            return;
        }
        model::require_floor_within_limits(*width, *height, level.source);
        dungeon_.floors.push_back(read_level(level, arrivals_[{dungeon_id, *number}], faults_));
        dungeon_.floors.back().name =
            fmt::format("{}, level {}", dungeon_name.empty() ? dungeon_id : dungeon_name, *number);
        model::require_within_limits(dungeon_);

        model::Thing thing = thing_from("osrlib_level", level, {"number", "wandering", "guidance"});
        thing.fields.set("dungeon_id", dungeon_id);
        if (!dungeon_name.empty()) {
            thing.fields.set("dungeon_name", dungeon_name);
        }
        define(std::move(thing));
    }

    void add_town(const Value& town) {
        model::Floor floor{.name = town["name"].text().empty() ? "Town" : town["name"].text()};
        floor.tiles = Grid<model::Tile>(1, 1, {.shape = model::Shape::floor});
        floor.things.push_back({.piece = "start", .source = town.source});
        dungeon_.floors.push_back(std::move(floor));
    }

    const Value& adventure_;
    model::Dungeon dungeon_;
    Diagnostics faults_;
    std::set<std::string> dungeon_ids_;
    std::map<LevelName, std::vector<Square>> arrivals_;
};

/// What a sheet keeps, and an export gives back, but Lintel does not play.
void note_what_is_not_played(const model::Dungeon& dungeon, Diagnostics& notes) {
    std::map<std::string_view, int> counts;
    for (const model::Thing& thing : dungeon.definitions) {
        counts["monster template"] += static_cast<int>(thing.fields["monsters"].list().size());
        if (thing.piece == "osrlib_level" && thing.fields["wandering"]["chance_in_six"].integer(1) > 0) {
            ++counts["wandering monster table"];
        }
    }
    for (const model::Floor& floor : dungeon.floors) {
        for (const model::Thing& thing : floor.things) {
            counts["encounter"] += thing.fields.contains("encounter") ? 1 : 0;
            counts["trap"] += thing.fields.contains("trap") ? 1 : 0;
            counts["treasure roll"] += thing.fields.contains("treasure") ? 1 : 0;
        }
    }
    std::vector<std::string> parts;
    for (const auto& [noun, count] : counts) {
        if (count > 0) {
            parts.push_back(counted(count, noun));
        }
    }
    if (!parts.empty()) {
        notes.push_back({.code = "import.left_out",
                         .severity = Severity::note,
                         .message = fmt::format("B/X combat, spells, traps and treasure tables are not played, which "
                                                "leaves out {}.",
                                                listed(parts, "and"))});
    }
}

} // namespace

bool recognises(const Value& document) {
    const Table& top = document.table();
    return (top.contains("payload") && top.contains("kind")) || top.contains("dungeons") || top.contains("town");
}

model::Dungeon read(const Value& document, Diagnostics& notes) {
    const Value adventure = without_blanks(payload_of(document));
    model::Dungeon dungeon = AdventureReader(adventure).read();
    note_what_is_not_played(dungeon, notes);
    return dungeon;
}

formats::JsonFormat format() {
    return {"osrlib", "\"dungeons\"", "an osrlib adventure", recognises, read};
}

} // namespace lintel::osrlib
