#include "osrlib/format/writer.hpp"

#include "osrlib/osrlib.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::osrlib {
namespace {

bool has_props(const model::Dungeon& dungeon) {
    const auto any = [](const auto& items) {
        return std::any_of(items.begin(), items.end(), [](const auto& item) { return !item.props.empty(); });
    };
    const auto on_floor = [&](const model::Floor& floor) {
        return any(floor.things) || any(floor.terrains) || any(floor.rooms);
    };
    return !dungeon.props.empty() || any(dungeon.definitions) ||
           std::any_of(dungeon.floors.begin(), dungeon.floors.end(), on_floor);
}

} // namespace

std::string edge_key(Square square, Direction side) {
    return fmt::format("{},{}:{}", square.x, square.y, name_of(side));
}

void report_loss(Diagnostics& losses, std::string message) {
    losses.push_back({.code = "export.lost", .severity = Severity::warning, .message = std::move(message)});
}

Value write(const model::Dungeon& dungeon, const rules::Rules& rules, const scene::Scene& scene, Diagnostics& losses) {
    Table document{{"kind", "adventure"}, {"schema_version", written_schema}, {"engine_version", "1.6.0"}};
    document.append("payload", rules.script ? restore(dungeon, rules, losses) : translate(rules, scene, losses));
    if (has_props(dungeon)) {
        report_loss(losses, "osrlib has no place for props.");
    }
    return document;
}

} // namespace lintel::osrlib
