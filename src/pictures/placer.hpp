#pragma once

#include "pictures/drawing.hpp"
#include "scene/plan.hpp"

#include <map>
#include <span>
#include <vector>

namespace lintel::pictures {

/// Finds room on a map for one label after another, clear of the symbols and of the labels before.
class Placer {
public:
    /// Whether a label reads well over the hatching of rock.
    enum class Backing : std::uint8_t { patch, none };

    explicit Placer(const scene::Plan& plan) : plan_(&plan) {}

    /// Takes the first of the centres at which a label of this size hides the least.
    Point place(Point size, std::span<const Point> centres, Backing backing);

private:
    int cost_on(Square square, Rect box, Backing backing) const;

    const scene::Plan* plan_;
    std::map<Square, std::vector<Rect>> labels_; ///< each under every square that it touches
};

} // namespace lintel::pictures
