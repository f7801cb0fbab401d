#include "pieces/pieces.hpp"

#include <algorithm>

namespace lintel::pieces {
namespace {

/// Which stairs meet which.
class Stairways {
public:
    explicit Stairways(const Overview& overview) {
        // The stairs without a link between each floor and the next.
        std::map<int, std::vector<const Placed*>> tops;
        std::map<int, std::vector<const Placed*>> bottoms;
        for (const Placed& placed : overview.things()) {
            const Thing& thing = *placed.thing;
            if (!placed.is(Trait::stairs)) {
                continue;
            }
            if (const Value* link = thing.fields.find("link")) {
                linked_[link->text()].push_back(&placed);
            } else {
                (placed.is(Trait::descends) ? tops[placed.at.floor] : bottoms[placed.at.floor - 1]).push_back(&placed);
            }
        }
        for (const auto& [link, ends] : linked_) {
            if (ends.size() == 2) {
                join(*ends[0], *ends[1]);
            }
        }
        for (auto& [floor, upper] : tops) {
            std::vector<const Placed*>& lower = bottoms[floor];
            std::ranges::stable_sort(upper, {}, &Placed::at);
            std::ranges::stable_sort(lower, {}, &Placed::at);
            for (std::size_t index = 0; index < std::min(upper.size(), lower.size()); ++index) {
                join(*upper[index], *lower[index]);
            }
        }
    }

    std::optional<Place> other_end(const Placed& stairs) const {
        const auto found = ends_.find(stairs.origin);
        return found != ends_.end() ? std::optional(found->second) : std::nullopt;
    }

    std::size_t count_linked(std::string_view link) const { return linked_.at(link).size(); }

private:
    void join(const Placed& one, const Placed& other) {
        ends_[one.origin] = other.at;
        ends_[other.origin] = one.at;
    }

    std::map<std::string_view, std::vector<const Placed*>> linked_;
    std::map<rules::Origin, Place> ends_;
};

void check_stairs(const Thing& thing, Inspection& inspection) {
    const Overview& overview = inspection.overview();
    if (overview.dungeon() == nullptr || overview.memo<Stairways>().other_end(inspection.placed())) {
        return;
    }
    if (const Value* link = thing.fields.find("link")) {
        if (inspection.is_sound(thing, "link")) {
            const std::size_t count = overview.memo<Stairways>().count_linked(link->text());
            inspection.error("stairs.unpaired",
                             count == 1 ? fmt::format("No other stairs have the link \"{}\".", link->text())
                                        : fmt::format("{} stairs have the link \"{}\".", count, link->text()),
                             "Give the same link to exactly two stairs.");
        }
        return;
    }
    const bool down = inspection.placed().is(Trait::descends);
    const int floor = inspection.at().floor + (down ? 1 : -1);
    const std::string cause = overview.has_floor(floor)
                                  ? fmt::format("floor {} has too few stairs {}", floor, down ? "up" : "down")
                                  : fmt::format("there is no floor {}", down ? "below" : "above");
    inspection.error(
        "stairs.unpaired", fmt::format("These stairs lead nowhere: {}.", cause),
        overview.has_floor(floor)
            ? "The nth > of a floor meets the nth < of the next. Add the other end, or give both one \"link\"."
            : "Each floor is a [[floor]] of a sheet. For the way in or out, draw @ or ! in their place.");
}

void lower_stairs(const Thing& /*thing*/, Lowering& lowering) {
    const Place to = *lowering.overview().memo<Stairways>().other_end(lowering.placed());
    lowering.offer({.verb = rules::Verb::climb,
                    .leads_to = to,
                    .text = fmt::format("Take the stairs {} to floor {}.",
                                        lowering.placed().is(Trait::descends) ? "down" : "up", to.floor)});
}

scene::Look stairs_look(const Thing& /*thing*/, Staging& staging) {
    const std::optional<Place> to = staging.overview().memo<Stairways>().other_end(staging.placed());
    const std::string legend = staging.placed().is(Trait::descends) ? "Stairs down" : "Stairs up";
    return {.legend = legend,
            .note = fmt::format("They come out {}.", to ? staging.where(*to) : "nowhere"),
            .leads_to = to};
}

Piece stairs(std::string_view name, char glyph, Trait way, std::string_view summary) {
    return {.name = name,
            .summary = summary,
            .traits = {Trait::walkable, Trait::stairs, way},
            .fields = {{"link", Type::name, "The two stairs with the same link meet, wherever they are."}},
            .glyphs = {{glyph}},
            .check = check_stairs,
            .lower = lower_stairs,
            .look = stairs_look};
}

} // namespace

Piece stairs_down() {
    return stairs("stairs_down", '>', Trait::descends,
                  "They lead both ways. With no link, a floor's first stairs down meet the next floor's first stairs "
                  "up, and so on, in reading order.");
}

Piece stairs_up() {
    return stairs("stairs_up", '<', Trait::arrival, "The lower end of stairs down.");
}

} // namespace lintel::pieces
