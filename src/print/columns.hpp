#pragma once

#include "pictures/notes/document.hpp"
#include "print/canvas.hpp"

#include <memory>
#include <span>
#include <vector>

/// Sets the referee's notes in type, and pours them into columns.
namespace lintel::print {

/// A line of type, or a diagram.
struct Row {
    double gap = 0; ///< above it, unless it starts a column
    double height = 0;
    double keeps = 0; ///< in an article's first row: the height of the whole article
    double indent = 0;
    std::shared_ptr<const Canvas::Text> text;
    int line = 0;
    std::shared_ptr<const Canvas::Text> marker; ///< an item's bullet or number, which hangs in the indent
    double marker_width = 0;
    std::shared_ptr<const pictures::Drawing> diagram;
    const pictures::RoomEntry* room = nullptr;
};

struct Type {
    double size = 9;
    double width = 0; ///< of a column
    pictures::Colour heading = pictures::colours::ink;
};

/// `chart` is that of the articles' rooms, if they have any.
std::vector<Row> set_articles(Canvas& canvas, std::span<const pictures::Article> articles, const pictures::Chart* chart,
                              const Type& type);

/// So many columns of one width that fill an area.
std::vector<Area> columns_in(Area area, int count, double gutter);

/// Fills the columns in order, and says how many rows went in. An article is split only if no column could hold it.
/// With no canvas, it only counts.
std::size_t pour(std::span<const Row> rows, std::span<const Area> columns, Canvas* canvas);

} // namespace lintel::print
