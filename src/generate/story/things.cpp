#include "base/phrases.hpp"
#include "generate/names.hpp"
#include "generate/story/telling.hpp"

#include <fmt/format.h>

#include <set>
#include <tuple>

namespace lintel::generate {
namespace {

using cards::Topic;
using compile::Placed;

/// What a card's author has written on a thing stays.
void write_field(Table& fields, std::string_view key, std::string text) {
    if (!text.empty() && !fields.contains(key)) {
        fields.set(key, std::move(text));
    }
}

class ThingWriter {
public:
    explicit ThingWriter(Telling& telling) : telling_(telling), lines_(telling.lines) {}

    void write(const Placed& placed) {
        model::Thing& thing = telling_.edit(placed);
        const Telling::Room* room = telling_.room_at(placed.at);
        const Subject& subject = room != nullptr ? room->subject : nowhere_;
        const TraitSet traits = placed.piece->traits_of(thing);
        // A legend line gives the thing its words, and the map keeps its usual glyph.
        if (const std::optional<char> glyph =
                traits.has(Trait::key) ? telling_.overview.catalog().glyph_for(thing) : std::nullopt) {
            thing.glyph = {*glyph};
        }
        write_part(thing.fields, traits, subject);
        write_carried(placed, thing, subject);
        if (traits.has(Trait::goal)) {
            write_field(thing.fields, "name", telling_.story->prize);
            write_field(thing.fields, "description", lines_.fill(telling_.story->prize_description));
            thing.fields.set("worth", thing.fields["worth"].integer(std::int64_t{gold_for_a_floor} *
                                                                    telling_.dungeon.floor_count()));
        } else if (traits.has(Trait::lock)) {
            write_door(thing.fields);
        } else if (traits.has(Trait::loot)) {
            write_field(thing.fields, "description", lines_.text(Topic::chests, subject));
        } else if (traits.has(Trait::creature)) {
            write_doing(thing.fields, placed.at);
        }
    }

private:
    /// The prize is worth about as much as the chests.
    static constexpr int gold_for_a_floor = 50;

    void write_part(Table& fields, TraitSet traits, const Subject& subject) {
        if (traits.has(Trait::key) && fields["id"].text() == boss_key_id && telling_.boss != nullptr) {
            write_field(fields, "description",
                        lines_.fill("It takes both hands to lift, and bears the mark of {boss}."));
        } else if (traits.has_any({Trait::key, Trait::lever}) && !fields.contains("name")) {
            if (std::optional<Lines::Dealt> dealt =
                    lines_.deal(traits.has(Trait::key) ? Topic::keys : Topic::levers, subject)) {
                write_field(fields, "name",
                            dealt->times_before > 0 ? fmt::format("{} number {}", dealt->name, dealt->times_before + 1)
                                                    : dealt->name);
                write_field(fields, "description", std::move(dealt->text));
            }
        } else if (const cards::ToolCard* tool =
                       traits.has(Trait::held) ? cards::find_id(telling_.deck.tools, fields["id"].text()) : nullptr) {
            write_field(fields, "description", tool->description);
        }
    }

    void write_carried(const Placed& placed, model::Thing& holder, const Subject& subject) {
        List carried;
        for (const compile::Item& item : placed.items) {
            Table fields{{"piece", item.thing.piece}};
            for (const Entry& field : item.thing.fields) {
                fields.set(field.key, field.value);
            }
            write_part(fields, item.piece->traits_of(item.thing), subject);
            if (!item.thing.props.empty()) {
                fields.set("props", item.thing.props);
            }
            carried.emplace_back(std::move(fields));
        }
        if (!carried.empty()) {
            holder.fields.set("carries", carried.size() == 1 ? carried.front() : Value(carried));
        }
    }

    void write_door(Table& fields) {
        if (const cards::ToolCard* tool = cards::find_id(telling_.deck.tools, fields["needs"].text())) {
            write_field(fields, "description",
                        lines_.text(Topic::doors, {.card = tool, .facts = {{"tool", {"the " + in_words(tool->id)}}}}));
        }
        if (fields["needs"].text() == boss_key_id && telling_.boss != nullptr) {
            write_field(fields, "description",
                        lines_.fill("The mark of {boss} is cut over a keyhole as wide as a fist."));
        }
        if (fields["secret"].boolean() && !fields.contains("clue") && !fields.contains("catch")) {
            if (std::optional<Lines::Dealt> dealt = lines_.deal(Topic::secrets)) {
                write_field(fields, "clue", std::move(dealt->text));
                write_field(fields, "catch", std::move(dealt->more));
            }
        }
    }

    /// One monster of each group says what they all are doing. A cavern has several groups.
    void write_doing(Table& fields, Place at) {
        const Telling::Room* room = telling_.room_at(at);
        const compile::FloorPlan::Room* plan = telling_.overview.plan(at.floor).room_at(at.square);
        const std::string part =
            plan != nullptr && plan->squares > scene::largest_plain_room ? part_of(plan->bounds, at.square) : "";
        const cards::Card* card = telling_.card_of(fields["kind"].text());
        if (!telling_.is_leader(fields["kind"].text()) && groups_.emplace(room, card, part).second) {
            Subject subject = room != nullptr ? room->subject : nowhere_;
            subject.card = card;
            write_field(fields, "description", lines_.text(Topic::doing, subject));
        }
    }

    Telling& telling_;
    Lines& lines_;
    Subject nowhere_;
    std::set<std::tuple<const Telling::Room*, const cards::Card*, std::string>> groups_;
};

} // namespace

void write_things(Telling& telling) {
    ThingWriter writer(telling);
    for (const Placed& placed : telling.overview.things()) {
        if (placed.origin.floor > 0 && placed.terrain == 0) {
            writer.write(placed);
        }
    }
}

} // namespace lintel::generate
