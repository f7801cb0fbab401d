#include "generate/survey.hpp"

#include "base/random.hpp"
#include "base/words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace lintel::generate {
namespace {

class Hasher {
public:
    std::uint64_t hash() const { return hash_; }

    void add(std::uint64_t number) { hash_ = Random(hash_ ^ number).next(); }

    void add_value(const Value& value) {
        add(value.is_text() ? stable_hash(value.text()) : value.integer(value.boolean() ? 1 : 0));
        for (const Value& item : value.list()) {
            add_value(item);
        }
        add_table(value.table());
    }

    void add_table(const Table& table) {
        for (const Entry& entry : table) {
            add(stable_hash(entry.key));
            add_value(entry.value);
        }
    }

    void add_things(const std::vector<model::Thing>& things) {
        for (const model::Thing& thing : things) {
            add(stable_hash(thing.piece));
            add(thing.at.y * 4096 + thing.at.x);
            add_table(thing.fields);
        }
    }

    void add_floor(const model::Floor& floor) {
        add(floor.tiles.width());
        for (const model::Tile tile : floor.tiles.cells()) {
            hash_ = hash_ * 0x100000001B3U + std::uint64_t{tile.terrain * 256U + tile.height} * 4U +
                    static_cast<unsigned>(tile.shape);
        }
        add_things(floor.terrains);
        add_things(floor.things);
    }

private:
    std::uint64_t hash_ = 0;
};

/// The independent rings of the graph in which each room is one node, and so is each other open square. A pillar in
/// a room is no loop; a wide corridor is made of rings of four, which do not count either.
class LoopCount {
public:
    explicit LoopCount(int rooms) : leaders_(rooms) { std::iota(leaders_.begin(), leaders_.end(), 0); }

    int on(const Grid<rules::Cell>& cells) {
        int loops = 0;
        std::vector<int> last_in_column(cells.width() + 1, rock); // from 1, so that the first has rock to its west
        for (int y = 0; y < cells.height(); ++y) {
            for (int x = 0, north_west = rock; x < cells.width(); ++x) {
                const rules::Cell& cell = cells[{x, y}];
                const int node = node_for(cell);
                const int west = last_in_column[x];
                const int north = std::exchange(last_in_column[x + 1], node);
                if (node != rock && (node != north || node != west)) {
                    const int closed =
                        join(node, cell, north, Direction::north) + join(node, cell, west, Direction::west);
                    loops += north_west == rock || north == rock || west == rock ? closed : 0;
                }
                north_west = north;
            }
        }
        return loops;
    }

private:
    static constexpr int rock = -1;

    int node_for(const rules::Cell& cell) {
        if (cell.room || !cell.open) {
            return cell.room ? cell.room.index : rock;
        }
        return leaders_.emplace_back(static_cast<int>(leaders_.size()));
    }

    int leader_of(int node) {
        while (leaders_[node] != node) {
            node = leaders_[node] = leaders_[leaders_[node]];
        }
        return node;
    }

    /// 1 if that closes a ring.
    int join(int node, const rules::Cell& cell, int other, Direction side) {
        if (other == rock || other == node || (cell.walls & rules::side_bit(side)) != 0) {
            return 0;
        }
        const int leader = leader_of(other);
        return std::exchange(leaders_[leader_of(node)], leader) == leader ? 1 : 0;
    }

    std::vector<int> leaders_;
};

bool holds_key(const Value& carried) {
    return carried.is_text() || cards::traits_of({.piece = carried["piece"].text()}).has(Trait::key) ||
           std::ranges::any_of(carried.list(), holds_key);
}

SurveyRow::Counts pieces_on(const model::Floor& floor) {
    SurveyRow::Counts counts;
    std::vector<int> squares(floor.terrains.size() + 1);
    for (const model::Tile tile : floor.tiles.cells()) {
        if (tile.terrain != 0) {
            ++squares[tile.terrain];
        }
    }
    for (std::size_t index = 0; index < floor.terrains.size(); ++index) {
        counts[floor.terrains[index].piece] += squares[index + 1];
    }
    for (const model::Thing& thing : floor.things) {
        ++counts[thing.piece];
        const TraitSet traits = cards::traits_of(thing);
        if (traits.has(Trait::lock) && thing.fields.contains("closes_after")) {
            ++counts["timed_door"];
        } else if (traits.has(Trait::lock) && thing.fields.contains("needs_all")) {
            ++counts["needs_all_door"];
        } else if (traits.has(Trait::creature) && holds_key(thing.fields["carries"])) {
            ++counts["key_master"];
        }
    }
    return counts;
}

/// One decimal place, without floating point.
std::string ratio(std::int64_t count, std::int64_t among) {
    const std::int64_t tenths = (20 * count + among) / (2 * among);
    return fmt::format("{}.{}", tenths / 10, tenths % 10);
}

} // namespace

SurveyRow survey(const Request& request, const compile::Catalog& catalog) {
    const Generated dealt = attempt(request, catalog);
    SurveyRow row{
        .seed = request.seed,
        .name = dealt.dungeon.name,
        .verdict = std::string(dealt.verdict ? prove::name_of(*dealt.verdict) : "invalid"),
        .warnings = static_cast<int>(std::ranges::count(dealt.diagnostics, Severity::warning, &Diagnostic::severity))};
    LoopCount loops(dealt.rules ? dealt.rules->rooms.size() : 0);
    Hasher hasher;
    for (const model::Floor& floor : dealt.dungeon.floors) {
        hasher.add_floor(floor);
        const std::size_t index = row.floors.size();
        row.floors.push_back({.layout = index < dealt.layouts.size() ? dealt.layouts[index] : "",
                              .loops = dealt.rules ? loops.on(dealt.rules->floors[index]) : 0,
                              .pieces = pieces_on(floor)});
    }
    if (dealt.rules) {
        for (const rules::Room& room : dealt.rules->rooms) {
            ++row.floors[room.floor - 1].rooms;
        }
    }
    row.hash = hasher.hash();
    row.missions = dealt.mission.cards;
    row.measures = measure(dealt, catalog);
    return row;
}

Value SurveyRow::to_value() const {
    List floor_list;
    for (const Floor& floor : floors) {
        Table counts;
        for (const auto& [piece, count] : floor.pieces) {
            counts.append(piece, count);
        }
        Table entry{{"rooms", floor.rooms}, {"loops", floor.loops}};
        if (!floor.layout.empty()) {
            entry.append("layout", floor.layout);
        }
        entry.append("pieces", std::move(counts));
        floor_list.emplace_back(std::move(entry));
    }
    Table row{{"seed", seed},
              {"name", name},
              {"verdict", verdict},
              {"warnings", warnings},
              {"hash", fmt::format("{:016x}", hash)},
              {"missions", List(missions.begin(), missions.end())}};
    for (const Measure& each : all_measures) {
        row.append(std::string(each.name), measures.*each.value);
    }
    row.append("floors", std::move(floor_list));
    return row;
}

void Summary::add(const SurveyRow& row, bool matched) {
    ++dungeons_;
    sound_ += row.verdict == "proven" && row.warnings == 0 ? 1 : 0;
    matched_ += matched ? 1 : 0;
    ++tool_obstacles_[row.measures.tool_obstacles];
    for (const Measure& each : all_measures) {
        measures_[each.name] += row.measures.*each.value;
    }
    for (const SurveyRow::Floor& floor : row.floors) {
        ++floors_;
        rooms_ += floor.rooms;
        loops_ += floor.loops;
        if (!floor.layout.empty()) {
            ++layouts_[floor.layout];
        }
        for (const auto& [piece, count] : floor.pieces) {
            ++pieces_[piece].floors;
            pieces_[piece].count += count;
        }
    }
}

std::string Summary::order_of_play() const {
    const auto line = [](std::string_view what, const std::string& figure) {
        return fmt::format("{:<48}{:>7}\n", what, figure);
    };
    const auto share = [&](std::string_view what, std::string_view measure, std::int64_t among) {
        return among == 0 ? "" : line(what, ratio(100 * measures_.at(measure), among) + "%");
    };
    auto median = tool_obstacles_.begin();
    for (std::int64_t fewer = median->second; 2 * fewer < dungeons_; fewer += median->second) {
        ++median;
    }
    return share("Two needed locks can be opened in either order", "either_order", dungeons_) +
           line("Obstacles that take the tool, median", std::to_string(median->first)) +
           share("Locks seen before their key is found", "locks_seen_first", measures_.at("locks")) +
           share("The way to win returns to an earlier floor", "returns", dungeons_) +
           line("Loops per 10 rooms", ratio(10 * loops_, std::max<std::int64_t>(rooms_, 1))) +
           share("Dead ends with no reward", "bare_dead_ends", measures_.at("dead_ends")) +
           share("Stairs at the same x and y on both floors", "stairs_in_line", measures_.at("stairs"));
}

std::string Summary::text() const {
    std::string text = fmt::format("{}: {} proven with no warnings", counted(dungeons_, "dungeon"), sound_);
    text += matched_ < dungeons_ ? fmt::format(", {} matched.\n", matched_) : ".\n";
    if (floors_ == 0) {
        return text;
    }
    text += fmt::format("A floor has {} rooms and {} loops on average.\n\n{}\n{:<18}{:>10}{:>11}\n",
                        ratio(rooms_, floors_), ratio(loops_, floors_), order_of_play(), "", "of floors", "per floor");
    for (const auto& [layout, floors] : layouts_) {
        text += fmt::format("{:<18}{:>9}%\n", "layout=" + layout, ratio(100 * floors, floors_));
    }
    for (const auto& [piece, tally] : pieces_) {
        text +=
            fmt::format("{:<18}{:>9}%{:>11}\n", piece, ratio(100 * tally.floors, floors_), ratio(tally.count, floors_));
    }
    return text;
}

} // namespace lintel::generate
