#include "formats/formats.hpp"

#include "base/words.hpp"
#include "document/json.hpp"
#include "document/text.hpp"
#include "formats/donjon.hpp"
#include "formats/dot/dot.hpp"
#include "formats/json/json.hpp"
#include "formats/ldtk/ldtk.hpp"
#include "formats/tiled/tiled.hpp"
#include "formats/tiled/xml.hpp"
#include "formats/watabou.hpp"
#include "sheet/fence.hpp"
#include "sheet/sheet.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::formats {
namespace {

std::vector<JsonFormat> json_formats(Importing& job, std::span<const JsonFormat> plug_ins) {
    const auto by = [&job](model::Dungeon (*reader)(const Value&, Importing&)) {
        return [&job, reader](const Value& document, Diagnostics& /*notes*/) { return reader(document, job); };
    };
    std::vector<JsonFormat> all{
        {"json", "\"lintel\":", "Lintel's JSON", json::recognises, by(json::read)},
        {"ldtk", "\"jsonVersion\"", "an LDtk project", ldtk::recognises, by(ldtk::read)},
        {"tiled", "\"tilewidth\"", "a Tiled map", tiled::recognises, by(tiled::read)},
        {"watabou", "\"rects\"", "a One Page Dungeon", watabou::recognises, by(watabou::read)},
        {"donjon", "\"cell_bit\"", "a dungeon from donjon", donjon::recognises, by(donjon::read)}};
    all.insert(all.end(), plug_ins.begin(), plug_ins.end());
    return all;
}

[[noreturn]] void refuse_unknown(std::string_view look) {
    throw Refusal(
        {{.code = "file.unknown_format",
          .message = fmt::format("This looks like {}, and not like a dungeon that Lintel reads.", look),
          .advice = "Give a sheet, a plain grid, a DOT graph, or a file from Lintel's JSON export, Tiled, LDtk, "
                    "osrlib, One Page Dungeon or donjon."}});
}

std::string look_of(const Value& document) {
    const Table& keys = document.table();
    if (keys.contains("line_of_sight")) {
        return "a Universal VTT file, which has walls but no floor";
    }
    if (keys.contains("walls") && keys.contains("grid")) {
        return "a Foundry scene, which has walls but no floor";
    }
    std::vector<std::string> names;
    for (const Entry* entry = keys.begin(); entry != keys.end() && names.size() < 5; ++entry) {
        names.push_back(document::quoted(entry->key));
    }
    return names.empty() ? "JSON with no keys at its top" : "JSON whose keys include " + listed(names, "and");
}

Value parse_known_json(std::string_view text, std::span<const JsonFormat> formats) {
    try {
        // CI shows a fault on the line of its object.
        const auto has = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
        return has("\"tilewidth\"") || has("\"jsonVersion\"") ? document::parse_placed_json(text)
                                                              : document::parse_json(text);
    } catch (const Refusal& refusal) {
        Diagnostics faults = refusal.diagnostics();
        for (const JsonFormat& format : formats) {
            if (text.find(format.telltale) != std::string_view::npos && faults.front().code == "file.syntax") {
                faults.front().advice =
                    fmt::format("It looks like {} that is damaged or cut short. Export it again.", format.title);
                break;
            }
        }
        throw Refusal(std::move(faults));
    }
}

void read_json(Reading& reading, Importing& job, std::span<const JsonFormat> plug_ins) {
    const std::vector<JsonFormat> formats = json_formats(job, plug_ins);
    const Value document = parse_known_json(reading.text, formats);
    for (const JsonFormat& format : formats) {
        if (format.recognises(document)) {
            reading.format = format.name;
            reading.dungeon = format.read(document, job.diagnostics);
            return;
        }
    }
    refuse_unknown(look_of(document));
}

void read_xml(Reading& reading, Importing& job) {
    const std::string start = lower_case(std::string_view(reading.text).substr(0, 1000));
    if (start.find("<html") != std::string::npos || start.find("<svg") != std::string::npos) {
        refuse_unknown(start.find("<html") != std::string::npos ? "a web page" : "an SVG picture");
    }
    const Value root = tiled::parse_xml(reading.text, true);
    if (root["type"].text() != "map" && !tiled::recognises(root)) {
        refuse_unknown(fmt::format("XML whose root is {}", document::quoted(root["type"].text())));
    }
    reading.format = "tiled";
    reading.dungeon = tiled::read(root, job);
}

/// A grid may start with `<` too, which is stairs up.
bool looks_like_xml(std::string_view text) {
    return text.starts_with("<?") ||
           (text.starts_with('<') && text.ends_with('>') &&
            (text.find("</") != std::string_view::npos || text.ends_with("/>"))) ||
           text.starts_with("<map ");
}

/// In a file that starts as another format, a Markdown fence is part of a comment or a name.
bool may_be_pasted(std::string_view text) {
    const std::string_view content = document::trimmed(text);
    return !content.starts_with('{') && !looks_like_xml(content) && !looks_like_dot(text);
}

/// An editor's project has taken what it needs of the mapping. A sheet and a graph can say all this themselves.
void apply_mapping(Reading& reading, Importing& job) {
    reading.origins = std::move(job.origins);
    reading.mapping = job.shared_mapping;
    const Mapping& mapping = job.mapping;
    std::ranges::for_each(reading.diagnostics, [&](Diagnostic& each) { mapping.claim(each); });
    if (!reading.origins.editor.empty()) {
        if (mapping.guesses > 0) {
            reading.diagnostics.push_back(
                {.code = "mapping.guesses",
                 .severity = Severity::note,
                 .message = fmt::format("The verdict rests on a mapping with {} still marked as guessed.",
                                        counted(mapping.guesses, "line")),
                 .advice = "Compare each with your game, and then delete its comment."});
        }
    } else if (reading.format == "grid" || reading.format == "watabou" || reading.format == "donjon") {
        add_header(mapping, *reading.dungeon, reading.diagnostics);
    } else if (!mapping.header.definitions.empty()) {
        note_skipped(reading.diagnostics,
                     "The mapping's [[expect]] and other lists are for imports, and are left out.");
    }
}

} // namespace

void Reading::locate(Diagnostic& diagnostic) const {
    if (dungeon && diagnostic.place && !diagnostic.source) {
        diagnostic.source = dungeon->source_of(*diagnostic.place);
    }
    origins.adapt(diagnostic);
    if (mapping) {
        mapping->claim(diagnostic);
    }
}

editor::Project read_project(std::string_view bytes, const compile::Catalog& catalog, const ReadOptions& options) {
    const std::string text = document::decode_text(bytes);
    const std::string_view content = document::trimmed(text);
    Diagnostics notes;
    Importing job(catalog, options, notes);
    const Value root = looks_like_xml(content)    ? tiled::parse_xml(text, true)
                       : content.starts_with('{') ? parse_known_json(text, json_formats(job, {}))
                                                  : Value{};
    if (ldtk::recognises(root)) {
        return ldtk::read_project(root, job);
    }
    if (!tiled::recognises(root)) {
        throw Refusal("file.unknown_format",
                      "This is not a map of Tiled's or a project of LDtk's, so it needs no mapping.");
    }
    return tiled::read_project(root, job);
}

Reading read(std::string_view bytes, const compile::Catalog& catalog, const ReadOptions& options) {
    Reading reading{.text = document::decode_text(bytes)};
    if (may_be_pasted(reading.text)) {
        reading.text = sheet::unfenced(std::move(reading.text));
    }
    Importing job(catalog, options, reading.diagnostics);
    const std::string_view text = reading.text;
    const std::string_view content = document::trimmed(text);
    if (content.empty()) {
        throw Refusal("file.empty", "The file is empty.");
    }
    if (content.starts_with('{')) { // NOLINT(bugprone-branch-clone): a sheet may start with '[', so that waits
        read_json(reading, job, options.plug_ins);
    } else if (looks_like_xml(content)) {
        read_xml(reading, job);
    } else if (looks_like_dot(text)) {
        reading.format = "dot";
        reading.mission = read_dot(text, reading.diagnostics);
    } else if ((content.starts_with("//") || content.starts_with("/*")) && content.ends_with('}') &&
               !sheet::looks_like_toml(text)) {
        throw Refusal("file.syntax", "This looks like JSON, which cannot have a comment. Delete the one at the top.");
    } else if (donjon::looks_like_tsv(text)) {
        reading.format = "donjon";
        reading.dungeon = donjon::read_tsv(text, reading.diagnostics);
    } else if (sheet::looks_like_toml(text)) {
        reading.format = "sheet";
        reading.bytes = bytes;
        reading.dungeon = sheet::read_sheet(text, catalog, reading.diagnostics);
    } else if (sheet::looks_like_grid(text)) {
        reading.format = "grid";
        reading.bytes = bytes;
        reading.dungeon = sheet::read_grid(text, catalog, reading.diagnostics);
    } else if (content.starts_with('[')) {
        read_json(reading, job, options.plug_ins);
    } else {
        refuse_unknown(fmt::format("plain text that starts {}", document::quoted(content)));
    }
    apply_mapping(reading, job);
    return reading;
}

} // namespace lintel::formats
