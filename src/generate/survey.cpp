#include "generate/survey.hpp"

#include "base/random.hpp"
#include "base/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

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
int loops_on(const Grid<rules::Cell>& cells, int rooms_in_all) {
    std::vector<int> leaders(rooms_in_all);
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](int node) {
        while (leaders[node] != node) {
            node = leaders[node] = leaders[leaders[node]];
        }
        return node;
    };
    Grid<int> nodes(cells.width(), cells.height(), -1);
    int loops = 0;
    for (const Square square : cells.squares()) {
        const rules::Cell& cell = cells[square];
        if (!cell.open) {
            continue;
        }
        nodes[square] = cell.room ? cell.room.index : static_cast<int>(leaders.size());
        if (!cell.room) {
            leaders.push_back(nodes[square]);
        }
        const bool closes_block = cells.get({square.x - 1, square.y - 1}).open &&
                                  cells.get({square.x - 1, square.y}).open && cells.get({square.x, square.y - 1}).open;
        for (const Direction side : {Direction::north, Direction::west}) {
            const int other = nodes.get(step(square, side), -1);
            if (other < 0 || other == nodes[square] || (cell.walls & rules::side_bit(side)) != 0) {
                continue;
            }
            const int leader = leader_of(other);
            loops += leader == leader_of(nodes[square]) && !closes_block ? 1 : 0;
            leaders[leader_of(nodes[square])] = leader;
        }
    }
    return loops;
}

bool holds_key(const Value& carried) {
    return carried.is_text() || carried["piece"].text() == "key" || std::ranges::any_of(carried.list(), holds_key);
}

SurveyRow::Counts pieces_on(const model::Floor& floor) {
    SurveyRow::Counts counts;
    std::vector<int> squares(floor.terrains.size() + 1);
    for (const model::Tile tile : floor.tiles.cells()) {
        ++squares[tile.terrain];
    }
    for (std::size_t index = 0; index < floor.terrains.size(); ++index) {
        counts[floor.terrains[index].piece] += squares[index + 1];
    }
    for (const model::Thing& thing : floor.things) {
        ++counts[thing.piece];
        if (thing.piece == "door" && thing.fields.contains("closes_after")) {
            ++counts["timed_door"];
        } else if (thing.piece == "door" && thing.fields.contains("needs_all")) {
            ++counts["needs_all_door"];
        } else if (thing.piece == "monster" && holds_key(thing.fields["carries"])) {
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
    Hasher hasher;
    hasher.add_things(dealt.dungeon.definitions);
    for (const model::Floor& floor : dealt.dungeon.floors) {
        hasher.add_floor(floor);
        const std::size_t index = row.floors.size();
        row.floors.push_back(
            {.layout = index < dealt.layouts.size() ? dealt.layouts[index] : "",
             .loops = dealt.rules ? loops_on(dealt.rules->floors[index], dealt.rules->rooms.size()) : 0,
             .pieces = pieces_on(floor)});
    }
    if (dealt.rules) {
        for (const rules::Room& room : dealt.rules->rooms) {
            ++row.floors[room.floor - 1].rooms;
        }
    }
    row.hash = hasher.hash();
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
    return Table{{"seed", seed},
                 {"name", name},
                 {"verdict", verdict},
                 {"warnings", warnings},
                 {"hash", fmt::format("{:016x}", hash)},
                 {"floors", std::move(floor_list)}};
}

void Summary::add(const SurveyRow& row, bool matched) {
    ++dungeons_;
    sound_ += row.verdict == "proven" && row.warnings == 0 ? 1 : 0;
    matched_ += matched ? 1 : 0;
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

std::string Summary::text() const {
    std::string text = fmt::format("{}: {} proven with no warnings", counted(dungeons_, "dungeon"), sound_);
    text += matched_ < dungeons_ ? fmt::format(", {} matched.\n", matched_) : ".\n";
    if (floors_ == 0) {
        return text;
    }
    text += fmt::format("A floor has {} rooms and {} loops on average.\n\n{:<18}{:>10}{:>11}\n", ratio(rooms_, floors_),
                        ratio(loops_, floors_), "", "of floors", "per floor");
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
