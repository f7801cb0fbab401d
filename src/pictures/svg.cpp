#include "pictures/svg.hpp"

#include "pictures/lettering.hpp"
#include "pictures/pictures.hpp"
#include "pictures/plate.hpp"

#include <fmt/format.h>

#include <map>

namespace lintel::pictures {

std::string xml_escaped(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        switch (letter) {
        case '<':
            escaped += "&lt;";
            break;
        case '>':
            escaped += "&gt;";
            break;
        case '&':
            escaped += "&amp;";
            break;
        default:
            escaped += letter;
        }
    }
    return escaped;
}

namespace {

class SvgWriter {
public:
    std::string write(const Poster& poster, int units_per_pixel) {
        put(R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" )"
            R"(height="{}" viewBox="0 0 {} {}" role="img" font-family="{}" stroke-linecap="round" )"
            "stroke-linejoin=\"round\">\n<title>{}</title>\n",
            poster.size.x / units_per_pixel, poster.size.y / units_per_pixel, poster.size.x, poster.size.y,
            families_of(Face::regular), xml_escaped(poster.title));
        put("<rect width=\"{}\" height=\"{}\" fill=\"#ffffff\"/>\n", poster.size.x, poster.size.y);
        for (const auto& [drawing, at] : poster.drawings) {
            put("<g transform=\"translate({} {})\">\n", at.x - drawing.frame.x, at.y - drawing.frame.y);
            for (const Item& item : drawing.items) {
                std::visit([this](const auto& each) { element(each); }, item);
            }
            out_ += "</g>\n";
        }
        out_ += "<defs>\n";
        for (const auto& [name, figure] : figures_) {
            put("<g id=\"lintel-{}\">\n", name);
            for (const Shape& shape : figure->shapes) {
                element(shape);
            }
            out_ += "</g>\n";
        }
        out_ += "</defs>\n</svg>\n";
        return std::move(out_);
    }

private:
    template <typename... Arguments>
    void put(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        // Not format_to: Clang 19 cannot link that against a fmt 9 that GCC built.
        out_ += fmt::format(format, std::forward<Arguments>(arguments)...);
    }

    void paint(std::string_view attribute, Colour colour) {
        if (!colour || colour.is_tint) {
            put(R"( {}="{}")", attribute, colour ? "currentColor" : "none");
            return;
        }
        put(R"( {}="#{:06x}")", attribute, colour.rgb);
        if (colour.percent < 100) {
            put(R"( {}-opacity=".{:02}")", attribute, colour.percent);
        }
    }

    void line(Point by) { by.y == 0 ? put("h{}", by.x) : by.x == 0 ? put("v{}", by.y) : put("l{} {}", by.x, by.y); }

    /// Lines are relative, which halves the size of a map.
    void data(const Path& path) {
        const Point* next = path.points.data();
        Point pen;
        for (const Path::Verb verb : path.verbs) {
            switch (verb) {
            case Path::Verb::move:
                pen = *next++;
                put("M{} {}", pen.x, pen.y);
                break;
            case Path::Verb::line:
                line(*next - pen);
                pen = *next++;
                break;
            case Path::Verb::curve:
                put("Q{} {} {} {}", next[0].x, next[0].y, next[1].x, next[1].y);
                pen = next[1];
                next += 2;
                break;
            case Path::Verb::circle:
                put("M{0} {1}a{2} {2} 0 1 1 {3} 0a{2} {2} 0 1 1 -{3} 0z", next[0].x - next[1].x, next[0].y, next[1].x,
                    2 * next[1].x);
                next += 2;
                break;
            case Path::Verb::close:
                out_ += 'z';
            }
        }
    }

    void element(const Shape& shape) {
        out_ += "<path";
        paint("fill", shape.fill);
        if (shape.stroke) {
            paint("stroke", shape.stroke);
            put(R"( stroke-width="{}")", shape.width);
        }
        if (shape.dash > 0) {
            put(R"( stroke-dasharray="{}")", shape.dash);
        }
        out_ += " d=\"";
        data(shape.path);
        out_ += "\"/>\n";
    }

    void element(const Stamp& stamp) {
        figures_.emplace(stamp.figure->name, stamp.figure);
        put(R"(<use xlink:href="#lintel-{}" color="#{:06x}" transform="translate({} {}))", stamp.figure->name,
            stamp.tint.rgb, stamp.at.x, stamp.at.y);
        if (stamp.facing != Direction::north) {
            put(" rotate({})", 90 * static_cast<int>(stamp.facing));
        }
        if (stamp.percent != 100) {
            put(" scale({}.{:02})", stamp.percent / 100, stamp.percent % 100);
        }
        out_ += "\"/>\n";
    }

    void element(const Label& label) {
        put(R"(<text x="{}" y="{}" font-size="{}")", label.at.x, label.at.y, label.size);
        if (label.face == Face::tag) {
            put(R"( font-family="{}")", families_of(label.face));
        }
        if (label.face != Face::regular) {
            out_ += label.face == Face::italic ? R"( font-style="italic")" : R"( font-weight="bold")";
        }
        if (label.anchor != Anchor::start) {
            put(R"( text-anchor="{}")", label.anchor == Anchor::middle ? "middle" : "end");
        }
        paint("fill", label.colour);
        if (label.halo) {
            put(R"( stroke="#ffffff" stroke-width="{}" paint-order="stroke")", label.size / 4);
        }
        put(">{}</text>\n", xml_escaped(label.text));
    }

    std::string out_;
    std::map<std::string_view, const Figure*> figures_;
};

} // namespace

std::string svg_of(const Poster& poster, int units_per_pixel) {
    return SvgWriter().write(poster, units_per_pixel);
}

std::string svg(const scene::Scene& scene, const View& view) {
    return svg_of(draw_poster(Atlas(scene, view)));
}

} // namespace lintel::pictures
