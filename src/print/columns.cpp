#include "print/columns.hpp"

#include "pictures/notes/diagram.hpp"

#include <algorithm>
#include <utility>

namespace lintel::print {
namespace {

using pictures::Article;
using pictures::Block;
using pictures::Span;

constexpr double leading = 1.22; ///< in letter sizes

/// Pango's time grows faster than a paragraph's length, so a very long one is set in pieces.
std::vector<std::vector<Span>> pieces_of(const std::vector<Span>& spans) {
    constexpr std::size_t longest = 4000;
    std::vector<std::vector<Span>> pieces(1);
    std::size_t filled = 0;
    for (const Span& span : spans) {
        for (std::string_view text = span.text; !text.empty();) {
            std::size_t end = std::min(text.size(), longest);
            while (end < text.size() && text[end - 1] != ' ' &&
                   (end > longest - 100 || (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80)) {
                --end;
            }
            if (filled >= longest - 100) {
                pieces.emplace_back();
                filled = 0;
            }
            pieces.back().push_back({std::string(text.substr(0, end)), span.bold, span.italic});
            filled += end;
            text.remove_prefix(end);
        }
    }
    return pieces;
}

class Typesetter {
public:
    Typesetter(Canvas& canvas, const pictures::Chart* chart, const Type& type)
        : canvas_(canvas), chart_(chart), type_(type) {}

    std::vector<Row> set(std::span<const Article> articles) && {
        for (const Article& article : articles) {
            const std::size_t first = rows_.size();
            if (!article.title.empty()) {
                add_lines({{article.title, true}, {article.aside.empty() ? "" : "  " + article.aside, false, true}},
                          1.14 * type_.size, 0, 0, type_.heading);
            }
            for (const Block& block : article.blocks) {
                block.kind == Block::Kind::diagram ? add_diagram(*article.room->room) : add_block(block);
            }
            for (std::size_t index = first; index < rows_.size(); ++index) {
                rows_[index].room = article.room;
                rows_[index].gap = index == first ? type_.size * 0.9 : rows_[index].gap;
                rows_[first].keeps += rows_[index].height + (index > first ? rows_[index].gap : 0);
            }
        }
        return std::move(rows_);
    }

private:
    void add_lines(const std::vector<Span>& spans, double size, double indent, double gap, pictures::Colour colour) {
        for (const std::vector<Span>& piece : pieces_of(spans)) {
            const std::shared_ptr<const Canvas::Text> text = canvas_.set(piece, size, type_.width - indent, colour);
            for (int line = 0; line < Canvas::lines_in(*text); ++line) {
                rows_.push_back({.gap = std::exchange(gap, 0),
                                 .height = size * leading,
                                 .indent = indent,
                                 .text = text,
                                 .line = line});
            }
        }
    }

    void add_block(const Block& block) {
        const bool is_item = block.kind == Block::Kind::item;
        const double marker_width = !is_item ? 0
                                             : type_.size * (block.number > 9   ? 1.7
                                                             : block.number > 0 ? 1.25
                                                                                : 0.9);
        const std::size_t first = rows_.size();
        add_lines(block.spans, type_.size, block.depth * type_.size * 0.9 + marker_width,
                  type_.size * (is_item ? 0.14 : 0.3), pictures::colours::ink);
        if (is_item) {
            const std::string marker = block.number > 0   ? std::to_string(block.number) + "."
                                       : block.depth == 0 ? "\u2022"
                                                          : "\u2013";
            rows_[first].marker = canvas_.set({{marker}}, type_.size, type_.width, type_.heading);
            rows_[first].marker_width = marker_width;
        }
    }

    void add_diagram(const scene::Room& room) {
        const auto drawing = std::make_shared<const pictures::Drawing>(pictures::draw_diagram(*chart_, room));
        const double square = std::min(1.35 * type_.size, type_.width * pictures::unit /
                                                              std::max(drawing->frame.width, drawing->frame.height));
        rows_.push_back(
            {.gap = type_.size / 3, .height = square * drawing->frame.height / pictures::unit, .diagram = drawing});
    }

    Canvas& canvas_;
    const pictures::Chart* chart_;
    Type type_;
    std::vector<Row> rows_;
};

void show(const Row& row, Area column, double top, Canvas& canvas) {
    if (row.diagram) {
        canvas.play(*row.diagram, fitted(row.diagram->frame, {column.x, top, column.width, row.height}));
        return;
    }
    const double baseline = top + row.height * 0.78;
    if (row.marker) {
        canvas.show(*row.marker, 0, column.x + row.indent - row.marker_width, baseline);
    }
    canvas.show(*row.text, row.line, column.x + row.indent, baseline);
}

} // namespace

std::vector<Row> set_articles(Canvas& canvas, std::span<const Article> articles, const pictures::Chart* chart,
                              const Type& type) {
    return Typesetter(canvas, chart, type).set(articles);
}

std::vector<Area> columns_in(Area area, int count, double gutter) {
    const double width = (area.width - (count - 1) * gutter) / count;
    std::vector<Area> columns;
    columns.reserve(count);
    for (int index = 0; index < count; ++index) {
        columns.push_back({area.x + index * (width + gutter), area.y, width, area.height});
    }
    return columns;
}

std::size_t pour(std::span<const Row> rows, std::span<const Area> columns, Canvas* canvas) {
    const double tallest = std::ranges::max(columns, {}, &Area::height).height;
    std::size_t count = 0;
    for (const Area column : columns) {
        for (double used = 0; count < rows.size(); ++count) {
            const Row& row = rows[count];
            const double top = used > 0 ? used + row.gap : 0;
            // An article that must be split still keeps its title with a few lines.
            if (top + (row.keeps > tallest ? 4 * row.height : std::max(row.keeps, row.height)) > column.height &&
                (used > 0 || column.height < tallest)) {
                break;
            }
            if (canvas != nullptr) {
                show(row, column, column.y + top, *canvas);
            }
            used = top + row.height;
        }
    }
    return count;
}

} // namespace lintel::print
