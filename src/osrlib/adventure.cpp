#include "osrlib/adventure.hpp"

namespace lintel::osrlib {

std::string_view Adventure::area_at(Place place) const {
    if (place.floor < 1 || place.floor > static_cast<int>(levels.size())) {
        return {};
    }
    const Level& level = levels[place.floor - 1];
    const int area = level.areas.get(place.square, -1);
    return area < 0 ? std::string_view() : level.area_ids[area];
}

int Adventure::floor_of(std::string_view dungeon_id, int level_number) const {
    for (std::size_t index = 0; index < levels.size(); ++index) {
        if (levels[index].number == level_number && levels[index].dungeon_id == dungeon_id) {
            return static_cast<int>(index) + 1;
        }
    }
    return 0;
}

rules::Changes Adventure::setting(std::string_view key, const Value& value) const {
    rules::Changes changes;
    if (const auto flag = flags.find(key); flag != flags.end()) {
        for (const FlagValue& known : flag->second) {
            changes.push_back(known.value == value ? rules::Change::set(known.variable)
                                                   : rules::Change::unset(known.variable));
        }
    }
    return changes;
}

} // namespace lintel::osrlib
