#include "formats/dot/mission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace lintel::formats {
namespace {

class GraphSheetWriter {
public:
    explicit GraphSheetWriter(const Mission& mission) : mission_(mission) {
        for (const Mission::Room& room : mission.rooms) {
            for (const std::string& tag : gifts_of(room)) {
                ++givers_[tag];
            }
        }
    }

    model::Dungeon run() && {
        sheet_.starts_with = mission_.starts_with;
        for (int room = 0; room < std::ssize(mission_.rooms); ++room) {
            add_area(mission_.rooms[room], room == mission_.start);
        }
        std::map<Way, SourcePosition> ways;
        for (const Mission::Passage& passage : mission_.passages) {
            if (passage.from != passage.to) {
                ways.try_emplace(
                    {passage.from, passage.to, passage.spends_key, {passage.needs.begin(), passage.needs.end()}},
                    passage.source);
            }
        }
        for (const auto& [way, source] : ways) {
            const bool leads_back = ways.contains({way.to, way.from, way.spends_key, way.needs});
            if (!leads_back || way.from < way.to) {
                add_passage(way, leads_back, source);
            }
        }
        return std::move(sheet_);
    }

private:
    struct Way {
        int from = 0;
        int to = 0;
        bool spends_key = false;
        std::set<std::string> needs;

        bool operator<(const Way& other) const {
            return std::tie(from, to, spends_key, needs) <
                   std::tie(other.from, other.to, other.spends_key, other.needs);
        }
    };

    /// Entering a goal's room wins at once, so nothing in it counts.
    static std::set<std::string> gifts_of(const Mission::Room& room) {
        return room.goal ? std::set<std::string>{} : std::set(room.gives.begin(), room.gives.end());
    }

    bool is_brought(const std::string& tag) const { return std::ranges::count(mission_.starts_with, tag) > 0; }

    /// An id is one thing's, so a tag that several rooms give, or none, is state.
    bool is_state(const std::string& tag) {
        const bool is_shared = !is_brought(tag) && givers_[tag] != 1;
        if (is_shared) {
            sheet_.state.set(tag, false);
        }
        return is_shared;
    }

    void add_area(const Mission::Room& room, bool is_start) {
        List things;
        things.insert(things.end(), is_start ? 1 : 0, Value("start"));
        things.insert(things.end(), room.goal ? 1 : room.small_keys, Value(room.goal ? "goal" : "small_key"));
        for (const std::string& tag : gifts_of(room)) {
            const char* const piece = tag == "K" ? "key" : tag == "I" ? "tool" : "lever";
            Table thing{{"piece", piece}, {"id", givers_[tag] == 1 ? tag : fmt::format("{}_{}", tag, ++copies_[tag])}};
            if (tag == "K") {
                thing.append("name", "boss key");
            }
            if (is_state(tag)) {
                thing.append("does", tag + " = true");
            }
            things.emplace_back(std::move(thing));
        }
        sheet_.definitions.push_back({.piece = "area", .fields = {{"id", room.name}}, .source = room.source});
        if (!things.empty()) {
            sheet_.definitions.back().fields.append("things", std::move(things));
        }
    }

    void add_passage(const Way& way, bool leads_back, SourcePosition source) {
        Table fields{{"from", mission_.rooms[way.from].name}, {"to", mission_.rooms[way.to].name}};
        if (!leads_back) {
            fields.append("one_way", true);
        }
        std::string condition;
        bool names_state = false;
        for (const std::string& tag : way.needs) {
            condition += (condition.empty() ? "" : " and ") + tag;
            names_state = is_state(tag) || names_state;
        }
        if (way.spends_key) {
            fields.append("door", Table{{"spends", "small"}});
        }
        if (!condition.empty() && (way.spends_key || names_state)) {
            fields.append("when", condition);
        } else if (way.needs.size() > 1) {
            fields.append("door", Table{{"needs_all", List(way.needs.begin(), way.needs.end())}});
        } else if (!condition.empty()) {
            const bool is_lever = condition.starts_with('S') && !is_brought(condition);
            fields.append("door", Table{{is_lever ? "opened_by" : "needs", condition}});
        }
        sheet_.definitions.push_back({.piece = "passage", .fields = std::move(fields), .source = source});
    }

    const Mission& mission_;
    model::Dungeon sheet_;
    std::map<std::string, int> givers_;
    std::map<std::string, int> copies_;
};

} // namespace

model::Dungeon graph_sheet_of(const Mission& mission) {
    return GraphSheetWriter(mission).run();
}

} // namespace lintel::formats
