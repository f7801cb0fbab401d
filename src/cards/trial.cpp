#include "cards/trial.hpp"

#include "base/words.hpp"
#include "cards/definitions.hpp"
#include "cards/drawing.hpp"
#include "compile/compile.hpp"
#include "document/text.hpp"
#include "pieces/catalog.hpp"
#include "pieces/creatures/built_in.hpp"
#include "prove/prove.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::cards {
namespace {

constexpr int passage_length = 3;
constexpr std::int64_t trial_budget = 20'000;

/// A start and a goal, with a square beside them for whatever is on trial.
model::Dungeon closet() {
    model::Floor floor{.tiles = {3, 1, {.shape = model::Shape::floor}}};
    floor.things = {{.piece = "start", .at = {0, 0}}, {.piece = "goal", .at = {1, 0}}};
    return {.floors = {std::move(floor)}};
}

/// The errors and warnings of a dungeon, as errors: the generator hands out none with a warning.
Diagnostics faults_of(const model::Dungeon& dungeon, bool with_proof) {
    compile::Compiled compiled = compile::compile(dungeon, pieces::catalog());
    Diagnostics faults = std::move(compiled.diagnostics);
    if (with_proof && compiled.rules) {
        const prove::Proof proof =
            prove::prove(*compiled.rules, {.budget = trial_budget, .detail = prove::Detail::verdict});
        if (proof.verdict == prove::Verdict::proven) {
            faults.insert(faults.end(), proof.diagnostics.begin(), proof.diagnostics.end());
        } else {
            const bool undecided = proof.verdict == prove::Verdict::undecided;
            faults.push_back({.code = "card.unsolvable",
                              .message = undecided ? "This room has too many states to prove."
                                                   : "The party cannot always take this room's prize and leave.",
                              .advice = undecided ? "Give it fewer levers and doors."
                                                  : "Check the way from the exits to the !. If it takes a tool, name "
                                                    "the tool in `needs`."});
        }
    }
    std::erase_if(faults, [](const Diagnostic& fault) { return fault.severity == Severity::note; });
    for (Diagnostic& fault : faults) {
        fault.severity = Severity::error;
    }
    return faults;
}

/// The room, with an opening at each exit and a passage to the first. The party starts in the passage, and wins at its
/// far end with the prize.
model::Dungeon testing_ground(const RoomCard& card, const Drawing& drawing, const Deck& deck) {
    model::Dungeon dungeon;
    model::Floor& floor = dungeon.floors.emplace_back();
    floor.tiles = {drawing.width() + 2 * passage_length, drawing.height() + 2 * passage_length};
    const Placing placing{&drawing, {}, {passage_length, passage_length}};
    const ThemeCard theme;
    stamp(card, placing, {theme, ""}, floor);
    dungeon.state = card.state;

    for (const Drawing::Exit each : drawing.exits) {
        floor.tiles[step(placing(each.at), each.side)].shape = model::Shape::corridor;
    }
    const Drawing::Exit exit = drawing.exits.front();
    const auto passage = [&](int steps) { return step(placing(exit.at), exit.side, steps); };
    for (int steps = 1; steps <= passage_length; ++steps) {
        floor.tiles[passage(steps)].shape = model::Shape::floor;
    }
    floor.things.push_back({.piece = "start", .at = passage(2)});
    floor.things.push_back({.piece = "goal", .at = passage(3), .fields = {{"needs", "the prize"}}});
    model::Thing prize{.piece = "key", .fields = {{"id", "the prize"}}};
    if (card.kind == Kind::boss) {
        prize.fields.set("needs", "the boss");
    }
    lay_prize(std::move(prize), placing, {theme, ""}, floor);
    for (const Drawing::Spot& spot : drawing.spots) {
        if (spot.role == Role::monster || spot.role == Role::boss) {
            floor.things.push_back({.piece = "monster", .at = placing(spot.at), .fields = {{"kind", "goblin"}}});
        } else if (spot.role == Role::treasure) {
            floor.things.push_back({.piece = "chest", .at = placing(spot.at)});
        }
        if (spot.role == Role::boss) {
            floor.things.back().fields.set("id", "the boss");
        }
    }

    if (!card.needs.empty()) {
        dungeon.starts_with.push_back(card.needs);
        const ToolCard* tool = find_id(deck.tools, card.needs);
        if (tool != nullptr && tool->tool.fields["grants"].is_text()) {
            dungeon.starts_with.push_back(tool->tool.fields["grants"].text());
        }
    }
    add_definitions(dungeon, {.deck = deck, .drop_percent = 0});
    return dungeon;
}

class Trial {
public:
    Trial(const Card& card, const Deck& deck) : card_(card), deck_(deck) {}

    Diagnostics run() && {
        if (card_.kind != Kind::layout) {
            expect_in(deck_.themes, card_.theme, "theme");
        }
        try_kind();
        for (Diagnostic& diagnostic : diagnostics_) {
            diagnostic.source = diagnostic.source ? diagnostic.source : card_.source;
        }
        return std::move(diagnostics_);
    }

private:
    template <typename Face>
    const Face& as() const {
        return static_cast<const Face&>(card_);
    }

    void try_kind() {
        switch (card_.kind) {
        case Kind::seed:
        case Kind::layout:
        case Kind::story:
        case Kind::lore:
            return;
        case Kind::mission:
            return add(try_mission(as<MissionCard>()));
        case Kind::theme:
            return try_theme(as<ThemeCard>());
        case Kind::puzzle:
        case Kind::room:
            return try_room(as<RoomCard>());
        case Kind::boss:
            try_creature(as<BossCard>().creature);
            return try_room(as<RoomCard>());
        case Kind::monster:
            return try_creature(as<MonsterCard>().creature);
        case Kind::tool:
            return try_tool(as<ToolCard>());
        case Kind::player:
            return try_definition(as<PlayerCard>().definition);
        }
    }

    void try_theme(const ThemeCard& theme) {
        try_definition(theme.definition);
        for (const model::Thing* fixture : {&theme.block, &theme.ornament}) {
            model::Dungeon dungeon = closet();
            dungeon.floor(1).paint({2, 0}, *fixture);
            add(faults_of(dungeon, false));
        }
    }

    void try_creature(const Creature& creature) {
        try_definition(creature.definition);
        for (const Creature::Form& form : creature.forms) {
            try_definition(form.definition);
        }
    }

    void try_tool(const ToolCard& card) {
        model::Dungeon dungeon = closet();
        dungeon.floor(1).things.emplace_back(card.tool).at = {2, 0};
        add(faults_of(dungeon, false));
        if (card.guardian) {
            try_definition(*card.guardian);
        }
        if (card.obstacle) {
            try_obstacle(card);
        }
    }

    /// In a passage, it must stop a party that lacks the tool, and no other.
    void try_obstacle(const ToolCard& card) {
        model::Floor floor{.tiles = {4, 1, {.shape = model::Shape::floor}}};
        floor.things = {card.tool, {.piece = "start", .at = {1, 0}}, {.piece = "goal", .at = {3, 0}}};
        floor.paint({2, 0}, *card.obstacle);
        model::Dungeon dungeon{.floors = {std::move(floor)}};
        const Diagnostics faults = faults_of(dungeon, false);
        add(faults);
        const compile::Piece* piece = pieces::catalog().find(card.obstacle->piece);
        const bool lets_through = faults_of(dungeon, true).empty();
        dungeon.floor(1).things.front().fields.set("needs", card.id);
        if (faults.empty() &&
            (piece->layer != compile::Layer::terrain || !lets_through || faults_of(dungeon, true).empty())) {
            add({{.code = "card.obstacle",
                  .message = "A tool's obstacle is terrain that the party can cross with the tool, and not without.",
                  .advice =
                      fmt::format(R"(Write {{ piece = "ground", name = "pit", crossed_with = ["{}"] }}.)", card.id),
                  .source = card.obstacle->source}});
        }
    }

    void try_definition(const model::Thing& definition) {
        model::Dungeon dungeon = closet();
        dungeon.definitions.push_back(definition);
        add_definitions(dungeon, {.deck = deck_, .drop_percent = 0});
        add(faults_of(dungeon, false));
        check_defined(dungeon, definition.source);
    }

    void try_room(const RoomCard& card) {
        expect_in(deck_.tools, card.needs, "tool");
        for (const Drawing& drawing : card.variants) {
            const model::Dungeon dungeon = testing_ground(card, drawing, deck_);
            Diagnostics faults = faults_of(dungeon, true);
            for (Diagnostic& fault : faults) {
                fault.source = fault.source ? fault.source : drawing.source;
                if (!drawing.file.empty() && fault.place) {
                    fault.source = drawing.source;
                    fault.message += fmt::format(
                        " It is at ({}, {}) in {}.", fault.place->square.x - passage_length + drawing.corner.x,
                        fault.place->square.y - passage_length + drawing.corner.y, drawing.file);
                }
            }
            add(faults);
            check_defined(dungeon, drawing.source);
        }
    }

    void check_defined(const model::Dungeon& dungeon, SourcePosition source) {
        pieces::Ids ids = pieces::undefined_monsters(dungeon);
        ids.merge(pieces::undefined_items(dungeon));
        for (const std::string& id : ids) {
            add({{.code = "id.unknown",
                  .message = fmt::format("No monster or player card is called {}.", document::quoted(id)),
                  .advice = "Name a card of the deck, or a built-in one, by its id.",
                  .source = source}});
        }
    }

    template <typename Face>
    void expect_in(const Pile<Face>& pile, const std::string& id, std::string_view noun) {
        if (id.empty() || find_id(pile, id) != nullptr) {
            return;
        }
        std::vector<std::string_view> known;
        for (const auto& card : pile) {
            known.push_back(card->id);
        }
        warn("card.never_dealt", card_.source,
             fmt::format("This card is bound to the {} {}, which the deck lacks.", noun, document::quoted(id)),
             did_you_mean(id, known));
    }

    void warn(std::string code, SourcePosition source, std::string message, std::string advice) {
        diagnostics_.push_back({std::move(code), Severity::warning, std::move(message), std::move(advice), {}, source});
    }

    /// Forms share their card's fields and maps share a legend, so one fault may be found several times.
    void add(const Diagnostics& faults) {
        for (const Diagnostic& fault : faults) {
            const auto is_same = [&](const Diagnostic& earlier) {
                return earlier.message == fault.message && earlier.source.line == fault.source.line;
            };
            if (std::none_of(diagnostics_.begin(), diagnostics_.end(), is_same)) {
                diagnostics_.push_back(fault);
            }
        }
    }

    const Card& card_;
    const Deck& deck_;
    Diagnostics diagnostics_;
};

} // namespace

Diagnostics try_out(const Card& card, const Deck& deck) {
    return Trial(card, deck).run();
}

Diagnostics try_definitions(std::vector<model::Thing> definitions) {
    model::Dungeon dungeon = closet();
    dungeon.definitions = std::move(definitions);
    return faults_of(dungeon, false);
}

} // namespace lintel::cards
