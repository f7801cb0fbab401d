#include "pictures/placer.hpp"

#include "pictures/atlas.hpp"
#include "pictures/ground.hpp"

#include <algorithm>

namespace lintel::pictures {
namespace {

Rect box_round(Point centre, Point size) {
    return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
}

Rect shared_part(Rect one, Rect other) {
    const int left = std::max(one.x, other.x);
    const int top = std::max(one.y, other.y);
    return {left, top, std::max(0, std::min(one.x + one.width, other.x + other.width) - left),
            std::max(0, std::min(one.y + one.height, other.y + other.height) - top)};
}

SquareRange squares_under(Rect box) {
    const auto square_at = [](int at) { return (at < 0 ? at - unit + 1 : at) / unit; };
    const Square first{square_at(box.x), square_at(box.y)};
    return squares_of({first.x, first.y, square_at(box.x + box.width - 1) - first.x + 1,
                       square_at(box.y + box.height - 1) - first.y + 1});
}

} // namespace

Point Placer::place(Point size, std::span<const Point> centres, Backing backing) {
    constexpr std::size_t most_on_a_square = 8; // past that it is a heap anyway, and the search stays quick
    const Point best = std::ranges::min(centres, {}, [&](Point centre) {
        int cost = 0;
        for (const Square square : squares_under(box_round(centre, size))) {
            cost += cost_on(square, box_round(centre, size), backing);
        }
        return cost;
    });
    for (const Square square : squares_under(box_round(best, size))) {
        if (std::vector<Rect>& labels = labels_[square]; labels.size() < most_on_a_square) {
            labels.push_back(box_round(best, size));
        }
    }
    return best;
}

/// The area that is hidden, weighted by how much it matters.
int Placer::cost_on(Square square, Rect box, Backing backing) const {
    const Rect whole = box_round(centre_of(square), {unit, unit});
    const Rect part = shared_part(box, whole);
    const auto hidden_of = [&](Rect other) {
        const Rect hidden = shared_part(part, other);
        return hidden.width * hidden.height;
    };
    int cost = backing == Backing::none && !plan_->is_open(square) ? 2 * hidden_of(whole) : 0;
    const int terrain = plan_->tile(square).terrain;
    if (const scene::Sprite* thing = plan_->on(square); thing != nullptr && has_symbol(*thing)) {
        cost += 6 * hidden_of(grown(whole, -16));
    } else if (terrain != 0 && !wash_of(plan_->floor().terrains[terrain - 1].symbol).fill) {
        cost += 2 * hidden_of(grown(whole, -20));
    }
    if (const auto labels = labels_.find(square); labels != labels_.end()) {
        for (const Rect label : labels->second) {
            cost += 40 * hidden_of(label);
        }
    }
    return cost;
}

} // namespace lintel::pictures
