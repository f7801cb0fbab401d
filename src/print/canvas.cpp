#include "print/canvas.hpp"

#include "base/diagnostic.hpp"
#include "pictures/lettering.hpp"

#include <cairo-pdf.h>
#include <fmt/format.h>
#include <pango/pangocairo.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace lintel::print {

template <auto release>
struct Releaser {
    template <typename Object>
    void operator()(Object* object) const {
        release(object);
    }
};

template <typename Object, auto release>
using Owned = std::unique_ptr<Object, Releaser<release>>;

namespace {

using pictures::Colour;
using pictures::Face;
using pictures::Path;
using pictures::Point;

/// All text is shaped at this size and then scaled, so that only a few fonts are ever loaded.
constexpr double shaping_size = 100;
/// In points or pixels. A halo is the outline of each letter, which takes a PDF fifty times the room of the text.
constexpr double smallest_halo = 3;

cairo_status_t append_bytes(void* bytes, const unsigned char* data, unsigned length) {
    try {
        static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), length);
        return CAIRO_STATUS_SUCCESS;
    } catch (const std::exception&) {
        return CAIRO_STATUS_NO_MEMORY;
    }
}

void choose_colour(cairo_t* cairo, Colour colour) {
    const auto channel = [&](unsigned shift) { return ((colour.rgb >> shift) & 0xFFU) / 255.0; };
    cairo_set_source_rgba(cairo, channel(16), channel(8), channel(0), colour.percent / 100.0);
}

/// Cairo has only cubic curves.
void trace_curve(cairo_t* cairo, Point control, Point to) {
    double x = 0;
    double y = 0;
    cairo_get_current_point(cairo, &x, &y);
    cairo_curve_to(cairo, (x + 2 * control.x) / 3, (y + 2 * control.y) / 3, (to.x + 2 * control.x) / 3.0,
                   (to.y + 2 * control.y) / 3.0, to.x, to.y);
}

void trace(cairo_t* cairo, const Path& path) {
    const Point* next = path.points.data();
    for (const Path::Verb verb : path.verbs) {
        switch (verb) {
        case Path::Verb::move:
            cairo_move_to(cairo, next->x, next->y);
            ++next;
            break;
        case Path::Verb::line:
            cairo_line_to(cairo, next->x, next->y);
            ++next;
            break;
        case Path::Verb::curve:
            trace_curve(cairo, next[0], next[1]);
            next += 2;
            break;
        case Path::Verb::circle:
            cairo_new_sub_path(cairo);
            cairo_arc(cairo, next[0].x, next[0].y, next[1].x, 0, 2 * std::numbers::pi);
            next += 2;
            [[fallthrough]];
        case Path::Verb::close:
            cairo_close_path(cairo);
        }
    }
}

Owned<PangoLayout, g_object_unref> new_layout() {
    const Owned<PangoContext, g_object_unref> context(
        pango_font_map_create_context(pango_cairo_font_map_get_default()));
    const Owned<cairo_font_options_t, cairo_font_options_destroy> options(cairo_font_options_create());
    cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options.get(), CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(context.get(), options.get());
    pango_context_set_round_glyph_positions(context.get(), FALSE);
    pango_context_set_language(context.get(), pango_language_from_string("en"));
    const Owned<PangoFont, g_object_unref> any_font(
        pango_context_load_font(context.get(), pango_context_get_font_description(context.get())));
    if (!any_font) {
        throw Refusal({{.code = "export.no_fonts",
                        .message = "This machine has no fonts, so the picture would have no words.",
                        .advice = "Install one, such as Debian's fonts-dejavu-core, or choose svg or booklet."}});
    }
    Owned<PangoLayout, g_object_unref> layout(pango_layout_new(context.get()));
    pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
    return layout;
}

} // namespace

struct Canvas::State {
    std::string bytes;
    Owned<cairo_surface_t, cairo_surface_destroy> surface;
    Owned<cairo_t, cairo_destroy> context;
    Owned<PangoLayout, g_object_unref> layout; ///< made for the first text, since loading fonts takes a while
    double smallest_text = 0;                  ///< anything under this size could not be read, and is left out
    int pages = 0;

    cairo_t* cairo() const { return context.get(); }

    void open(cairo_surface_t* target) {
        surface.reset(target);
        context.reset(cairo_create(target));
        cairo_set_line_cap(cairo(), CAIRO_LINE_CAP_ROUND);
        cairo_set_line_join(cairo(), CAIRO_LINE_JOIN_ROUND);
    }

    void shape_text(const std::vector<pictures::Span>& spans, Face face, int width) {
        if (!layout) {
            layout = new_layout();
        }
        const Owned<PangoFontDescription, pango_font_description_free> font(pango_font_description_new());
        pango_font_description_set_family(font.get(), std::string(pictures::families_of(face)).c_str());
        pango_font_description_set_absolute_size(font.get(), shaping_size * PANGO_SCALE);
        pango_layout_set_font_description(layout.get(), font.get());

        const Owned<PangoAttrList, pango_attr_list_unref> attributes(pango_attr_list_new());
        std::string text;
        for (const pictures::Span& span : spans) {
            for (PangoAttribute* attribute :
                 {pango_attr_weight_new(span.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL),
                  pango_attr_style_new(span.italic ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL)}) {
                attribute->start_index = text.size();
                attribute->end_index = text.size() + span.text.size();
                pango_attr_list_change(attributes.get(), attribute);
            }
            text += span.text;
        }
        pango_layout_set_attributes(layout.get(), attributes.get());
        pango_layout_set_width(layout.get(), width);
        pango_layout_set_text(layout.get(), text.data(), static_cast<int>(text.size()));
    }

    void draw(const pictures::Shape& shape, Colour tint = {}) const {
        trace(cairo(), shape.path);
        if (shape.fill) {
            choose_colour(cairo(), shape.fill.is_tint ? tint : shape.fill);
            cairo_fill_preserve(cairo());
        }
        if (shape.stroke) {
            const double dash = shape.dash;
            choose_colour(cairo(), shape.stroke.is_tint ? tint : shape.stroke);
            cairo_set_dash(cairo(), &dash, shape.dash > 0 ? 1 : 0, 0);
            cairo_set_line_width(cairo(), shape.width);
            cairo_stroke_preserve(cairo());
            cairo_set_dash(cairo(), nullptr, 0, 0);
        }
        cairo_new_path(cairo());
    }

    void draw(const pictures::Stamp& stamp) const {
        cairo_save(cairo());
        cairo_translate(cairo(), stamp.at.x, stamp.at.y);
        cairo_rotate(cairo(), static_cast<int>(stamp.facing) * std::numbers::pi / 2);
        cairo_scale(cairo(), stamp.percent / 100.0, stamp.percent / 100.0);
        for (const pictures::Shape& shape : stamp.figure->shapes) {
            draw(shape, stamp.tint);
        }
        cairo_restore(cairo());
    }

    void draw(const pictures::Label& label) {
        cairo_matrix_t matrix;
        cairo_get_matrix(cairo(), &matrix);
        const double shown_size = label.size * matrix.xx;
        if (shown_size < smallest_text) {
            return;
        }
        shape_text({{label.text, label.face == Face::bold || label.face == Face::tag, label.face == Face::italic}},
                   label.face, -1);
        PangoLayoutLine* line = pango_layout_get_line_readonly(layout.get(), 0);
        PangoRectangle extents;
        pango_layout_line_get_extents(line, nullptr, &extents);
        // The font at hand may be wider than the one that the layout allowed for.
        const double width = std::max(1.0, pango_units_to_double(extents.width));
        const double allowed = std::max(1, pictures::width_of(label.text, shaping_size, label.face));
        const double scale = label.size / shaping_size;
        cairo_save(cairo());
        cairo_translate(cairo(), label.at.x, label.at.y);
        cairo_scale(cairo(), scale * std::clamp(allowed * 1.05 / width, 0.3, 1.0), scale);
        const double start = -width * static_cast<int>(label.anchor) / 2;
        if (label.halo && shown_size >= smallest_halo) {
            cairo_move_to(cairo(), start, 0);
            pango_cairo_layout_line_path(cairo(), line);
            choose_colour(cairo(), pictures::colours::paper);
            cairo_set_line_width(cairo(), shaping_size / 4);
            cairo_stroke(cairo());
        }
        show(line, start, label.colour);
        cairo_restore(cairo());
    }

    void show(PangoLayoutLine* line, double x, Colour colour) const {
        choose_colour(cairo(), colour);
        cairo_move_to(cairo(), x, 0);
        pango_cairo_show_layout_line(cairo(), line);
        cairo_new_path(cairo());
    }
};

Canvas::Canvas(std::unique_ptr<State> state) : state_(std::move(state)) {}
Canvas::Canvas(Canvas&& other) noexcept = default;
Canvas::~Canvas() = default;

Canvas Canvas::picture(int width, int height, Colour background) {
    auto state = std::make_unique<State>();
    state->open(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height));
    state->smallest_text = 3;
    choose_colour(state->cairo(), background);
    cairo_paint(state->cairo());
    return Canvas(std::move(state));
}

Canvas Canvas::document(const std::string& title) {
    auto state = std::make_unique<State>();
    state->open(cairo_pdf_surface_create_for_stream(append_bytes, &state->bytes, 1, 1));
    state->smallest_text = 0.5;
    cairo_pdf_surface_set_metadata(state->surface.get(), CAIRO_PDF_METADATA_TITLE, title.c_str());
    cairo_pdf_surface_set_metadata(state->surface.get(), CAIRO_PDF_METADATA_CREATOR, "Lintel");
    // Cairo writes today's date unless it is given one that is not a date.
    cairo_pdf_surface_set_metadata(state->surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");
    return Canvas(std::move(state));
}

void Canvas::begin_page(double width, double height) {
    if (state_->pages++ > 0) {
        cairo_show_page(state_->cairo());
    }
    cairo_pdf_surface_set_size(state_->surface.get(), width, height);
}

void Canvas::bookmark(const std::string& name) {
    cairo_pdf_surface_add_outline(state_->surface.get(), CAIRO_PDF_OUTLINE_ROOT, name.c_str(),
                                  fmt::format("page={}", state_->pages).c_str(), {});
}

void Canvas::play(const pictures::Drawing& drawing, Area area) {
    cairo_t* cairo = state_->cairo();
    cairo_save(cairo);
    cairo_rectangle(cairo, area.x, area.y, area.width, area.height);
    cairo_clip(cairo);
    cairo_translate(cairo, area.x, area.y);
    cairo_scale(cairo, area.width / drawing.frame.width, area.height / drawing.frame.height);
    cairo_translate(cairo, -drawing.frame.x, -drawing.frame.y);
    for (const pictures::Item& item : drawing.items) {
        std::visit([this](const auto& each) { state_->draw(each); }, item);
    }
    cairo_restore(cairo);
}

struct Canvas::Text {
    Owned<PangoLayout, g_object_unref> layout;
    double size = 0;
    Colour colour;
};

std::shared_ptr<const Canvas::Text> Canvas::set(const std::vector<pictures::Span>& spans, double size, double width,
                                                Colour colour) {
    state_->shape_text(spans, Face::regular, pango_units_from_double(width * shaping_size / size));
    return std::make_shared<const Text>(
        Text{Owned<PangoLayout, g_object_unref>(pango_layout_copy(state_->layout.get())), size, colour});
}

int Canvas::lines_in(const Text& text) {
    return pango_layout_get_line_count(text.layout.get());
}

void Canvas::show(const Text& text, int line, double x, double baseline) {
    cairo_t* cairo = state_->cairo();
    cairo_save(cairo);
    cairo_translate(cairo, x, baseline);
    cairo_scale(cairo, text.size / shaping_size, text.size / shaping_size);
    state_->show(pango_layout_get_line_readonly(text.layout.get(), line), 0, text.colour);
    cairo_restore(cairo);
}

std::string Canvas::finish() {
    cairo_surface_t* surface = state_->surface.get();
    cairo_status_t status = cairo_status(state_->cairo());
    if (status == CAIRO_STATUS_SUCCESS && cairo_surface_get_type(surface) == CAIRO_SURFACE_TYPE_IMAGE) {
        status = cairo_surface_write_to_png_stream(surface, append_bytes, &state_->bytes);
    } else if (status == CAIRO_STATUS_SUCCESS) {
        cairo_surface_finish(surface);
        status = cairo_surface_status(surface);
    }
    if (status != CAIRO_STATUS_SUCCESS) {
        throw Refusal("export.failed",
                      fmt::format("Cairo could not draw the map: {}.", cairo_status_to_string(status)));
    }
    return std::move(state_->bytes);
}

Area fitted(Rect frame, Area area) {
    const double scale = std::min(area.width / frame.width, area.height / frame.height);
    return {area.x + (area.width - frame.width * scale) / 2, area.y, frame.width * scale, frame.height * scale};
}

} // namespace lintel::print
