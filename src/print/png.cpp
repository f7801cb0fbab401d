#include "pictures/plate.hpp"
#include "print/canvas.hpp"
#include "print/print.hpp"

#include <algorithm>
#include <cmath>

namespace lintel::print {

std::string png(const scene::Scene& scene, const pictures::View& view) {
    constexpr double pixels_per_square = 40;
    constexpr double least_width = 1400;
    constexpr double longest_side = 16'000;
    constexpr double most_pixels = 36'000'000;

    const pictures::Poster poster = pictures::draw_poster(pictures::Atlas(scene, view));
    const double width = poster.size.x;
    const double height = poster.size.y;
    const double scale = std::min({std::max(pixels_per_square / pictures::unit, least_width / width),
                                   longest_side / std::max(width, height), std::sqrt(most_pixels / (width * height))});
    Canvas canvas = Canvas::picture(std::max(1, static_cast<int>(width * scale)),
                                    std::max(1, static_cast<int>(height * scale)), pictures::colours::paper);
    for (const auto& [drawing, at] : poster.drawings) {
        canvas.play(drawing, {at.x * scale, at.y * scale, drawing.frame.width * scale, drawing.frame.height * scale});
    }
    return canvas.finish();
}

} // namespace lintel::print
