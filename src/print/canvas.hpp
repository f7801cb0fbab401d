#pragma once

#include "pictures/drawing.hpp"
#include "pictures/notes/document.hpp"

#include <memory>
#include <string>

namespace lintel::print {

/// In pixels, or in points on a page.
struct Area {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
};

/// A picture or a PDF being made in memory. Only this class knows of Cairo and Pango.
class Canvas {
public:
    static Canvas picture(int width, int height, pictures::Colour background);
    static Canvas document(const std::string& title);

    Canvas(Canvas&& other) noexcept;
    ~Canvas();

    /// Ends the page before, if there is one.
    void begin_page(double width, double height);
    /// Lists the current page in the document's outline.
    void bookmark(const std::string& name);

    /// Fills an area with a drawing's frame, which should have the same shape. Nothing is drawn outside it.
    void play(const pictures::Drawing& drawing, Area area);

    /// A paragraph that has been broken into lines.
    struct Text;
    std::shared_ptr<const Text> set(const std::vector<pictures::Span>& spans, double size, double width,
                                    pictures::Colour colour);
    static int lines_in(const Text& text);
    void show(const Text& text, int line, double x, double baseline);

    /// The PNG or PDF file. Throws a `Refusal` if Cairo failed at any point.
    std::string finish();

private:
    struct State;

    explicit Canvas(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// The largest area of a frame's shape that fits, centred at the top.
Area fitted(Rect frame, Area area);

} // namespace lintel::print
