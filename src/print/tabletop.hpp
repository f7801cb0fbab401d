#pragma once

#include "pictures/atlas.hpp"
#include "pictures/drawing.hpp"
#include "print/print.hpp"

#include <string>
#include <vector>

namespace lintel::print {

/// A floor as a virtual tabletop sees it. Positions are in drawing units from the corner of square (0, 0).
struct Board {
    using Polyline = std::vector<pictures::Point>;

    struct Door {
        pictures::Point from;
        pictures::Point to;
        const scene::Sprite* sprite = nullptr;
    };

    struct Light {
        pictures::Point at;
        int range = 0; ///< in squares
        int level = 2; ///< 1 (dim) to 3
    };

    std::vector<Polyline> walls;    ///< straight runs merged, ends chained, and a gap at each door
    std::vector<Polyline> barriers; ///< round fixtures: they stop tokens, but not sight
    std::vector<Door> doors;
    std::vector<Light> lights;
};

/// What the exports to virtual tabletops share. It points into the scene.
class Tabletop {
public:
    Tabletop(const scene::Scene& scene, const pictures::View& view);

    const pictures::Atlas& atlas() const { return atlas_; }
    /// In squares. Every floor has the same size, so that they can be stacked.
    Rect size() const { return size_; }
    int pixels_per_square() const { return pixels_per_square_; }

    Board board(const pictures::Chart& chart) const;
    /// A PNG for the players' eyes: secret doors are wall, and there are no traps, keys, creatures or labels.
    std::string picture(const pictures::Chart& chart) const;

    /// How many things on the floors asked for answer to a test.
    int count(bool (*wanted)(const scene::Sprite&)) const;
    /// What neither format holds. `remedy` says where to find the things that are not in the picture.
    Diagnostics common_losses(std::string_view remedy) const;
    /// Adds the loss of what follows the state. It is one of the common ones.
    void report_mechanisms(Diagnostics& losses) const;

private:
    pictures::Atlas atlas_;
    Rect size_;
    int pixels_per_square_ = 0;
};

/// "crypt-2". Importers cut a name at its first dot, and take it for part of a URL.
std::string file_stem(std::string_view name, const pictures::Chart& chart);

/// Adds a warning, unless there are none of the things that `message` tells of.
void report_loss(Diagnostics& losses, int count, std::string message, std::string advice = {});

template <typename Items, typename Convert>
List list_of(const Items& items, Convert convert) {
    List list;
    list.reserve(items.size());
    for (const auto& item : items) {
        list.emplace_back(convert(item));
    }
    return list;
}

/// The colour of lamplight, as RRGGBB.
inline constexpr std::string_view lamplight = "ffd9a0";

} // namespace lintel::print
