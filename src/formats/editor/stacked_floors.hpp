#pragma once

#include "formats/editor/project.hpp"

#include <map>
#include <string>
#include <vector>

namespace lintel::formats::editor {

/// Finds groups of layers that each draw a whole floor over the same squares, such as "Hall" and "Cellar". If they were
/// read as one floor, the party would walk from one into the other, and the upper would hide the lower one's walls.
class StackedFloors {
public:
    explicit StackedFloors(const Level& level);

    void add_tile(const Layer& layer, Square square, const Sense& sense);
    void add_entity(const Layer& layer, const Sense& sense);

    /// The error `import.floors`, for the first two that are found.
    void report(Diagnostics& diagnostics) &&;

private:
    struct Group {
        std::vector<Square> floor;
        std::vector<Square> rock;
        bool has_things = false;

        std::size_t size() const { return floor.size() + rock.size(); }
        bool is_whole() const { return has_things ? size() > 0 : !floor.empty() && !rock.empty(); }
        bool lies_on(const Group& other) const;
    };

    /// By the names of the groups round it, and then by its own.
    std::map<std::vector<std::string>, std::map<std::string, Group>> groups_;
    std::map<const Layer*, std::vector<Group*>> groups_of_layers_; ///< empty if all the layers are in one group
};

} // namespace lintel::formats::editor
