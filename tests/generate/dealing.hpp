#pragma once

#include "generate/generate.hpp"
#include "support/sheets.hpp"

#include <gmock/gmock.h>

#include <initializer_list>
#include <string>
#include <vector>

namespace lintel::generate {

using support::catalog;
using testing::HasSubstr;

inline Request with(Request request, std::initializer_list<const char*> settings) {
    for (const char* setting : settings) {
        request.add_setting(setting);
    }
    return request;
}

inline Request seeded(Request request, int seed) {
    request.seed = std::to_string(seed);
    return request;
}

inline Request with_everything(Request request) {
    return with(std::move(request), {"hazard_cave=1", "water=1", "rubble=1", "rest_station=1", "lift=1", "timed_door=1",
                                     "needs_all_door=1", "spikes=8", "key_master=1", "bolt_gun=0.5", "gas_trap=1"});
}

inline Request unstocked(Request request) {
    request.without.assign(stocking_steps().begin(), stocking_steps().end());
    return request;
}

inline model::Dungeon dealt(const Request& request, int seed) {
    return generate(seeded(request, seed), catalog()).dungeon;
}

inline std::string sheet_of(const model::Dungeon& dungeon) {
    return sheet::write_sheet(dungeon, catalog());
}

/// The messages and the advice of the refusal that the call must end in.
template <typename Call>
std::string refusal_of(Call call) {
    try {
        call();
    } catch (const Refusal& refusal) {
        std::string text;
        for (const Diagnostic& diagnostic : refusal.diagnostics()) {
            text += diagnostic.message + " " + diagnostic.advice + "\n";
        }
        return text;
    }
    return "not refused";
}

inline std::string why_refused(const Request& request) {
    return refusal_of([&] { generate(request, catalog()); });
}

/// With a `field`, only those that have it.
inline std::vector<model::Thing> things_on(const model::Floor& floor, std::string_view piece,
                                           std::string_view field = {}) {
    std::vector<model::Thing> things;
    for (const model::Thing& thing : floor.things) {
        if (thing.piece == piece && (field.empty() || thing.fields.contains(field))) {
            things.push_back(thing);
        }
    }
    return things;
}

inline int count_in(const model::Dungeon& dungeon, std::string_view piece, std::string_view field = {}) {
    std::size_t count = 0;
    for (const model::Floor& floor : dungeon.floors) {
        count += things_on(floor, piece, field).size();
    }
    return static_cast<int>(count);
}

} // namespace lintel::generate
