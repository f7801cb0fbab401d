#pragma once

#include "compile/compile.hpp"
#include "document/text.hpp"
#include "pieces/catalog.hpp"
#include "sheet/fence.hpp"
#include "sheet/sheet.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// Dungeons from the text of a sheet or a plain grid. A suite that includes this uses the modules `sheet` and `pieces`.
namespace lintel::support {

inline const compile::Catalog& catalog() {
    return pieces::catalog();
}

/// A file's bytes, by its path from the top of the project.
inline std::string file_text(const std::string& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) {
        throw std::runtime_error("Cannot open " + path);
    }
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

/// The definition with this id in one of a dungeon's lists, or null.
inline const model::Thing* find_definition(const model::Dungeon& dungeon, std::string_view list, std::string_view id) {
    for (const model::Thing* definition : dungeon.definitions_of(list)) {
        if (definition->fields["id"].text() == id) {
            return definition;
        }
    }
    return nullptr;
}

inline std::vector<std::string> codes_of(const Diagnostics& diagnostics) {
    std::vector<std::string> codes;
    codes.reserve(diagnostics.size());
    for (const Diagnostic& diagnostic : diagnostics) {
        codes.push_back(diagnostic.code);
    }
    return codes;
}

inline model::Dungeon dungeon_from(std::string_view bytes, Diagnostics& diagnostics) {
    const std::string text = sheet::unfenced(document::decode_text(bytes));
    return sheet::looks_like_grid(text) ? sheet::read_grid(text, catalog(), diagnostics)
                                        : sheet::read_sheet(text, catalog(), diagnostics);
}

/// Throws a `Refusal`, which fails the test with its message, if the reader finds an error.
inline model::Dungeon dungeon_from(std::string_view bytes) {
    Diagnostics diagnostics;
    model::Dungeon dungeon = dungeon_from(bytes, diagnostics);
    if (has_errors(diagnostics)) {
        throw Refusal(std::move(diagnostics));
    }
    return dungeon;
}

/// With the reader's diagnostics before the compiler's, and no rules if either found an error.
inline compile::Compiled compiled_from(std::string_view bytes) {
    Diagnostics diagnostics;
    compile::Compiled compiled = compile::compile(dungeon_from(bytes, diagnostics), catalog());
    compiled.diagnostics.insert(compiled.diagnostics.begin(), diagnostics.begin(), diagnostics.end());
    if (has_errors(diagnostics)) {
        compiled.rules.reset();
    }
    return compiled;
}

/// Throws a `Refusal` if the dungeon breaks a rule.
inline rules::Rules rules_from(std::string_view bytes) {
    compile::Compiled compiled = compiled_from(bytes);
    if (!compiled.rules) {
        throw Refusal(std::move(compiled.diagnostics));
    }
    return std::move(*compiled.rules);
}

} // namespace lintel::support
