#pragma once

#include "base/value.hpp"
#include "formats/formats.hpp"
#include "formats/mapping/mapping.hpp"

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>

namespace lintel::formats {

/// The content of a JSON or XML file that goes with a map. Throws a `Refusal` that names it: `what` is "tileset" and so
/// on.
Value parse_companion(std::string_view bytes, std::string_view what, std::string_view path);

/// One import, with what a format's reader may need.
class Importing {
public:
    Importing(const compile::Catalog& pieces, const ReadOptions& options, Diagnostics& found);

    const compile::Catalog& catalog;
    const std::shared_ptr<const Mapping> shared_mapping;
    const Mapping& mapping;
    Diagnostics& diagnostics;
    Origins origins;

    /// A JSON or XML file that the one being read names. `what` is "tileset" and so on.
    /// Throws a `Refusal` that names it if it cannot be read.
    const Value& open(const std::string& path, std::string_view what);
    /// Whether the mapping leaves a layer out. It is noted if only a pattern does, which may take more than was meant.
    bool ignores_layer(const std::string& name);
    /// As in `ReadOptions`.
    std::vector<std::string> find_above(std::string_view ending) const {
        return options_.find_above ? options_.find_above(ending) : std::vector<std::string>{};
    }
    const std::string& level() const { return options_.level; }

private:
    const ReadOptions& options_;
    std::map<std::string, Value> opened_;
    std::size_t opened_bytes_ = 0;
    std::set<std::string> ignored_;
};

} // namespace lintel::formats
