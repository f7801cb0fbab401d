#include "generate/dig/noise.hpp"

#include <algorithm>
#include <array>

namespace lintel::generate {
namespace {

constexpr int whole_fade = 256;

int blend(int from, int to, int fade) {
    return from + (to - from) * fade / whole_fade;
}

} // namespace

Noise::Noise(int width, int height, int period, Random& random)
    : period_(period), gradients_(width / period + 3, height / period + 3) {
    shift_.x = random.below(period);
    shift_.y = random.below(period);
    constexpr std::array<Gradient, 8> directions{
        {{100, 0}, {71, 71}, {0, 100}, {-71, 71}, {-100, 0}, {-71, -71}, {0, -100}, {71, -71}}};
    for (Gradient& gradient : gradients_.cells()) {
        gradient = random.pick(directions);
    }
    for (int offset = 0; offset < period; ++offset) {
        const int along = offset * whole_fade / period;
        fades_.push_back(along * along * (3 * whole_fade - 2 * along) / (whole_fade * whole_fade));
    }
}

int Noise::at(Square square) const {
    const Square cell{(square.x + shift_.x) / period_, (square.y + shift_.y) / period_};
    const int x = square.x + shift_.x - cell.x * period_;
    const int y = square.y + shift_.y - cell.y * period_;
    const auto slope = [&](int right, int down) {
        const Gradient gradient = gradients_[{cell.x + right, cell.y + down}];
        return gradient.x * (x - right * period_) + gradient.y * (y - down * period_);
    };
    const int value =
        blend(blend(slope(0, 0), slope(1, 0), fades_[x]), blend(slope(0, 1), slope(1, 1), fades_[x]), fades_[y]);
    return std::clamp(value * amplitude / (55 * period_), -amplitude, amplitude); // few values pass 55 hundredths
}

} // namespace lintel::generate
