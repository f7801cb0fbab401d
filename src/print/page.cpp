#include "print/page.hpp"

namespace lintel::print {

void add_page(Canvas& canvas, const pictures::Drawing& drawing, Paper paper) {
    constexpr double margin = inch / 4;
    Area page = page_of(paper);
    if (drawing.frame.width > drawing.frame.height) {
        std::swap(page.width, page.height);
    }
    canvas.begin_page(page.width, page.height);
    canvas.play(drawing, fitted(drawing.frame, {margin, margin, page.width - 2 * margin, page.height - 2 * margin}));
}

void add_footer(Canvas& canvas, const std::string& text, double x, double baseline) {
    canvas.set({.text = text, .size = 7.5, .face = pictures::Face::italic, .colour = pictures::colours::faint_ink},
               20 * inch);
    canvas.show_line(0, x, baseline);
}

} // namespace lintel::print
