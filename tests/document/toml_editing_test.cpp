#include "document/text.hpp"
#include "document/toml.hpp"
#include "document/toml_editing.hpp"

#include <gtest/gtest.h>

namespace lintel::document {
namespace {

/// `bytes`, edited to hold what `wanted` holds.
std::string edited(std::string_view bytes, std::string_view wanted) {
    const std::string text = decode_text(bytes);
    const auto without_sources = [](const Value& value, const auto& self) -> Value {
        Value copy = value;
        copy.source = {};
        for (std::size_t index = 0; index < value.list().size(); ++index) {
            copy.edit_list()[index] = self(value.list()[index], self);
        }
        for (const Entry& entry : value.table()) {
            copy.edit_table().set(entry.key, self(entry.value, self));
        }
        return copy;
    };
    const Value after = without_sources(parse_toml(wanted), without_sources);
    const std::string result = spliced_file(bytes, text, edit_toml(text, parse_toml(text), after));
    EXPECT_EQ(parse_toml(decode_text(result)), after) << result;
    return result;
}

TEST(TomlEditing, ChangesOneValueAndLeavesTheSpellingOfTheOthers) {
    EXPECT_EQ(edited("a=0x10 # hex\n  'b' =  1_000 # many\nc = 1979-05-27 07:32:00 \nd = +nan\n",
                     "a = 16\nb = 7\nc = 1979-05-27T07:32:00"),
              "a=0x10 # hex\n  'b' =  7 # many\nc = 1979-05-27 07:32:00 \n");
}

TEST(TomlEditing, KeepsAStringsQuotesAndEscapesWhereItCan) {
    EXPECT_EQ(edited("a = 'old'", "a = \"new\""), "a = 'new'");
    EXPECT_EQ(edited("a = 'old'", "a = \"it's\""), "a = \"it's\"");
    EXPECT_EQ(edited(R"(a = "caf\u00e9 one\t")", R"(a = "café \"two\"\t")"), R"(a = "caf\u00e9 \"two\"\t")");
    EXPECT_EQ(edited("a = 'x'", R"(a = "x\ny\n")"), "a = '''\nx\ny\n'''");
    EXPECT_EQ(edited("a = \"\"\"one \\\n   two\"\"\"", "a = 'one three'"), "a = \"\"\"one \\\n   three\"\"\"");
    EXPECT_EQ(edited("a = '''\nx\n'''", R"(a = "'''\n")"), "a = \"\"\"\n'''\n\"\"\"");
}

TEST(TomlEditing, AddsAKeyInTheFormOfItsTable) {
    const std::string_view wanted = "t = { a = 1, b = 2 }";
    EXPECT_EQ(edited("t = {a=1}", wanted), "t = {a=1, b = 2}");
    EXPECT_EQ(edited("  t . a = 1 # one", wanted), "  t . a = 1 # one\n  t . b = 2\n");
    EXPECT_EQ(edited("[t]\n\ta = 1\n\n# end\n", wanted), "[t]\n\ta = 1\n\tb = 2\n\n# end\n");
    EXPECT_EQ(edited("[t.u]\n", "t = { u = {}, b = 2 }"), "[t.u]\n\n[t]\nb = 2\n");
    EXPECT_EQ(edited("x = { t.a = 1, y = 0 }", "x = { t = { b = 2 }, y = 0 }"), "x = { t.b = 2, y = 0 }");
    EXPECT_EQ(edited("# title\n[t]\n", "n = 1\n[t]"), "# title\nn = 1\n[t]\n");
}

TEST(TomlEditing, KeepsTheCommentsOfWhatItRemoves) {
    EXPECT_EQ(edited("a = 1 # why\nb = 2\n", "b = 2"), "# why\nb = 2\n");
    EXPECT_EQ(edited("a = [1, # one\n  2, 3]\n", "a = 0"), "# one\na = 0\n");
    EXPECT_EQ(edited("b = 2\n\n[t] # why\na = 1\n[t.u]\n", "b = 2"), "b = 2\n\n# why\n");
}

TEST(TomlEditing, ChangesAListItemByItem) {
    EXPECT_EQ(edited("a = [ 1,2,3 ]", "a = [0, 1, 3, 4]"), "a = [ 0,1,3,4 ]");
    EXPECT_EQ(edited("a = [\n  1, # one\n  2,\n  3 # three\n]", "a = [1, 3, 4]"),
              "a = [\n  1, # one\n  3, # three\n  4,\n]");
    EXPECT_EQ(edited("[[t]]\na = 1\n\n# two\n[[t]]\na = 2\n\n[u]\n", "t = [{ a = 2 }, { a = 3 }]\nu = {}"),
              "\n# two\n[[t]]\na = 2\n\n[[t]]\na = 3\n\n[u]\n");
    EXPECT_EQ(edited("[t] # one\na = 1\n", "t = [{ a = 1 }, { a = 2 }]"), "[[t]] # one\na = 1\n\n[[t]]\na = 2\n");
}

TEST(TomlEditing, KeepsAFilesMarkAndLineEnds) {
    EXPECT_EQ(edited("\xEF\xBB\xBF"
                     "a = 1\r\nb = 2\nc = 3\r\n",
                     "a = 5\nb = 2\nc = 3\nd = 4"),
              "\xEF\xBB\xBF"
              "a = 5\r\nb = 2\nc = 3\r\nd = 4\r\n");
    EXPECT_EQ(edited("a = 1\rb = 2\r", "b = 2\nc = 3"), "b = 2\rc = 3\r");
}

} // namespace
} // namespace lintel::document
