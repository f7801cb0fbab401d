#include "repair/edit.hpp"

#include "base/words.hpp"
#include "rules/rules.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace lintel::repair {
namespace {

bool is_alike(const model::Thing& left, const model::Thing& right) {
    return left.piece == right.piece && left.fields == right.fields;
}

/// Replaces, removes or appends an item, so that all the others keep their order.
template <typename Item, typename Matches>
bool swap_in(std::vector<Item>& items, const Matches& is_old, bool has_old, std::optional<Item> fresh) {
    const auto old = has_old ? std::ranges::find_if(items, is_old) : items.end();
    if (has_old && old == items.end()) {
        return false;
    }
    if (has_old && fresh) {
        *old = std::move(*fresh);
    } else if (has_old) {
        items.erase(old);
    } else if (fresh) {
        items.push_back(std::move(*fresh));
    }
    return true;
}

/// As an area's `things` list it.
Value listed_form(const model::Thing& thing) {
    Table table{{"piece", thing.piece}};
    for (const Entry& entry : thing.fields) {
        table.append(entry.key, entry.value);
    }
    if (!thing.props.empty()) {
        table.append("props", thing.props);
    }
    Value value = table.size() == 1 ? Value(thing.piece) : Value(std::move(table));
    value.source = thing.source;
    return value;
}

bool lists(const Value& written, const model::Thing& thing) {
    Table fields = written.table();
    fields.erase("piece");
    fields.erase("props");
    return lower_case((written.is_text() ? written : written["piece"]).text()) == thing.piece && fields == thing.fields;
}

class Editor {
public:
    Editor(model::Dungeon& dungeon, const compile::Catalog& catalog) : dungeon_(dungeon), catalog_(catalog) {}

    bool operator()(const Swap& swap) {
        const model::Thing* before = swap.before ? &swap.before->thing : nullptr;
        const model::Thing* after = swap.after ? &swap.after->thing : nullptr;
        if (before != nullptr && after != nullptr && swap.before->at != swap.after->at) {
            return swap_at(swap.before->at, before, nullptr) && swap_at(swap.after->at, nullptr, after);
        }
        return swap_at((swap.before ? swap.before : swap.after)->at, before, after);
    }

    bool operator()(const Reshape& reshape) {
        model::Tile& tile = dungeon_.floor(reshape.at.floor).tiles[reshape.at.square];
        tile.shape = reshape.shape;
        tile.height = static_cast<std::uint8_t>(reshape.height);
        return true;
    }

    bool operator()(const Repaint& repaint) {
        model::Floor& floor = dungeon_.floor(repaint.at.floor);
        floor.tiles[repaint.at.square].terrain = 0;
        if (repaint.terrain) {
            floor.paint(repaint.at.square, *repaint.terrain);
        }
        // Painting again drops a terrain that has lost its last square, and finds each one's first.
        const std::vector<model::Thing> terrains = std::exchange(floor.terrains, {});
        for (const Square square : floor.tiles.squares()) {
            if (const int number = floor.tiles[square].terrain; number > 0) {
                floor.paint(square, terrains[number - 1]);
            }
        }
        return true;
    }

    bool operator()(const Redescribe& described) {
        std::vector<model::RoomContent>& rooms = dungeon_.floor(described.floor).rooms;
        if (described.index >= std::ssize(rooms)) {
            return false;
        }
        (described.index < 0 ? rooms.emplace_back() : rooms[described.index]) = described.room;
        return true;
    }

    bool operator()(const Redeclare& declared) {
        dungeon_.state.set(declared.name, declared.declaration);
        return true;
    }

private:
    bool swap_at(Place at, const model::Thing* before, const model::Thing* after) {
        if (const rules::AreaId area = rules::area_at(at)) {
            return swap_in_area(area, before, after);
        }
        std::optional<model::Thing> fresh = after != nullptr ? std::optional(*after) : std::nullopt;
        if (at == rules::nowhere) {
            const auto is_old = [&](const model::Thing& each) { return is_alike(each, *before); };
            return swap_in(dungeon_.definitions, is_old, before != nullptr, std::move(fresh));
        }
        std::vector<model::Thing>& things = dungeon_.floor(at.floor).things;
        if (before != nullptr && before->side) { // an edge may be named from both sides
            std::erase_if(things, [&](const model::Thing& each) {
                return each.at == step(at.square, *before->side) && each.side == opposite(*before->side);
            });
        }
        if (fresh) {
            fresh->at = at.square;
        }
        const auto is_old = [&](const model::Thing& each) {
            return each.at == at.square && each.side == before->side && is_alike(each, *before);
        };
        return swap_in(things, is_old, before != nullptr, std::move(fresh));
    }

    bool swap_in_area(rules::AreaId area, const model::Thing* before, const model::Thing* after) {
        const auto is_area = [&](const model::Thing& each) { return catalog_.traits_of(each).has(Trait::area); };
        auto areas = dungeon_.definitions | std::views::filter(is_area);
        Table& fields = std::next(areas.begin(), area.index)->fields;
        if (!fields.contains("things")) {
            fields.set("things", List{});
        }
        const auto is_old = [&](const Value& each) { return lists(each, *before); };
        return swap_in(fields.find("things")->edit_list(), is_old, before != nullptr,
                       after != nullptr ? std::optional(listed_form(*after)) : std::nullopt);
    }

    model::Dungeon& dungeon_;
    const compile::Catalog& catalog_;
};

} // namespace

bool make(const Edit& edit, model::Dungeon& dungeon, const compile::Catalog& catalog) {
    return std::ranges::all_of(edit.changes,
                               [&](const Change& change) { return std::visit(Editor(dungeon, catalog), change); });
}

} // namespace lintel::repair
