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

void add_title(Canvas& canvas, const pictures::Notes& notes, Area strip, pictures::Colour colour) {
    using namespace pictures;
    constexpr int height = 1000;
    const int width = static_cast<int>(height * strip.width / strip.height);
    const int size = width_of(notes.title, 460, Face::bold) <= width ? 460 : 280;
    Drawing drawing{{0, 0, width, height}};
    drawing.add(Label{wrapped(notes.title, width, size, Face::bold, 1).front(), {0, 400}, size, Face::bold});
    drawing.add(Label{
        notes.subtitle, {0, 690}, strip.height > 50 ? 150 : 200, Face::italic, Anchor::start, colours::faint_ink});
    drawing.add({Path().segment({0, 820}, {width, 820}), colours::none, colour, 20});
    canvas.play(drawing, strip);
}

void add_footer(Canvas& canvas, const std::string& text, double x, double baseline) {
    canvas.show(*canvas.set({{.text = text, .italic = true}}, 7.5, 20 * inch, pictures::colours::faint_ink), 0, x,
                baseline);
}

} // namespace lintel::print
