#include "sheet/fence.hpp"

#include <gtest/gtest.h>

namespace lintel::sheet {
namespace {

TEST(Fence, IsBlankedWithItsProseAndLinesKeepTheirNumbers) {
    EXPECT_EQ(unfenced("Here it is:\n```toml\na = 1\n```\nEnjoy.\n"), "\n\na = 1\n");
    EXPECT_EQ(unfenced("~~~\n[[floor]]\n~~~\n"), "\n[[floor]]\n");
}

TEST(Fence, IsNeitherWaterNorPartOfAText) {
    for (const std::string text : {"~~~\n@.!\n~~~\n", "note = '''\n```\ncode\n```\n'''\n"}) {
        EXPECT_EQ(unfenced(text), text);
    }
}

} // namespace
} // namespace lintel::sheet
