#include "generate/reroll/room_named.hpp"

#include "base/words.hpp"
#include "document/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::generate {
namespace {

constexpr std::size_t most_rooms_listed = 8;

std::string address_of(NamedRoom named) {
    return fmt::format("{}:{}", named.floor, named.room->number);
}

} // namespace

NamedRoom room_named(const compile::Overview& overview, std::string_view name) {
    const std::string plain = lower_case(document::trimmed(name));
    const model::RoomContent nameless;
    std::vector<NamedRoom> by_id;
    std::vector<NamedRoom> by_other;
    std::vector<std::string_view> known;
    for (int floor = 1; floor <= overview.last_floor(); ++floor) {
        for (const compile::FloorPlan::Room& room : overview.plan(floor).rooms()) {
            const model::RoomContent& said = room.content >= 0 ? overview.floor(floor).rooms[room.content] : nameless;
            const NamedRoom named{floor, &room};
            if (said.id == name) {
                by_id.push_back(named);
            } else if (plain == address_of(named) || plain == std::to_string(room.number) ||
                       plain == lower_case(said.name)) {
                by_other.push_back(named);
            }
            known.insert(known.end(), {said.id, said.name});
        }
    }
    const std::vector<NamedRoom>& found = by_id.empty() ? by_other : by_id;
    if (found.size() == 1) {
        return found.front();
    }
    if (found.empty()) {
        std::erase(known, "");
        const std::string guess = did_you_mean(name, known);
        throw Refusal(
            {{.code = "reroll.room",
              .message = fmt::format("There is no room called {}.", document::quoted(name)),
              .advice = guess.empty() ? "Give its id, its name, or its floor and number as in 1:4." : guess}});
    }
    std::vector<std::string> choices(std::min(found.size(), most_rooms_listed));
    std::ranges::transform(std::span(found).first(choices.size()), choices.begin(), address_of);
    throw Refusal({{.code = "reroll.room",
                    .message = fmt::format("{} rooms are called {}.", found.size(), document::quoted(name)),
                    .advice = fmt::format("Give its floor and number: {}.", listed(choices, "or"))}});
}

} // namespace lintel::generate
