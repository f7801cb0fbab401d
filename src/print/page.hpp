#pragma once

#include "pictures/lettering.hpp"
#include "print/canvas.hpp"
#include "print/print.hpp"

namespace lintel::print {

inline constexpr double inch = 72;

/// Upright, in points.
constexpr Area page_of(Paper paper) {
    return paper == Paper::letter ? Area{0, 0, 8.5 * inch, 11 * inch} : Area{0, 0, 595.276, 841.89};
}

/// A name short enough for a footer or a bookmark.
inline std::string shortened(std::string_view name) {
    const std::vector<std::string> lines = pictures::wrapped(name, 240, 10, pictures::Face::regular, 1);
    return lines.empty() ? std::string() : lines.front();
}

/// Starts a page, upright or on its side, whichever shows the drawing larger.
void add_page(Canvas& canvas, const pictures::Drawing& drawing, Paper paper);

/// The title and the subtitle, over a rule, in a strip at the top of a page.
void add_title(Canvas& canvas, const pictures::Notes& notes, Area strip, pictures::Colour colour);

void add_footer(Canvas& canvas, const std::string& text, double x, double baseline);

} // namespace lintel::print
