#include "formats/importing.hpp"

#include "base/limits.hpp"
#include "document/json.hpp"
#include "document/text.hpp"
#include "formats/exchange.hpp"
#include "formats/tiled/xml.hpp"

#include <fmt/format.h>

namespace lintel::formats {

Value parse_companion(std::string_view bytes, std::string_view what, std::string_view path) {
    try {
        const std::string text = document::decode_text(bytes);
        return document::trimmed(text).starts_with('<') ? tiled::parse_xml(text, false) : document::parse_json(text);
    } catch (const Refusal& refusal) {
        const Diagnostic& cause = refusal.diagnostics().front();
        throw Refusal(cause.code, fmt::format("In the {} {}: {}", what, document::quoted(path), cause.message));
    }
}

Importing::Importing(const compile::Catalog& pieces, const ReadOptions& options, Diagnostics& found)
    : catalog(pieces), shared_mapping(std::make_shared<Mapping>(
                           read_mapping({options.mapping, options.mapping_path}, options.path, pieces))),
      mapping(*shared_mapping), diagnostics(found), options_(options) {}

bool Importing::ignores_layer(const std::string& name) {
    const bool ignores = mapping.ignores_layer(name);
    if (ignores && mapping.layers.exact(name) == nullptr && ignored_.insert(name).second) {
        note_skipped(diagnostics,
                     fmt::format("Left out by the pattern {}: the layer {}.",
                                 document::quoted(mapping.layers.find(name)->key), document::quoted(name)));
    }
    return ignores;
}

const Value& Importing::open(const std::string& path, std::string_view what) {
    if (const auto found = opened_.find(path); found != opened_.end()) {
        return found->second;
    }
    const std::optional<std::string> bytes = options_.open ? options_.open(path) : std::nullopt;
    if (!bytes) {
        throw Refusal({{.code = "file.missing",
                        .message = fmt::format("The {} {} cannot be opened.", what, document::quoted(path)),
                        .advice = "Give the project by its path, with that file where the editor saved it, or have the "
                                  "editor save all in one file."}});
    }
    opened_bytes_ += bytes->size();
    if (opened_bytes_ > limits::file_bytes) {
        throw Refusal("limit.file", fmt::format("The files that this one names are over the limit of {} MiB in all.",
                                                limits::file_bytes >> 20U));
    }
    return opened_[path] = parse_companion(*bytes, what, path);
}

} // namespace lintel::formats
