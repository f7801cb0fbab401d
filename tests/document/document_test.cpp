#include "base/limits.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "support/refusals.hpp"

#include <gmock/gmock.h>

#include <limits>

namespace lintel::document {
namespace {

using namespace std::string_literals;
using support::refusal_of;
using support::repeated;
using support::said;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

std::string decoding_refusal(const std::string& bytes) {
    return refusal_of([&] { decode_text(bytes); });
}

std::string toml_refusal(const std::string& text) {
    return refusal_of([&] { parse_toml(text); });
}

TEST(Decoding, GivesTheSameTextInEveryUnicodeEncoding) {
    const std::string clean = "aé\n😀";
    EXPECT_EQ(decode_text("\xEF\xBB\xBF" + clean), clean);
    EXPECT_EQ(decode_text("\xFF\xFE"
                          "a\0\xE9\0\n\0\x3D\xD8\x00\xDE"s),
              clean);
    EXPECT_EQ(decode_text("\xFE\xFF\0a\0\xE9\0\n\xD8\x3D\xDE\x00"s), clean);
    EXPECT_EQ(decode_text("a\0\xE9\0\n\0\x3D\xD8\x00\xDE"s), clean);
    EXPECT_EQ(decode_text("\xFF\xFE\0\0a\0\0\0\xE9\0\0\0\n\0\0\0\x00\xF6\x01\0"s), clean);
}

TEST(Decoding, EndsALineAtLfCrLfAndCr) {
    EXPECT_EQ(decode_text("a\r\nb\rc\n\nd\r\re\r"), "a\nb\nc\n\nd\n\ne\n");
}

TEST(Decoding, ReadsTheShortestFiles) {
    EXPECT_EQ(decode_text(""), "");
    EXPECT_EQ(decode_text("\xEF\xBB\xBF"), "");
    EXPECT_EQ(decode_text("\xFF\xFE"), "");
    for (const char* text : {"@", "@!", "@.!", "é"}) {
        EXPECT_EQ(decode_text(text), text);
    }
}

TEST(Decoding, NamesWhatItCannotRead) {
    EXPECT_THAT(decoding_refusal("ok\ncaf\xE9\n"), AllOf(StartsWith("2:4 file.encoding"), HasSubstr("not UTF-8")));
    EXPECT_THAT(decoding_refusal("caf\xC3"), StartsWith("1:4 file.encoding"));
    EXPECT_THAT(decoding_refusal("\xFF\xFE"
                                 "a\0b"s),
                HasSubstr("damaged or cut short"));
    for (const std::string& bytes : {"\x89PNG\r\n\x1A\n\0\0"s, "ab\0\0cd"s, "abcd\0"s}) {
        EXPECT_THAT(decoding_refusal(bytes), HasSubstr("file.not_text"));
    }
}

TEST(Controls, AreEscapedAsJsonDoesIt) {
    EXPECT_EQ(with_controls_escaped("é\t\x1b\u009B\u202Eb\u202C\n"), "é\t\\u001b\\u009b\\u202eb\\u202c\n");
}

TEST(Decoding, HoldsTheSizeLimit) {
    EXPECT_THAT(decoding_refusal(std::string(limits::file_bytes + 1, ' ')), HasSubstr("limit of 16 MiB"));
    EXPECT_EQ(decoding_refusal(std::string(limits::file_bytes, ' ')), "accepted");
}

TEST(Toml, KeepsTheWrittenOrderAndPositions) {
    const Value root = parse_toml("zebra = 1\n[\"é\"]\n  apple = [true, \"x\"]\n[middle]\n");
    std::vector<std::string> keys;
    for (const Entry& entry : root.table()) {
        keys.push_back(entry.key);
    }
    EXPECT_THAT(keys, testing::ElementsAre("zebra", "é", "middle"));
    EXPECT_EQ(root["é"].table().begin()->key_source.column, 3);
    const SourcePosition item = root["é"]["apple"].list()[1].source;
    EXPECT_EQ(std::pair(item.line, item.column), std::pair(3, 18));
}

TEST(Toml, HoldsTheNestingLimitHoweverItIsSpelt) {
    const auto brackets = [](int depth) { return "a = " + repeated("[", depth - 1) + repeated("]", depth - 1); };
    const auto dotted = [](int depth) { return repeated("a.", depth - 1) + "a = 1"; };
    const auto header = [](int depth) { return "[" + repeated("a.", depth - 2) + "a]"; };
    const auto braces = [](int depth) { return "a = " + repeated("{a=", depth - 1) + "1" + repeated("}", depth - 1); };
    for (std::string (*const spell)(int) : {+brackets, +dotted, +header, +braces}) {
        EXPECT_EQ(toml_refusal(spell(limits::nesting)), "accepted") << spell(3);
        EXPECT_THAT(toml_refusal(spell(limits::nesting + 1)), HasSubstr("limit of 64 deep")) << spell(3);
        EXPECT_THAT(toml_refusal(spell(300'000)), HasSubstr("limit of 64 deep")) << spell(3);
    }
}

TEST(Toml, DoesNotCountDotsAndBracketsInTextOrComments) {
    const std::string noise = repeated(".[{", 100);
    EXPECT_EQ(toml_refusal("a = '''\n" + noise + "'''''\nb = \"\\\"" + noise + "\" # " + noise), "accepted");
}

TEST(Toml, NamesTheCharactersThatPhonesPutIn) {
    EXPECT_THAT(toml_refusal("a = 1\nb = “x”"), AllOf(StartsWith("2:5 "), HasSubstr("curly quote")));
    EXPECT_THAT(toml_refusal("b = \"x”\n"), HasSubstr("curly quote"));
    EXPECT_THAT(toml_refusal("b\u00A0= 1"), HasSubstr("no-break space"));
    EXPECT_THAT(toml_refusal("b = \"x\nc = 1"), AllOf(StartsWith("1:7 "), HasSubstr("no closing quote")));
    EXPECT_THAT(toml_refusal("b = 'x\nc = 1"), HasSubstr("no closing quote"));
    EXPECT_THAT(toml_refusal("b = { c = \"x, d = \"y\" }\n"), HasSubstr("A quote is missing"));
    EXPECT_THAT(toml_refusal("b = \"\x01\"\n"), HasSubstr("control characters"));
    EXPECT_THAT(toml_refusal("b = lever"), HasSubstr("Text goes in quotes"));
}

TEST(Toml, CopesWithWhatTheLibraryTakesForImpossible) {
    EXPECT_THAT(toml_refusal("[=]"), HasSubstr("file.syntax"));
    EXPECT_THAT(toml_refusal("[[\n"), HasSubstr("file.syntax"));
    EXPECT_EQ(parse_toml("a = \"\"\"à l'\\\n  école \\\n の\"\"\"")["a"], "à l'école の");
}

TEST(Toml, ReadsBackWhatItPrints) {
    const Table table{{"plain", "a \"b\" \\ \t\x01 é"},
                      {"lines", "one\ntwo"},
                      {"awkward lines", "'''\n\"\"\"\r\\\n'"},
                      {"", List{1, 2.0, 1e300, -std::numeric_limits<double>::infinity(), List{}, Table{}}},
                      {"least", std::numeric_limits<std::int64_t>::min()},
                      {"long", List(60, "word")},
                      {"day", Timestamp{"2024-02-29T10:00:00Z"}},
                      {"section", Table{{"a.b", Table{{"c", false}}}}},
                      {"sections", List(2, Table{{"d", 1}})}};
    EXPECT_EQ(parse_toml(print_toml(table)).table(), table) << print_toml(table);
}

TEST(Fields, ReportsEveryFaultWhereItStands) {
    const Value root = parse_toml("light = 9\nnmae = \"x\"\nside = \"nroth\"\nat = [1]\nopen = 1\n");
    Diagnostics found;
    Fields fields(root, "a room", found);
    EXPECT_FALSE(fields.integer("light", 0, 3));
    EXPECT_FALSE(fields.direction("side"));
    EXPECT_FALSE(fields.square("at"));
    EXPECT_FALSE(fields.boolean("open"));
    EXPECT_FALSE(fields.require("name"));
    fields.finish();
    EXPECT_THAT(said(found),
                AllOf(HasSubstr("1:9 field.invalid: The field \"light\" of a room must be from 0 to 3, not 9."),
                      HasSubstr("Did you mean \"north\"?"), HasSubstr("4:6 field.invalid"),
                      HasSubstr("must be true or false"), HasSubstr("field.missing: A room needs the field \"name\"."),
                      HasSubstr("2:1 field.unknown: A room has no field \"nmae\". Did you mean \"name\"?")));
}

TEST(Fields, TakesOneForAListOfOne) {
    const Value root = parse_toml("parts = \"a\"\nside = \"East\"\n[floor]\n");
    Diagnostics found;
    Fields fields(root, "a sheet", found);
    EXPECT_THAT(fields.texts("parts"), testing::ElementsAre("a"));
    EXPECT_EQ(fields.tables("floor").size(), 1U);
    EXPECT_EQ(fields.direction("side"), Direction::east);
    fields.finish();
    EXPECT_EQ(said(found), "");
}

} // namespace
} // namespace lintel::document
