#pragma once

#include "document/json.hpp"
#include "run/game.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::support {

/// Whether `got` has all that `wanted` has. A table may have more keys.
inline bool has_all(const Value& got, const Value& wanted) {
    if (wanted.is_table()) {
        return std::ranges::all_of(wanted.table(), [&](const Entry& entry) {
            return got.table().contains(entry.key) && has_all(got[entry.key], entry.value);
        });
    }
    return wanted.is_list() ? got.is_list() && std::ranges::equal(got.list(), wanted.list(), has_all) : got == wanted;
}

/// Plays a game in few words, and holds each event to its declaration on the way.
class Play {
public:
    explicit Play(run::Game started) : game(std::move(started)) {}

    /// The result as it is on the wire.
    Value send_value(const Value& command) {
        const run::Result result = game.send(command);
        for (const run::Event& event : result.events) {
            check(event);
        }
        Value wire = document::parse_json(result.to_json());
        events.insert(events.end(), wire["events"].list().begin(), wire["events"].list().end());
        return wire;
    }

    /// `send("open_door", R"("direction": "east")")` gives "ok", or the last two words of the rejection or the error.
    std::string send(std::string_view type, std::string_view fields = {}) {
        const Value result = send_value(document::parse_json(
            fmt::format(R"({{"command_type": "{}"{}{}}})", type, fields.empty() ? "" : ", ", fields)));
        if (result["accepted"].boolean()) {
            return "ok";
        }
        return shortened(result["error"].is_table() ? result["error"]["code"]
                                                    : result["rejections"].list().at(0)["code"]);
    }

    /// A command that takes a direction, given by its first letter.
    std::string toward(std::string_view type, char letter, std::string_view more = {}) {
        const Direction direction = all_directions.at(std::string_view("nesw").find(letter));
        return send(type, fmt::format(R"("direction": "{}"{}{})", name_of(direction), more.empty() ? "" : ", ", more));
    }

    /// Each of n, e, s and w is a step, and in capitals opens a door; u is `use`. Stops at the first rejection.
    std::string go(std::string_view letters) {
        for (const char letter : letters) {
            const bool opens = letter < 'a';
            const std::string outcome = letter == 'u' ? send("use")
                                        : opens       ? toward("open_door", static_cast<char>(letter - 'A' + 'a'))
                                                      : toward("move_party", letter);
            if (outcome != "ok") {
                return outcome;
            }
        }
        return "ok";
    }

    void wait(Milliseconds span) {
        EXPECT_EQ(send("advance_time", fmt::format(R"("n": {}, "unit": "millisecond")", span)), "ok");
    }

    Value state() { return send_value(Table{{"command_type", "get_state"}, {"visited", true}})["state"]; }
    Value hint() { return send_value(Table{{"command_type", "get_hint"}})["hint"]; }
    std::string mode() { return state()["mode"].text(); }

    Place at() {
        const Value location = state()["location"];
        const List& position = location["position"].list();
        return {location["level_number"].small_integer(),
                {position.at(0).small_integer(), position.at(1).small_integer()}};
    }

    int hit_points() {
        int total = 0;
        const Value now = state();
        for (const Value& member : now["party"].list()) {
            total += member["hit_points"].small_integer();
        }
        return total;
    }

    /// When each event so far happened whose code ends in these two words.
    std::vector<Milliseconds> times_of(std::string_view code) const {
        std::vector<Milliseconds> times;
        for (const Value& event : events) {
            if (shortened(event["code"]) == code) {
                times.push_back(event["time_ms"].integer());
            }
        }
        return times;
    }

    run::Game game;
    List events;

private:
    static std::string shortened(const Value& code) {
        const std::string& text = code.text();
        return std::ranges::count(text, '.') > 1 ? text.substr(text.find('.') + 1) : text;
    }

    void check(const run::Event& event) {
        const std::vector<run::Field>& declared = event.type->fields;
        for (const Entry& entry : event.fields) {
            EXPECT_NE(std::ranges::find(declared, entry.key, &run::Field::name), declared.end())
                << event.code() << " does not declare " << entry.key;
        }
        for (const run::Field& field : declared) {
            EXPECT_TRUE(!field.required || event.fields.contains(field.name))
                << event.code() << " lacks " << field.name;
        }
        const bool needs_text = event.visibility == run::Visibility::player && event.type->wire_type() != "party_moved";
        EXPECT_TRUE(!needs_text || !event.text.empty()) << event.code() << " has no text";
        EXPECT_GE(event.time, latest_) << event.code() << " is out of time order";
        latest_ = event.time;
    }

    Milliseconds latest_ = 0;
};

} // namespace lintel::support
