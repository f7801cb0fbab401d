#include "pictures/notes.hpp"
#include "pictures/plate.hpp"
#include "print/page.hpp"

#include <fmt/core.h>

namespace lintel::print {
namespace {

using pictures::Block;
using pictures::Face;

struct Style {
    double size = 9;
    Face face = Face::regular;
    double space_before = 0;
    double hanging = 0; ///< the indent of all lines but the first
    double keeps = 0;   ///< room that must be left below it, or it starts the next column
};

Style style_of(Block::Kind kind) {
    switch (kind) {
    case Block::Kind::title:
        return {18, Face::bold};
    case Block::Kind::heading:
        return {14, Face::bold, 16, 0, 90};
    case Block::Kind::subheading:
        return {10.5, Face::bold, 9, 0, 40};
    case Block::Kind::aside:
        return {8.5, Face::italic, 0, 0, 14};
    case Block::Kind::item:
    case Block::Kind::step:
        return {9, Face::regular, 2, 10};
    case Block::Kind::paragraph:
        break;
    }
    return {9, Face::regular, 3};
}

/// Pango's time grows faster than a paragraph's length, so a very long one is set in pieces.
std::string take_piece(std::string_view& text) {
    constexpr std::size_t longest = 4000;
    std::size_t end = text.size();
    if (end > longest) {
        end = longest;
        while (text[end] != ' ' && (end > longest - 100 || (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80)) {
            --end;
        }
    }
    std::string piece(text.substr(0, end));
    text.remove_prefix(text.substr(end).starts_with(' ') ? end + 1 : end);
    return piece;
}

/// Pours the notes into two columns a page.
class Columns {
public:
    Columns(Canvas& canvas, Paper paper, std::string title, int pages_before)
        : canvas_(canvas), page_(page_of(paper)), title_(std::move(title)), page_number_(pages_before) {
        next_page();
        canvas_.bookmark("Notes");
    }

    void add(const Block& block) {
        const Style style = style_of(block.kind);
        const double leading = style.size * 1.3;
        const pictures::Colour colour =
            block.kind == Block::Kind::aside ? pictures::colours::faint_ink : pictures::colours::ink;
        y_ += y_ > margin ? style.space_before : 0;
        std::string_view lead = block.lead;
        std::string_view text = block.text;
        while (!lead.empty() || !text.empty()) {
            Canvas::Paragraph paragraph{take_piece(lead), {}, style.size, style.face, colour};
            paragraph.text = lead.empty() ? take_piece(text) : "";
            const int lines = canvas_.set(paragraph, column_width() - style.hanging);
            for (int line = 0; line < lines; ++line) {
                if (y_ + leading + (line == 0 ? style.keeps : 0) > page_.height - margin) {
                    next_column();
                    canvas_.set(paragraph, column_width() - style.hanging); // the footer has been set in between
                }
                y_ += leading;
                canvas_.show_line(line, margin + column_ * (column_width() + gutter) + (line > 0 ? style.hanging : 0),
                                  y_);
            }
        }
    }

private:
    static constexpr double margin = 48;
    static constexpr double gutter = 22;

    double column_width() const { return (page_.width - 2 * margin - gutter) / 2; }

    void next_page() {
        canvas_.begin_page(page_.width, page_.height);
        add_footer(canvas_, fmt::format("{}  \u00B7  page {}", title_, ++page_number_), margin,
                   page_.height - margin / 2);
    }

    void next_column() {
        column_ = 1 - column_;
        y_ = margin;
        if (column_ == 0) {
            next_page();
        }
    }

    Canvas& canvas_;
    Area page_;
    std::string title_;
    int page_number_;
    int column_ = 0;
    double y_ = margin;
};

} // namespace

std::string pdf(const scene::Scene& scene, const pictures::View& view, Paper paper) {
    const pictures::Atlas atlas(scene, view);
    const pictures::Finish finish = pictures::finish_for(atlas);
    Canvas canvas = Canvas::document(shortened(atlas.title()));
    for (const pictures::Chart& chart : atlas.charts()) {
        add_page(canvas, pictures::draw_plate(atlas, chart, finish), paper);
        canvas.bookmark(shortened(pictures::Atlas::heading(chart.floor())));
    }
    if (!view.player) {
        Columns columns(canvas, paper, shortened(atlas.title()), static_cast<int>(atlas.charts().size()));
        for (const Block& block : pictures::notes(atlas)) {
            columns.add(block);
        }
    }
    return canvas.finish();
}

} // namespace lintel::print
