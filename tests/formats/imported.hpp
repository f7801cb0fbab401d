#pragma once

#include "formats/formats.hpp"
#include "prove/prove.hpp"
#include "support/contents.hpp"
#include "support/refusals.hpp"
#include "support/sheets.hpp"

#include <gmock/gmock.h>

namespace lintel::formats {

using namespace support;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

inline Reading imported(std::string_view bytes, const std::string& mapping = {}) {
    return read(bytes, catalog(), {.mapping = mapping});
}

inline std::string import_refusal(std::string_view bytes, const std::string& mapping = {}) {
    return refusal_of([&] { imported(bytes, mapping); });
}

/// With the reasons, if it is invalid.
inline std::string verdict_of(const Reading& reading) {
    if (has_errors(reading.diagnostics)) {
        return "invalid " + said(reading.diagnostics);
    }
    if (reading.mission) {
        return std::string(name_of(prove::prove(formats::lower(*reading.mission)).verdict));
    }
    const compile::Compiled compiled = compile::compile(*reading.dungeon, catalog());
    return compiled.rules ? std::string(name_of(prove::prove(*compiled.rules).verdict))
                          : "invalid " + said(compiled.diagnostics);
}

/// The sheet of an import, from its first map on.
inline std::string drawn(const Reading& reading) {
    const std::string text = sheet::write_sheet(*reading.dungeon, catalog());
    return text.substr(text.find("map = '''\n") + 10);
}

} // namespace lintel::formats
