#include "formats/donjon.hpp"

#include "base/words.hpp"
#include "document/text.hpp"
#include "formats/exchange.hpp"
#include "sheet/budget.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <functional>
#include <map>
#include <set>
#include <utility>

namespace lintel::formats::donjon {
namespace {

constexpr std::string_view a_donjon_dungeon = "a dungeon from donjon";
constexpr int ten_feet_mm = 3048;

/// One floor, with the squares that could be its start and its goal.
struct Cellar {
    model::Floor floor;
    std::vector<Square> stairs_up;
    std::vector<Square> stairs_down;
    std::vector<Square> exits;
    sheet::Budget budget;

    void add(model::Thing thing) {
        budget.add_thing(thing);
        floor.things.push_back(std::move(thing));
    }
};

/// `barrier` is "locked", "portcullis", or empty for a door that simply opens.
model::Thing door_at(Square square, bool is_secret, std::string_view barrier) {
    model::Thing door{.piece = "door", .at = square};
    if (is_secret) {
        door.fields.set("secret", true);
    }
    if (!barrier.empty()) {
        door.fields.set("forced", true);
        door.props.set(barrier, true);
    }
    return door;
}

/// donjon has neither a start nor a goal, nor any keys.
model::Dungeon dungeon_in(Cellar cellar, Diagnostics& diagnostics) {
    std::set<Square> doorways;
    int locks = 0;
    for (const model::Thing& door : cellar.floor.things) {
        doorways.insert(door.at);
        locks += door.fields["forced"].boolean() ? 1 : 0;
    }
    if (locks > 0) {
        note_assumed(diagnostics,
                     fmt::format("donjon has no keys, so the party is taken to pick, force or lift what bars {}.",
                                 counted(locks, "door")));
    }
    const auto is_free = [&](Square square) { return cellar.floor.is_open(square) && !doorways.contains(square); };
    std::erase_if(cellar.exits, std::not_fn(is_free));
    std::string_view start_is = !cellar.stairs_up.empty() ? "the first stairs up" : "the first way in from the edge";
    std::vector<Square> starts = !cellar.stairs_up.empty() ? cellar.stairs_up : cellar.exits;
    for (const Square square : cellar.floor.tiles.squares()) {
        if (starts.empty() && is_free(square)) {
            starts.push_back(square);
            start_is = "the first open square";
        }
    }
    if (starts.empty()) {
        refuse_broken(a_donjon_dungeon, "it has no open square");
    }
    cellar.add({.piece = "start", .at = starts.front()});
    note_assumed(diagnostics, fmt::format("The start is taken to be {}.", start_is), Place{1, starts.front()});

    const bool has_stairs = !cellar.stairs_down.empty();
    const std::vector<Square> goals =
        has_stairs ? cellar.stairs_down : std::vector{farthest_from(cellar.floor, starts.front())};
    for (const Square goal : goals) {
        cellar.add({.piece = "goal", .at = goal});
    }
    note_assumed(diagnostics,
                 has_stairs ? "The goal is taken to be any stairs down."
                            : "There are no stairs down, so the goal is taken to be the farthest square.",
                 Place{1, goals.front()});
    model::Dungeon dungeon{.settings = {.square_mm = ten_feet_mm}};
    dungeon.floors.push_back(std::move(cellar.floor));
    return dungeon;
}

/// Some numbers come as text.
int number_of(const Value& value) {
    int number = value.small_integer();
    std::from_chars(value.text().data(), value.text().data() + value.text().size(), number);
    return std::clamp(number, -1'000'000, 1'000'000);
}

/// The generator wraps its lines, and parts its lists with "--".
void gather_paragraphs(const Value& value, std::vector<std::string>& paragraphs) {
    if (!document::trimmed(value.text()).empty() && value.text() != "--") {
        std::string& paragraph = paragraphs.emplace_back();
        for (const std::string_view line : document::split(document::trimmed(value.text()), '\n')) {
            paragraph.append(paragraph.empty() ? "" : " ").append(document::trimmed(line));
        }
    }
    std::ranges::for_each(value.list(), [&](const Value& item) { gather_paragraphs(item, paragraphs); });
    std::ranges::for_each(value.table(), [&](const Entry& entry) { gather_paragraphs(entry.value, paragraphs); });
}

/// All the text in a value.
std::string prose_of(const Value& value, std::string_view separator = "\n\n") {
    std::vector<std::string> paragraphs;
    gather_paragraphs(value, paragraphs);
    return fmt::format("{}", fmt::join(paragraphs, separator));
}

/// "Trap: A needle in the latch.", or nothing if the value holds no text.
std::string sentence_of(std::string_view lead, const Value& value) {
    const std::string text = prose_of(value, " ");
    return text.empty() ? text
                        : fmt::format("{}{}{}{}", lead, lead.empty() ? "" : ": ", text, text.ends_with('.') ? "" : ".");
}

/// "Unlocked" holds the word too.
bool says_locked(std::string_view description) {
    const std::string words = " " + lower_case(description);
    return words.find(" locked") != std::string::npos;
}

std::string contents_of(const Value& room) {
    const Value& contents = room["contents"];
    if (contents["detail"].is_null()) {
        return prose_of(contents["summary"].is_null() ? contents : contents["summary"]);
    }
    const std::string summary = prose_of(contents["summary"]);
    const std::string detail = prose_of(contents["detail"]);
    return detail.find(summary) != std::string::npos ? detail : prose_of(List{summary, contents["detail"]});
}

class MaskReader {
public:
    MaskReader(const Value& root, Diagnostics& diagnostics)
        : root_(root), diagnostics_(diagnostics), bleed_(number_of(root["settings"]["bleed"])) {}

    model::Dungeon run() {
        list_doors();
        add_rooms(read_cells());
        for (const Value& exit : root_["egress"].list()) {
            cellar_.exits.push_back(square_of(exit));
        }
        note_skipped(diagnostics_,
                     "Monsters, traps and treasure are kept as text for the referee, and are not played.");
        model::Dungeon dungeon = dungeon_in(std::move(cellar_), diagnostics_);
        dungeon.name = root_["settings"]["name"].text();
        dungeon.description = description();
        for (const std::string_view key : {"details", "wandering_monsters"}) {
            if (root_[key].is_table()) {
                Diagnostics empty_details; // a null there means only that there is nothing to say
                dungeon.props.set(key, storable(root_[key], empty_details));
            }
        }
        if (List features = corridor_features(); !features.empty()) {
            dungeon.props.set("corridor_features", std::move(features));
        }
        return dungeon;
    }

private:
    /// `cells` has a border that the listed rows and columns do not count.
    Square square_of(const Value& listed) const {
        return {number_of(listed["col"]) + bleed_, number_of(listed["row"]) + bleed_};
    }

    std::uint32_t mask(std::string_view name, std::uint32_t usual) const {
        return static_cast<std::uint32_t>(root_["cell_bit"][name].integer(usual));
    }

    /// A door between two rooms is listed by both, and either may say more than the other.
    void list_doors() {
        for (const Value& room : root_["rooms"].list()) {
            for (const Entry& side : room["doors"].table()) {
                for (const Value& door : side.value.list()) {
                    Table& listed = listed_doors_[square_of(door)];
                    for (const std::string_view key : {"desc", "trap", "secret"}) {
                        const std::string before = listed[key].text();
                        if (const std::string text = prose_of(door[key], " "); before.find(text) == std::string::npos) {
                            listed.set(key, before.empty() ? text : fmt::format("{}; {}", before, text));
                        }
                    }
                }
            }
        }
    }

    Grid<int> read_cells() {
        const List& rows = root_["cells"].list();
        std::int64_t width = 0;
        for (const Value& row : rows) {
            if (!row.is_list() || !std::ranges::all_of(row.list(), &Value::is_integer)) {
                refuse_broken(a_donjon_dungeon, "\"cells\" is not a list of rows of whole numbers");
            }
            width = std::max<std::int64_t>(width, std::ssize(row.list()));
        }
        cellar_.budget.add_floor(width, std::ssize(rows));
        cellar_.floor.tiles = {static_cast<int>(width), static_cast<int>(rows.size())};
        Grid<int> room_ids(static_cast<int>(width), static_cast<int>(rows.size()));
        for (const Square square : room_ids.squares()) {
            const List& row = rows[square.y].list();
            const auto cell = static_cast<std::uint32_t>(square.x < std::ssize(row) ? row[square.x].integer() : 0);
            if ((cell & (room_ | corridor_)) == 0) {
                continue;
            }
            const bool is_door = (cell & (door_ | secret_ | locked_ | portcullis_)) != 0;
            const bool is_room = (cell & room_) != 0;
            // A cave's passages are wide enough to be taken for rooms.
            cellar_.floor.tiles[square].shape = is_room || is_door ? model::Shape::floor : model::Shape::corridor;
            if (is_door) {
                add_door(square, cell);
            } else if ((cell & (up_ | down_)) != 0) {
                ((cell & up_) != 0 ? cellar_.stairs_up : cellar_.stairs_down).push_back(square);
            }
            room_ids[square] = is_room && !is_door ? static_cast<int>(cell >> 6U) & most_room_id : 0;
        }
        return room_ids;
    }

    void add_door(Square square, std::uint32_t cell) {
        const auto found = listed_doors_.extract(square);
        const Table listed = found ? found.mapped() : Table{};
        const bool is_locked = (cell & locked_) != 0 || says_locked(listed["desc"].text());
        model::Thing door = door_at(square, (cell & secret_) != 0,
                                    is_locked                   ? "locked"
                                    : (cell & portcullis_) != 0 ? "portcullis"
                                                                : "");
        const Value bare = (cell & portcullis_) != 0 ? "Portcullis" : (cell & trapped_) != 0 ? "Trapped" : "";
        const std::string description =
            prose_of(List{sentence_of("", listed.contains("desc") ? listed["desc"] : bare),
                          sentence_of("Secret", listed["secret"]), sentence_of("Trap", listed["trap"])},
                     " ");
        if (!description.empty()) {
            door.fields.set("description", description);
        }
        for (const std::string_view key : {"desc", "trap", "secret"}) {
            if (listed.contains(key)) {
                door.props.set(key == "desc" ? "description" : key, listed[key]);
            }
        }
        cellar_.add(std::move(door));
    }

    /// What is listed among a room's doors and is no door on the map: an archway.
    List openings_of(const Value& room) const {
        List openings;
        for (const Entry& side : room["doors"].table()) {
            for (const Value& door : side.value.list()) {
                if (listed_doors_.contains(square_of(door))) {
                    openings.emplace_back(sentence_of(capitalized(side.key), List{door["desc"], door["trap"]}));
                }
            }
        }
        return openings;
    }

    void add_rooms(const Grid<int>& room_ids) {
        const std::vector<std::vector<Rect>> rects = rects_by_label(room_ids, most_room_id);
        std::map<int, const Value*> listed;
        for (const Value& room : root_["rooms"].list()) {
            if (room.is_table()) {
                listed.emplace(number_of(room["id"]), &room);
            }
        }
        for (int id = 1; id <= most_room_id; ++id) {
            if (rects[id].empty()) {
                continue;
            }
            model::RoomContent room{.rects = rects[id], .id = fmt::format("room_{}", id), .number = id};
            if (const auto found = listed.extract(id)) {
                room.description = contents_of(*found.mapped());
                if (const std::string openings = prose_of(openings_of(*found.mapped()), " "); !openings.empty()) {
                    room.description.append(room.description.empty() ? "" : "\n\n").append(openings);
                }
            }
            cellar_.floor.rooms.push_back(std::move(room));
        }
        for (const auto& [id, room] : listed) {
            rooms_off_the_map_.emplace_back(
                sentence_of(fmt::format("Room {}, which is not on the map", id), contents_of(*room)));
        }
    }

    /// All that belongs to no room or door. Only the referee sees it.
    std::string description() const {
        List paragraphs{root_["details"]["history"]};
        for (const Entry& detail : root_["details"].table()) {
            if (detail.key != "history") {
                paragraphs.emplace_back(sentence_of(capitalized(detail.key), detail.value));
            }
        }
        for (const Entry& feature : root_["corridor_features"].table()) {
            std::vector<std::string> squares;
            for (const Value& mark : feature.value["marks"].list()) {
                squares.push_back(fmt::format("({}, {})", square_of(mark).x, square_of(mark).y));
            }
            const std::string where = squares.empty() ? "" : " at " + listed(squares, "and");
            paragraphs.emplace_back(sentence_of("Corridor feature" + where, text_of_feature(feature.value)));
        }
        for (const Entry& encounter : root_["wandering_monsters"].table()) {
            paragraphs.emplace_back(sentence_of("Wandering monsters, on a roll of " + encounter.key, encounter.value));
        }
        paragraphs.emplace_back(sentence_of("Wandering monsters", root_["wandering_monsters"].list()));
        paragraphs.emplace_back(rooms_off_the_map_);
        return prose_of(paragraphs);
    }

    static std::string text_of_feature(const Value& feature) {
        return prose_of(feature[feature["detail"].is_null() ? "summary" : "detail"], " ");
    }

    List corridor_features() const {
        List features;
        for (const Entry& feature : root_["corridor_features"].table()) {
            List squares;
            for (const Value& mark : feature.value["marks"].list()) {
                squares.emplace_back(List{square_of(mark).x, square_of(mark).y});
            }
            features.emplace_back(Table{{"text", text_of_feature(feature.value)}, {"at", std::move(squares)}});
        }
        return features;
    }

    static constexpr int most_room_id = 0x3FF;

    const Value& root_;
    Diagnostics& diagnostics_;
    const int bleed_;
    const std::uint32_t room_ = mask("room", 0x2);
    const std::uint32_t corridor_ = mask("corridor", 0x4);
    const std::uint32_t trapped_ = mask("trapped", 0x80000);
    const std::uint32_t door_ = mask("door", 0x20000) | trapped_;
    const std::uint32_t locked_ = mask("locked", 0x40000);
    const std::uint32_t secret_ = mask("secret", 0x100000);
    const std::uint32_t portcullis_ = mask("portcullis", 0x200000);
    const std::uint32_t down_ = mask("stair_down", 0x400000);
    const std::uint32_t up_ = mask("stair_up", 0x800000);
    Cellar cellar_;
    std::map<Square, Table> listed_doors_; ///< until each is found on the map
    List rooms_off_the_map_;
};

bool is_door_code(std::string_view code) {
    return code.starts_with('D') && code.size() >= 2 &&
           std::string_view("TBLR").find(code.back()) != std::string_view::npos &&
           (code.size() == 2 || (code.size() == 3 && (code[1] == 'S' || code[1] == 'P')));
}

} // namespace

bool recognises(const Value& document) {
    return document["cells"].is_list() || document.table().contains("cell_bit");
}

model::Dungeon read(const Value& document, Importing& job) {
    return MaskReader(document, job.diagnostics).run();
}

bool looks_like_tsv(std::string_view text) {
    const auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
    const bool has_only_codes = text.find_first_not_of("FDSUPTBLR\t\n ") == std::string_view::npos;
    // One with a stray cell is still known, so that the cell can be named. A grid or a sheet has one of these marks.
    return (has("F\t") && has_only_codes) || (has("\tF\t") && text.find_first_of("@#=") == std::string_view::npos);
}

model::Dungeon read_tsv(std::string_view text, Diagnostics& diagnostics) {
    const document::Lines lines(text.substr(0, text.find_last_not_of('\n') + 1));
    std::int64_t width = 0;
    for (int line = 1; line <= lines.count(); ++line) {
        width = std::max<std::int64_t>(width, std::ranges::count(lines[line], '\t') + 1);
    }
    Cellar cellar;
    cellar.budget.add_floor(width, lines.count());
    cellar.floor.tiles = {static_cast<int>(width), lines.count()};
    for (int y = 0; y < lines.count(); ++y) {
        Square at{-1, y};
        for (const std::string_view cell : document::split(lines[y + 1], '\t')) {
            const std::string_view code = document::trimmed(cell);
            const SourcePosition source{y + 1, static_cast<int>(cell.data() - lines[y + 1].data()) + 1};
            ++at.x;
            cellar.floor.tiles[at].shape = code.empty() ? model::Shape::rock : model::Shape::floor;
            if (is_door_code(code)) {
                model::Thing door = door_at(at, code[1] == 'S', code[1] == 'P' ? "portcullis" : "");
                door.source = source;
                cellar.add(std::move(door));
            } else if (code == "SU" || code == "SD") {
                (code == "SU" ? cellar.stairs_up : cellar.stairs_down).push_back(at);
            } else if (!code.empty() && code != "F" && code != "SUU" && code != "SDD") {
                refuse_broken(a_donjon_dungeon, fmt::format("{} is none of its codes", document::quoted(code)), source);
            }
        }
    }
    return dungeon_in(std::move(cellar), diagnostics);
}

} // namespace lintel::formats::donjon
