#include "cards/read.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "sheet/fence.hpp"

#include <fmt/format.h>

namespace lintel::cards {
namespace {

constexpr std::size_t longest_name = 80;
constexpr int greatest_weight = 10'000;

void read_common(const Reading& reading, Card& card) {
    document::Fields& fields = reading.fields;
    fields.require("name");
    if (const std::optional<std::string> name = fields.text("name")) {
        card.name = *name;
        card.id = id_for(*name);
        card.source = fields.any("name").source;
        if (card.id.empty() || name->size() > longest_name) {
            fields.invalid("name", fmt::format("A card's name needs a letter or a digit, and has at most {} bytes.",
                                               longest_name));
        }
    }
    card.description = fields.text("description").value_or("");
    card.weight = fields.integer("weight", 1, greatest_weight).value_or(card.weight);
    card.props = fields.table("props").table();
    if (card.kind == Kind::story || card.kind == Kind::lore) {
        card.lore = read_lore(fields, reading.diagnostics);
    } else if (card.kind != Kind::seed && card.kind != Kind::layout && card.kind != Kind::player &&
               card.kind != Kind::mission) {
        document::Fields lore(fields.table("lore"), "a card's lore", reading.diagnostics);
        card.lore = read_lore(lore, reading.diagnostics);
        lore.finish();
    }
    if (card.kind != Kind::seed && card.kind != Kind::theme && card.kind != Kind::tool && card.kind != Kind::player) {
        card.theme = id_for(fields.text("theme").value_or(""));
    }
}

void read_seed(const Reading& reading, SeedCard& card) {
    const Value& seed = reading.fields.any("seed");
    card.seed = seed.is_integer() ? std::to_string(seed.integer()) : reading.fields.text("seed").value_or(card.name);
    if (seed.is_text() && card.seed.empty()) {
        reading.fields.invalid("seed", "A seed may not be empty.", "Leave it out to use the card's name.");
    }
}

void read_fixture(const Reading& reading, document::Fields& roles, std::string_view role, model::Thing& fixture) {
    const Value& written = roles.any(role);
    std::optional<model::Thing> thing = written.is_null() ? std::nullopt : reading.sheet.thing(written);
    if (thing && !traits_of(*thing).has(Trait::furniture)) {
        roles.invalid(role, fmt::format("A theme's {} is a fixture.", role),
                      "Write it as { piece = \"fixture\", name = \"ice column\" }.");
    } else if (thing) {
        fixture = std::move(*thing);
    }
}

void read_theme(const Reading& reading, ThemeCard& card) {
    document::Fields roles(reading.fields.table("roles"), "a theme's roles", reading.diagnostics);
    std::vector<std::string_view> liquids;
    for (const compile::Piece& piece : card_catalog().pieces()) {
        if (piece.traits.has(Trait::liquid)) {
            liquids.push_back(piece.name);
        }
    }
    card.liquid.piece = liquids[roles.choice("liquid", liquids).value_or(0)];
    read_fixture(reading, roles, "block", card.block);
    read_fixture(reading, roles, "ornament", card.ornament);
    roles.finish();

    card.definition = {.piece = "theme", .fields = {{"id", card.id}, {"name", card.name}}, .source = card.source};
    if (const Value& palette = reading.fields.table("palette"); !palette.is_null()) {
        card.definition.fields.set("palette", palette);
    }
    card.definition.props = card.props;
}

template <typename Face, typename Read>
std::shared_ptr<Card> read_as(Kind kind, const Reading& reading, Read read) {
    const auto card = std::make_shared<Face>();
    card->kind = kind;
    read_common(reading, *card);
    read(reading, *card);
    reading.fields.finish();
    return card;
}

std::shared_ptr<Card> read_kind(Kind kind, const Reading& reading) {
    switch (kind) {
    case Kind::seed:
        return read_as<SeedCard>(kind, reading, read_seed);
    case Kind::layout:
        return read_as<LayoutCard>(kind, reading, read_layout);
    case Kind::theme:
        return read_as<ThemeCard>(kind, reading, read_theme);
    case Kind::puzzle:
        return read_as<PuzzleCard>(kind, reading, read_room);
    case Kind::room:
        return read_as<RoomCard>(kind, reading, read_room);
    case Kind::monster:
        return read_as<MonsterCard>(kind, reading, read_monster);
    case Kind::boss:
        return read_as<BossCard>(kind, reading, read_boss);
    case Kind::tool:
        return read_as<ToolCard>(kind, reading, read_tool);
    case Kind::player:
        return read_as<PlayerCard>(kind, reading, read_player);
    case Kind::story:
        return read_as<StoryCard>(kind, reading, read_story);
    case Kind::mission:
        return read_as<MissionCard>(kind, reading, read_mission);
    case Kind::lore:
        return read_as<Card>(kind, reading, [](const Reading&, Card&) {});
    }
    return nullptr;
}

std::shared_ptr<Card> read_text(std::string text, const std::string& file, const Files& files,
                                Diagnostics& diagnostics) {
    const Value root = document::parse_toml(text);
    document::Fields fields(root, "this card", diagnostics);
    document::require_format(fields, format, "card");
    if (!fields.has("card")) {
        diagnostics.push_back(
            {.code = "field.missing",
             .message = "This file does not say what kind of card it is.",
             .advice = "Add a line such as card = \"room\", or name the file in the deck's `without`.",
             .source = {1, 1}});
    }
    const std::optional<int> kind = fields.choice("card", kind_names);
    if (!kind) {
        return nullptr;
    }
    sheet::Reader sheet(card_catalog(), text, diagnostics);
    const std::shared_ptr<Card> card =
        read_kind(static_cast<Kind>(*kind), {fields, sheet, diagnostics, root, file, files});
    if (card->text.empty()) {
        card->text = std::move(text);
    }
    return card;
}

} // namespace

std::shared_ptr<Card> read_card(std::string_view bytes, const std::string& file, Diagnostics& diagnostics,
                                const Files& files) {
    Diagnostics found;
    std::shared_ptr<Card> card;
    try {
        card = read_text(sheet::unfenced(document::decode_text(bytes)), file, files, found);
    } catch (const Refusal& refusal) {
        found = refusal.diagnostics();
    }
    add_from_file(diagnostics, found, file);
    if (card == nullptr || has_errors(found)) {
        return nullptr;
    }
    card->file = file;
    return card;
}

void add_from_file(Diagnostics& diagnostics, const Diagnostics& found, const std::string& file) {
    for (Diagnostic diagnostic : found) {
        if (diagnostic.file.empty()) {
            diagnostic.file = file;
        }
        diagnostic.place.reset(); // a card's map is on no floor
        diagnostics.push_back(std::move(diagnostic));
    }
}

Refusal refusal_in_file(const Refusal& refusal, const std::string& file) {
    Diagnostics diagnostics;
    add_from_file(diagnostics, refusal.diagnostics(), file);
    return Refusal(std::move(diagnostics), refusal.blame());
}

} // namespace lintel::cards
