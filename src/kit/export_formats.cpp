#include "base/words.hpp"
#include "document/json.hpp"
#include "formats/dot/dot.hpp"
#include "formats/gltf/gltf.hpp"
#include "formats/json/json.hpp"
#include "formats/ldtk/ldtk.hpp"
#include "formats/tiled/tiled.hpp"
#include "kit/authorship.hpp"
#include "kit/catalog.hpp"
#include "kit/disk.hpp"
#include "kit/export.hpp"
#include "kit/page.hpp"
#include "osrlib/osrlib.hpp"
#include "sheet/sheet.hpp"

#ifdef LINTEL_CAIRO
#include "print/print.hpp"
#endif

#include <array>
#include <fmt/format.h>

namespace lintel::kit {
namespace {

/// The referee's notes list the solution even where the map does not draw it.
pictures::View view_with_notes(Exporting& job) {
    pictures::View view = job.view();
    if (!view.solution && !view.player) {
        view.solution = job.solution();
        view.draws_solution = false;
    }
    return view;
}

Exported to_text(Exporting& job) {
    return job.file(pictures::text(job.scene(), job.view()));
}

Exported to_svg(Exporting& job) {
    return job.file(pictures::svg(job.scene(), job.view()));
}

Exported to_markdown(Exporting& job) {
    return job.file(pictures::markdown(job.scene(true), view_with_notes(job)));
}

Exported to_booklet(Exporting& job) {
    return job.file(pictures::booklet(job.scene(true), view_with_notes(job)));
}

Exported to_sheet(Exporting& job) {
    return job.file(sheet_of(job.dungeon(), job.reading));
}

Exported to_json(Exporting& job) {
    Diagnostics losses;
    const rules::Rules& rules = job.rules();
    std::string text = formats::json::write(job.dungeon(), catalog(), rules, job.checked().proof.value(), losses);
    return job.file(std::move(text), std::move(losses));
}

formats::tiled::TilesetFile tileset_of(const ExportOptions& options) {
    const bool is_xml = options.tileset.find('<') < options.tileset.find('{');
    return {options.tileset,
            options.tileset_path.empty() ? (is_xml ? "tileset.tsx" : "tileset.tsj") : options.tileset_path};
}

/// With its tilesets as the exported map finds them.
formats::Mapping mapping_of(const Exporting& job) {
    formats::Mapping mapping = job.reading.mapping ? *job.reading.mapping : formats::Mapping{};
    for (auto& [name, path] : mapping.exporting.tilesets) {
        path = mapping.path.empty() ? path : way_between(job.folder, path_beside(mapping.path, path));
    }
    return mapping;
}

Exported to_tiled(Exporting& job) {
    Diagnostics losses;
    const std::string picture = job.options.name + "-tiles.png";
    formats::tiled::Written written =
        formats::tiled::write(job.dungeon(), catalog(), picture, losses, tileset_of(job.options), mapping_of(job));
    Exported exported = job.file(std::move(written.map), std::move(losses));
    exported.files.push_back({picture, signed_png(written.picture())});
    return exported;
}

Exported to_gltf(Exporting& job) {
    Diagnostics losses;
    std::string bytes = formats::gltf::write(job.dungeon(), catalog(), job.rules(), job.options.floor, losses);
    return job.file(std::move(bytes), std::move(losses));
}

Exported to_ldtk(Exporting& job) {
    Diagnostics losses;
    std::string text = formats::ldtk::write(job.dungeon(), catalog(), losses, mapping_of(job));
    return job.file(std::move(text), std::move(losses));
}

Exported to_dot(Exporting& job) {
    Diagnostics losses;
    std::string text =
        job.reading.mission ? formats::write_dot(*job.reading.mission) : formats::write_dot(job.rules(), losses);
    return job.file(std::move(text), std::move(losses));
}

Exported to_osrlib(Exporting& job) {
    Diagnostics losses;
    const Value adventure = osrlib::write(job.dungeon(), job.rules(), job.scene(), losses);
    return job.file(document::print_json(adventure) + '\n', std::move(losses));
}

Exported to_html(Exporting& job) {
    return job.file(playable_page(sheet::write_sheet(job.dungeon(), catalog())));
}

#ifdef LINTEL_CAIRO

print::Paper paper_named(const std::string& name) {
    if (lower_case(name) == "letter") {
        return print::Paper::letter;
    }
    if (!name.empty() && lower_case(name) != "a4") {
        throw Refusal("export.option", fmt::format("The paper must be a4 or letter, not {}.", document::quoted(name)));
    }
    return print::Paper::a4;
}

Exported from_bundle(print::Bundle bundle) {
    Exported exported{.diagnostics = std::move(bundle.losses)};
    for (print::Bundle::File& file : bundle.files) {
        std::string bytes = file.name.ends_with(".png") ? signed_png(std::move(file.bytes)) : std::move(file.bytes);
        exported.files.push_back({std::move(file.name), std::move(bytes)});
    }
    return exported;
}

Exported to_png(Exporting& job) {
    return job.file(signed_png(print::png(job.scene(), job.view())));
}

Exported to_pdf(Exporting& job) {
    const print::Paper paper = paper_named(job.options.paper);
    if (job.options.battle_map) {
        return job.file(print::battle_map(job.scene(), job.view(), paper));
    }
    return job.file(
        (job.options.one_page ? print::one_page : print::pdf)(job.scene(true), view_with_notes(job), paper));
}

Exported to_uvtt(Exporting& job) {
    return from_bundle(print::uvtt(job.scene(), job.view(), job.options.name));
}

Exported to_foundry(Exporting& job) {
    return from_bundle(print::foundry(job.scene(), job.view(), job.options.name));
}

Exported to_foundry_module(Exporting& job) {
    return from_bundle(print::foundry_module(job.scene(true), view_with_notes(job), job.options.name));
}

#endif

} // namespace

std::span<const Format> export_formats() {
    static constexpr auto formats = std::to_array<Format>({
        {"text", "txt", Format::view | Format::rules | Format::graphs, to_text},
        {"svg", "svg", Format::view | Format::rules | Format::graphs, to_svg},
        {"markdown", "md", Format::view | Format::rules | Format::graphs, to_markdown},
        {"booklet", "html", Format::view | Format::rules | Format::graphs, to_booklet},
        {"sheet", "toml", Format::keeps_faults | Format::graphs, to_sheet},
        {"json", "json", Format::graphs, to_json},
        {"tiled", "tmj", Format::tileset, to_tiled},
        {"ldtk", "ldtk", 0, to_ldtk},
        {"gltf", "glb", Format::floor | Format::binary, to_gltf},
        {"dot", "dot", Format::other_rules | Format::graphs, to_dot},
        {"osrlib", "json", Format::other_rules, to_osrlib},
        {"html", "html", Format::binary, to_html},
#ifdef LINTEL_CAIRO
        {"png", "png", Format::view | Format::rules | Format::binary | Format::graphs, to_png},
        {"pdf", "pdf", Format::view | Format::rules | Format::battle_map | Format::paper | Format::binary, to_pdf},
        {"uvtt", "uvtt", Format::floor | Format::player | Format::folder, to_uvtt},
        {"foundry", "json", Format::floor | Format::player | Format::rules | Format::folder, to_foundry},
        {"foundry-module", "zip", Format::floor | Format::rules | Format::binary, to_foundry_module},
#endif
    });
    return formats;
}

} // namespace lintel::kit
