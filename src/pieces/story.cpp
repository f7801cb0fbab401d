#include "base/phrases.hpp"
#include "base/words.hpp"
#include "pieces/creatures/accounts.hpp"

#include <algorithm>

/// The tables at the front of the referee's notes. They change no rule.
namespace lintel::pieces {
namespace {

void stage_hooks(Staging& staging) {
    scene::Section section;
    for (const Thing* hook : staging.overview().dungeon()->definitions_of("hook")) {
        section.rows.push_back({.description = hook->fields["text"].text()});
    }
    std::int64_t worth = 0;
    for (const Placed& placed : staging.overview().things()) {
        worth += placed.is(Trait::goal) ? placed.thing->fields["worth"].small_integer() : 0;
    }
    if (worth > 0 && !section.rows.empty()) {
        section.rows.back().note = fmt::format("The prize is worth {}.", gold_text(worth, staging));
    }
    section.is_rolled = section.rows.size() > 1;
    section.title = section.is_rolled ? "Hooks" : "Hook";
    staging.add(std::move(section));
}

void stage_rumours(Staging& staging) {
    scene::Section section{.title = "Rumours", .is_rolled = true};
    for (const Thing* rumour : staging.overview().dungeon()->definitions_of("rumour")) {
        std::string verdict = rumour->fields["false"].boolean() ? "False" : "True";
        if (const List& about = rumour->fields["about"].list(); about.size() == 3) {
            const Place place{about[0].small_integer(), {about[1].small_integer(), about[2].small_integer()}};
            verdict += " (" + staging.scene().where(place, staging.scene().floors.size() == 1 ? 1 : 0) + ")";
        }
        section.rows.push_back({{}, rumour->fields["text"].text(), verdict + ".", rumour->fields["truth"].text()});
    }
    staging.add(std::move(section));
}

void stage_encounters(Staging& staging) {
    scene::Section section{.title = "Wandering monsters", .is_rolled = true};
    section.note = staging.ruleset().say("wandering", "Bring one on when the party lingers, or makes a loud noise.");
    for (const Thing* encounter : staging.overview().dungeon()->definitions_of("encounter")) {
        const std::string& kind = encounter->fields["kind"].text();
        const int count = scene::heads_in(std::clamp(encounter->fields["count"].small_integer(1), 1, 100) *
                                          staging.ruleset().headcount());
        const std::string name = kind_name(kind, staging.overview());
        section.rows.push_back({(count == 1 ? capitalized(name) : fmt::format("{} {}", count, plural_of(name))) + ".",
                                encounter->fields["doing"].text(),
                                count == 1 ? "" : "Each:", monster_text(kind, false, staging)});
    }
    staging.add(std::move(section));
}

} // namespace

Piece hook() {
    return {.name = "hook",
            .summary = "Why the party comes, for the referee's notes.",
            .layer = Layer::dungeon,
            .fields = {{"text", Type::text, "Who wants what, and what they offer.", true}},
            .stage_dungeon = stage_hooks};
}

Piece rumour() {
    return {.name = "rumour",
            .summary = "What the party may hear before it sets out, for the referee's notes.",
            .layer = Layer::dungeon,
            .fields = {{"text", Type::text, "What is said.", true},
                       {"false", Type::boolean, "It is not true.", false, false},
                       {"truth", Type::text, "What the referee should know of it."},
                       {"about", Type::place, "The place that it tells of. The notes name the room."}},
            .stage_dungeon = stage_rumours};
}

Piece encounter() {
    return {.name = "encounter",
            .summary = "A wandering monster, for the referee's notes. The proof and the runtime leave it out.",
            .layer = Layer::dungeon,
            .fields = {{"kind", Type::name, "As for a `monster`.", true},
                       {"count", Type::integer, "How many meet a party of four.", false, 1, 1, 100},
                       {"doing", Type::text, "What they are doing."}},
            .stage_dungeon = stage_encounters};
}

} // namespace lintel::pieces
