#include "formats/watabou.hpp"

#include "base/words.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "formats/exchange.hpp"
#include "sheet/budget.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace lintel::formats::watabou {
namespace {

constexpr std::string_view a_one_page_dungeon = "a One Page Dungeon";
constexpr int farthest_cell = 1'000'000;

enum class DoorType { gap, door, archway, entrance, portcullis, gate, secret, barred, stairs_down, steps };

struct Door {
    Square at;
    std::optional<Direction> inward; ///< from its near side to its far side
    DoorType type{};
};

std::vector<std::string> words_in(std::string_view text) {
    std::vector<std::string> words(1);
    for (const char each : lower_case(text)) {
        if ((each >= 'a' && each <= 'z') || (each >= '0' && each <= '9')) {
            words.back() += each;
        } else if (!words.back().empty()) {
            words.emplace_back();
        }
    }
    return words;
}

/// "a keyhole", "three keyholes".
int keyholes_in(const std::vector<std::string>& words) {
    constexpr auto numbers =
        std::to_array<std::string_view>({"two", "three", "four", "five", "six", "seven", "eight", "nine"});
    const auto many = std::ranges::find(words, "keyholes");
    if (many == words.end()) {
        return std::ranges::count(words, "keyhole") > 0 ? 1 : 0;
    }
    for (auto word = many; word != words.begin() && many - word < 3;) {
        --word;
        for (int count = 2; count < 2 + std::ssize(numbers); ++count) {
            if (*word == numbers.at(count - 2) || *word == std::to_string(count)) {
                return count;
            }
        }
    }
    refuse_broken(a_one_page_dungeon, "a note speaks of keyholes without saying how many");
}

class PageReader {
public:
    PageReader(const Value& page, Importing& job) : page_(page), job_(job) {}

    model::Dungeon run() {
        require_lists();
        dig();
        read_doors();
        for (const Door& door : doors_) {
            taken_[door.at] = 1;
        }
        add_start();
        add_goal();
        for (const Value& note : page_["notes"].list()) {
            add_note(note);
        }
        add_doors();
        say_what_is_left_out();
        model::Dungeon dungeon{.name = page_["title"].text(), .description = page_["story"].text()};
        dungeon.floors.push_back(std::move(floor_));
        return dungeon;
    }

private:
    static Square position_in(document::Fields& fields) {
        fields.require("x");
        fields.require("y");
        return {fields.integer("x", -farthest_cell, farthest_cell).value_or(0),
                fields.integer("y", -farthest_cell, farthest_cell).value_or(0)};
    }

    /// Doors or notes that went missing would take the lock with them.
    void require_lists() const {
        for (const std::string_view key : {"rects", "doors", "notes"}) {
            if (!page_[key].is_list() && (key != "notes" || page_.table().contains(key))) {
                refuse_broken(a_one_page_dungeon, fmt::format("it has no list of \"{}\"", key));
            }
        }
    }

    void dig() {
        Rect bounds;
        for (const Value& table : page_["rects"].list()) {
            Diagnostics faults;
            document::Fields fields(table, "a rectangle", faults);
            const Square corner = position_in(fields);
            fields.require("w");
            fields.require("h");
            rects_.push_back({corner.x, corner.y, fields.integer("w", 1, farthest_cell).value_or(1),
                              fields.integer("h", 1, farthest_cell).value_or(1)});
            refuse_if_broken(a_one_page_dungeon, faults);
            bounds = hull(bounds, rects_.back());
        }
        if (rects_.empty()) {
            refuse_broken(a_one_page_dungeon, "it has no rooms in \"rects\"");
        }
        origin_ = {1 - bounds.x, 1 - bounds.y};
        budget_.add_floor(bounds.width + 2, bounds.height + 2);
        floor_.tiles = {bounds.width + 2, bounds.height + 2};
        taken_ = {bounds.width + 2, bounds.height + 2};
        rect_at_ = {bounds.width + 2, bounds.height + 2, -1};
        for (int index = 0; index < std::ssize(rects_); ++index) {
            Rect& rect = rects_[index];
            rect = {rect.x + origin_.x, rect.y + origin_.y, rect.width, rect.height};
            coverage_.add(rect);
            for (const Square square : squares_of(rect)) {
                floor_.tiles[square].shape = model::Shape::floor;
                rect_at_[square] = rect_at_[square] < 0 ? index : rect_at_[square];
            }
        }
    }

    void read_doors() {
        for (const Value& table : page_["doors"].list()) {
            Diagnostics faults;
            document::Fields fields(table, "a door", faults);
            const Square at = position_in(fields);
            fields.require("type");
            const int type = fields.integer("type", 0, static_cast<int>(DoorType::steps)).value_or(0);
            refuse_if_broken(a_one_page_dungeon, faults);
            const auto unit = [&](std::string_view axis) {
                return std::clamp(table["dir"][axis].small_integer(), -1, 1);
            };
            doors_.push_back({{at.x + origin_.x, at.y + origin_.y},
                              direction_between({}, {unit("x"), unit("y")}),
                              static_cast<DoorType>(type)});
            if (!floor_.is_open(doors_.back().at)) {
                refuse_broken(a_one_page_dungeon,
                              fmt::format("the door at ({}, {}) is in none of its rectangles", at.x, at.y));
            }
        }
    }

    void add(model::Thing thing) {
        budget_.add_thing(thing);
        taken_[thing.at] = 2;
        floor_.things.push_back(std::move(thing));
    }

    void add_start() {
        const auto is_entrance = [](const Door& door) { return door.type == DoorType::entrance; };
        auto entrance =
            std::ranges::find_if(doors_, [&](const Door& door) { return is_entrance(door) && door.at == origin_; });
        entrance = entrance != doors_.end() ? entrance : std::ranges::find_if(doors_, is_entrance);
        const Square at = entrance != doors_.end() ? entrance->at : free_square_near(rects_.front().centre());
        add({.piece = "start", .at = at});
        note_assumed(job_.diagnostics,
                     entrance == doors_.end() ? "There is no entrance, so the start is taken to be in the first room."
                     : std::ranges::count_if(doors_, is_entrance) > 1
                         ? "The start is taken to be the main entrance. The party does not use the others."
                         : "The start is taken to be the entrance.",
                     Place{1, at});
    }

    void add_goal() {
        const List& tables = page_["rects"].list();
        const auto ending = std::ranges::find_if(tables, [](const Value& table) { return table["ending"].boolean(); });
        if (ending == tables.end()) {
            add({.piece = "goal", .at = free_square_near(farthest_from(floor_, floor_.things.front().at))});
            note_assumed(job_.diagnostics,
                         "No room is marked as the ending, so the goal is taken to be the farthest square.",
                         Place{1, floor_.things.back().at});
            return;
        }
        const Rect room = rects_[ending - tables.begin()];
        const std::vector<Square> free = free_squares_in(room, room.centre());
        const auto aside = std::ranges::find_if(free, [&](Square square) { return can_be_walked_round(square); });
        model::Thing goal{.piece = "goal", .at = aside != free.end() ? *aside : free_square_near(room.centre())};
        std::string_view until;
        // A win ends play, so a goal that fills a narrow room would cut off all that lies beyond it.
        if (aside == free.end() && free.size() > 1) {
            add({.piece = "chest", .at = free[1], .fields = {{"id", "prize"}}});
            goal.fields.set("needs", "prize");
            until = " So that the party can pass through, it counts only once a prize there is taken.";
        }
        note_assumed(job_.diagnostics,
                     fmt::format("The goal is taken to be in the room that is marked as the ending.{}", until),
                     Place{1, goal.at});
        add(std::move(goal));
    }

    /// Whether the open squares beside a square are joined by the eight round it.
    bool can_be_walked_round(Square square) const {
        int sides = 0;
        int corners = 0;
        for (const Direction way : all_directions) {
            const Square side = step(square, way);
            sides += floor_.is_open(side) ? 1 : 0;
            corners += floor_.is_open(side) && floor_.is_open(step(side, clockwise(way))) &&
                               floor_.is_open(step(square, clockwise(way)))
                           ? 1
                           : 0;
        }
        return sides - corners <= 1;
    }

    /// The nearest first.
    std::vector<Square> free_squares_in(Rect rect, Square wanted) {
        coverage_.add(rect);
        std::vector<Square> free;
        for (const Square square : squares_of(rect)) {
            if (taken_[square] == 0) {
                free.push_back(square);
            }
        }
        std::ranges::stable_sort(free, {}, [&](Square square) { return steps_between(square, wanted); });
        return free;
    }

    /// In the same rectangle, so that a key stays on its own side of every door.
    Square free_square_near(Square wanted) {
        if (taken_[wanted] == 0) {
            return wanted;
        }
        const std::vector<Square> free = free_squares_in(rects_[rect_at_[wanted]], wanted);
        return free.empty() ? wanted : free.front();
    }

    /// A doorway is no room, so a note in one belongs to the near side of its door.
    Square out_of_doorway(Square square) const {
        if (taken_.get(square) != 1) {
            return square;
        }
        const Door& door = *std::ranges::find(doors_, square, &Door::at);
        const Square near = door.inward ? step(square, opposite(*door.inward)) : square;
        return floor_.is_open(near) ? near : square;
    }

    void add_note(const Value& note) {
        if (!note["text"].is_text() || !note["pos"]["x"].is_number() || !note["pos"]["y"].is_number()) {
            refuse_broken(a_one_page_dungeon, "a note lacks its text or its position");
        }
        const std::string& text = note["text"].text();
        const std::vector<std::string> words = words_in(text);
        const bool has_key = std::ranges::count(words, "key") > 0;
        const auto cell = [&](std::string_view axis) {
            return static_cast<int>(
                std::clamp<double>(std::floor(note["pos"][axis].number()), -farthest_cell, farthest_cell));
        };
        const Square at = out_of_doorway({cell("x") + origin_.x, cell("y") + origin_.y});
        if (const int count = keyholes_in(words); count > 0) {
            keyholes_ += count;
            keyhole_note_ = at;
        }
        if (!floor_.is_open(at)) {
            if (has_key) {
                refuse_broken(a_one_page_dungeon,
                              fmt::format("the key in the note {} is in no room", document::quoted(text)));
            }
            note_skipped(job_.diagnostics,
                         fmt::format("Left out, since it is in no room: the note {}.", document::quoted(text)));
            return;
        }
        const auto [found, is_new] = room_numbers_.try_emplace(rect_at_[at], floor_.rooms.size());
        if (is_new) {
            floor_.rooms.push_back({.rects = {rects_[rect_at_[at]]}});
        }
        floor_.rooms[found->second].description.append(is_new ? "" : "\n").append(text);
        if (has_key) {
            keys_.emplace_back(keys_.size() < 26 ? std::string(1, static_cast<char>('a' + keys_.size()))
                                                 : fmt::format("key_{}", keys_.size() + 1));
            add({.piece = "key", .at = free_square_near(at), .fields = {{"id", keys_.back()}}});
        }
    }

    /// The gate that the keyholes are in, if there are any.
    const Door* locked_gate() {
        const Door* gate = nullptr;
        for (const Door& door : doors_) {
            const bool is_nearer =
                gate == nullptr || steps_between(door.at, keyhole_note_) < steps_between(gate->at, keyhole_note_);
            gate = door.type == DoorType::gate && keyholes_ > 0 && is_nearer ? &door : gate;
        }
        if (keyholes_ > 0 && gate == nullptr) {
            refuse_broken(a_one_page_dungeon, "a note speaks of a keyhole and no door is the gate");
        }
        if (keyholes_ > std::ssize(keys_)) {
            job_.diagnostics.push_back(
                {.code = "import.keys_missing",
                 .message = fmt::format("The gate has {}, but the notes hold {}.", counted(keyholes_, "keyhole"),
                                        counted(std::ssize(keys_), "key")),
                 .advice = "Add a note with the word \"key\" for each that is missing.",
                 .place = Place{1, gate->at}});
        } else if (gate != nullptr) {
            note_assumed(
                job_.diagnostics,
                fmt::format("The gate with {} is taken to need {} in the notes.", counted(keyholes_, "keyhole"),
                            keyholes_ < std::ssize(keys_) ? "the first " + counted(keyholes_, "key") : "every key"),
                Place{1, gate->at});
        } else if (!keys_.empty()) {
            note_assumed(job_.diagnostics, "No note speaks of a keyhole, so the keys are taken to open nothing.");
        }
        return gate;
    }

    bool has_frame(const Door& door) const {
        const auto is_open = [&](Direction way) { return floor_.is_open(step(door.at, way)); };
        return door.inward && is_open(*door.inward) && is_open(opposite(*door.inward)) &&
               !is_open(clockwise(*door.inward)) && !is_open(opposite(clockwise(*door.inward)));
    }

    void add_doors() {
        const Door* gate = locked_gate();
        keys_.resize(std::min<std::size_t>(keys_.size(), keyholes_));
        int shortcuts = 0;
        for (const Door& door : doors_) {
            const bool is_shortcut = door.type == DoorType::portcullis || door.type == DoorType::barred;
            const bool shuts = is_shortcut || door.type == DoorType::door || door.type == DoorType::gate ||
                               door.type == DoorType::secret;
            if (!shuts || (taken_[door.at] == 2 && &door != gate)) {
                continue;
            }
            model::Thing thing{.piece = "door", .at = door.at};
            if (&door == gate && !keys_.empty()) {
                thing.fields.set(keys_.size() == 1 ? "needs" : "needs_all",
                                 keys_.size() == 1 ? keys_.front() : Value(keys_));
            } else if (door.type == DoorType::secret) {
                thing.fields.set("secret", true);
            } else if (is_shortcut) {
                thing.props.set("kind", door.type == DoorType::barred ? "barred" : "portcullis");
                if (!job_.mapping.two_way_shortcuts && has_frame(door)) {
                    thing.fields.set("opens_from", name_of(*door.inward));
                    ++shortcuts;
                } else if (!job_.mapping.two_way_shortcuts) {
                    note_assumed(job_.diagnostics,
                                 "This barrier has no clear far side, so it is taken as a plain door.",
                                 Place{1, door.at});
                }
            }
            add(std::move(thing));
        }
        if (shortcuts > 0) {
            note_assumed(job_.diagnostics,
                         "Portcullises and barred doors are taken as shortcuts that open only from the far "
                         "side. A mapping with shortcuts = \"two_way\" makes them plain doors.");
        }
    }

    void say_what_is_left_out() {
        std::vector<std::string> kinds;
        const auto count = [&](std::int64_t number, std::string_view noun) {
            if (number > 0) {
                kinds.push_back(counted(number, noun));
            }
        };
        count(std::ssize(page_["columns"].list()), "column");
        count(std::ssize(page_["water"].list()), "shallow water square");
        count(std::ranges::count_if(page_["rects"].list(), [](const Value& rect) { return rect["rotunda"].boolean(); }),
              "round room");
        count(std::ranges::count(doors_, DoorType::stairs_down, &Door::type), "exit");
        count(std::ranges::count(doors_, DoorType::steps, &Door::type), "stairway");
        if (!kinds.empty()) {
            note_skipped(job_.diagnostics, fmt::format("Read as plain floor: {}.", listed(kinds, "and")));
        }
    }

    const Value& page_;
    Importing& job_;
    model::Floor floor_;
    Square origin_; ///< where the file's (0, 0) lies
    std::vector<Rect> rects_;
    Grid<int> rect_at_;
    Grid<std::uint8_t> taken_; ///< 1 for a doorway, 2 for a thing
    std::vector<Door> doors_;
    std::map<int, std::size_t> room_numbers_;
    List keys_;
    int keyholes_ = 0;
    Square keyhole_note_;
    sheet::Budget budget_;
    Coverage coverage_;
};

} // namespace

bool recognises(const Value& document) {
    return document.table().contains("rects") &&
           (document.table().contains("doors") || document.table().contains("title"));
}

model::Dungeon read(const Value& document, Importing& job) {
    return PageReader(document, job).run();
}

} // namespace lintel::formats::watabou
