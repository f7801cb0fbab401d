#include "formats/editor/stacked_floors.hpp"

#include "document/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::formats::editor {
namespace {

void make_set_of(std::vector<Square>& squares) {
    std::ranges::sort(squares);
    squares.erase(std::ranges::unique(squares).begin(), squares.end());
}

std::size_t count_shared(const std::vector<Square>& some, const std::vector<Square>& others) {
    return static_cast<std::size_t>(
        std::ranges::count_if(some, [&](Square square) { return std::ranges::binary_search(others, square); }));
}

Diagnostic fault_of_stacking(const std::string& one, const std::string& other) {
    const auto words_for = [](const std::string& name) {
        return name.empty() ? "The layers in no group" : document::quoted(name);
    };
    return {.code = "import.floors",
            .message = fmt::format("{} and {} each draw a whole floor over the same squares, and nothing says that "
                                   "they are different floors.",
                                   words_for(one), words_for(other)),
            .advice = R"(Give each floor a group, and list those from the top down in the mapping: floors = ["Hall", )"
                      R"("Cellar"]. If they are one floor, put them in a group named "Floor 1".)"};
}

} // namespace

StackedFloors::StackedFloors(const Level& level) {
    if (std::ranges::all_of(level.layers, [&](const Layer& each) { return each.groups == level.layers[0].groups; })) {
        return;
    }
    for (const Layer& layer : level.layers) {
        std::vector<std::string> outer;
        for (const std::string& name : layer.groups.empty() ? std::vector<std::string>(1) : layer.groups) {
            groups_of_layers_[&layer].push_back(&groups_[outer][name]);
            outer.push_back(name);
        }
    }
}

void StackedFloors::add_tile(const Layer& layer, Square square, const Sense& sense) {
    if (groups_of_layers_.empty()) {
        return;
    }
    if (sense.kind != Sense::Kind::shape) {
        add_entity(layer, sense);
        return;
    }
    for (Group* group : groups_of_layers_.at(&layer)) {
        (sense.is_rock() ? group->rock : group->floor).push_back(square);
    }
}

void StackedFloors::add_entity(const Layer& layer, const Sense& sense) {
    if (!groups_of_layers_.empty() && sense.piece != nullptr && !sense.is_barrier()) {
        std::ranges::for_each(groups_of_layers_.at(&layer), [](Group* group) { group->has_things = true; });
    }
}

/// One that is far smaller is a patch, such as a secret room.
bool StackedFloors::Group::lies_on(const Group& other) const {
    const std::size_t smaller = std::min(size(), other.size());
    return 4 * smaller >= std::max(size(), other.size()) &&
           2 * (count_shared(floor, other.floor) + count_shared(rock, other.rock)) >= smaller;
}

void StackedFloors::report(Diagnostics& diagnostics) && {
    constexpr std::size_t most_compared = 16;
    for (auto& [outer, siblings] : groups_) {
        std::vector<std::string> whole;
        for (auto& [name, group] : siblings) {
            make_set_of(group.floor);
            make_set_of(group.rock);
            for (const std::string& earlier : whole) {
                if (group.is_whole() && group.lies_on(siblings.at(earlier))) {
                    diagnostics.push_back(fault_of_stacking(earlier, name));
                    return;
                }
            }
            if (group.is_whole() && whole.size() < most_compared) {
                whole.push_back(name);
            }
        }
    }
}

} // namespace lintel::formats::editor
