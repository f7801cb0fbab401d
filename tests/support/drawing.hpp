#pragma once

#include <string>
#include <string_view>

namespace lintel::support {

/// A floor of a sheet. The map's rows are parted by spaces and lie on lines 3, 4, ... of the text; so that a short row
/// is easy to read, no rock is added round them. `rest` follows the heading of the legend.
inline std::string floor_of(std::string_view rows, std::string_view rest = "") {
    std::string text = "[[floor]]\nmap = '''\n";
    for (const char glyph : rows) {
        text += glyph == ' ' ? '\n' : glyph;
    }
    return text.append("\n'''\n[floor.legend]\n").append(rest).append("\n");
}

} // namespace lintel::support
