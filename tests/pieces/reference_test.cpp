#include "base/words.hpp"
#include "compile/description.hpp"
#include "document/json.hpp"
#include "kit/catalog.hpp"
#include "support/sheets.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cstdlib>

namespace lintel {
namespace {

std::string type_cell(const Value& field) {
    std::vector<std::string> choices;
    for (const Value& choice : field["choices"].list()) {
        choices.push_back("`" + choice.text() + "`");
    }
    if (!choices.empty()) {
        return listed(choices, "or");
    }
    const bool has_range = field["least"].is_integer();
    return has_range ? fmt::format("{} to {}", field["least"].integer(), field["most"].integer())
                     : field["type"].text();
}

std::string default_cell(const Value& field) {
    if (field["required"].boolean()) {
        return "required";
    }
    return field["default"].is_null() ? "" : "`" + document::print_json(field["default"]) + "`";
}

/// A run of letters is given by its first and last.
std::string glyph_sentence(const List& glyphs) {
    std::vector<std::string> shown;
    for (const Value& each : glyphs) {
        const char glyph = each["glyph"].text().front();
        const Table& fields = each["fields"].table();
        if (glyph == 'a' || glyph == 'A') {
            shown.push_back(fmt::format("`{}` to `{:c}` (`{}` is the letter in lower case)", glyph, glyph + 25,
                                        fields.begin()->key));
        } else if (fields.empty()) {
            shown.push_back(fmt::format("`{}`", glyph));
        } else if (std::isalpha(glyph) == 0) {
            shown.push_back(fmt::format("`{}` (`{} = {}`)", glyph, fields.begin()->key,
                                        document::print_json(fields.begin()->value)));
        }
    }
    return shown.empty() ? "" : fmt::format(" Drawn as {}.", listed(shown, "or"));
}

std::string placing_sentence(const Value& piece) {
    if (piece["layer"] == "dungeon") {
        return fmt::format(" Written as `[[{}]]` at the top of the sheet.", piece["name"].text());
    }
    if (piece["layer"] == "terrain") {
        return " It is terrain: nothing else stands on it.";
    }
    return piece["portable"].boolean() ? " It can be carried." : "";
}

std::string reference_text() {
    const Value description = compile::description_of(kit::catalog());
    std::string text;
    for (const Value& piece : description["pieces"].list()) {
        text += fmt::format("\n## `{}`\n\n{}{}{}\n", piece["name"].text(), piece["summary"].text(),
                            placing_sentence(piece), glyph_sentence(piece["glyphs"].list()));
        List fields = piece["fields"].list();
        std::erase_if(fields, [](const Value& field) { return field["common"].boolean(); });
        if (!fields.empty()) {
            text += "\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n";
        }
        for (const Value& field : fields) {
            text += fmt::format("| `{}` | {} | {} | {} |\n", field["name"].text(), type_cell(field),
                                default_cell(field), field["summary"].text());
        }
    }
    return text;
}

TEST(Reference, TheManualSaysWhatThePiecesDeclare) {
    const std::string written = support::file_text("docs/pieces.md");
    const std::string current = written.substr(0, written.find("-->\n") + 4) + reference_text();
    if (std::getenv("LINTEL_UPDATE") != nullptr) {
        std::ofstream("docs/pieces.md", std::ios::binary) << current;
    }
    EXPECT_TRUE(support::file_text("docs/pieces.md") == current)
        << "docs/pieces.md is out of date. Run this test with LINTEL_UPDATE=1.";
}

TEST(Reference, DescribesAFieldWithItsRange) {
    const Value description = compile::description_of(kit::catalog());
    const Value& door = description["pieces"].list().at(2);
    EXPECT_EQ(door["layer"].text(), "square_or_edge");
    EXPECT_THAT(document::print_json(door["fields"]),
                testing::ContainsRegex(R"("closes_after","type":"integer",[^}]*"least":3,"most":600)"));
}

TEST(Reference, GivesAFieldItsSchema) {
    const compile::Field& gas = *kit::catalog().find("vent")->field("gas");
    EXPECT_EQ(compile::schema_of(gas, kit::catalog())["enum"], Value(List{"smoke", "frost"}));
    const compile::Field& carries = *kit::catalog().find("monster")->field("carries");
    EXPECT_THAT(document::print_json(compile::schema_of(carries, kit::catalog())),
                testing::HasSubstr(R"("enum":["key","small_key")"));
}

TEST(Catalog, EachGlyphStandsForOneThing) {
    const compile::Catalog& catalog = kit::catalog();
    for (const compile::Piece& piece : catalog.pieces()) {
        EXPECT_EQ(catalog.find(piece.name), &piece);
        for (const compile::Glyph& glyph : piece.glyphs) {
            const model::Thing thing = catalog.thing_for(glyph.character).value();
            EXPECT_EQ(thing.piece, piece.name);
            EXPECT_EQ(catalog.glyph_for(thing), glyph.character);
        }
    }
    EXPECT_FALSE(catalog.thing_for('7'));
    EXPECT_FALSE(catalog.glyph_for({.piece = "key", .fields = {{"id", "brass"}}}));
}

} // namespace
} // namespace lintel
