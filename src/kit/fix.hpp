#pragma once

#include "kit/check.hpp"
#include "repair/repair.hpp"

#include <string>
#include <vector>

namespace lintel::kit {

struct Fix {
    struct Change {
        repair::Touch touch;
        std::optional<formats::Origin> origin; ///< if the file is Tiled's or LDtk's
    };

    std::string text;
    std::string sheet; ///< the file's own text, mended; or if it cannot be edited, a new sheet of the mended dungeon
    std::string diff;  ///< empty if `sheet` is a new one
    std::vector<Change> changes;
};

/// Up to three, best first. The text of each has been read back and proven. Throws a `Refusal` for a DOT graph.
std::vector<Fix> fixes_for(const Reading& reading, const FixOptions& options);

/// Makes the best fix that a small budget finds the advice on the proof's fault, if it has one.
void advise(prove::Proof& proof, const Reading& reading, const CheckOptions& options);

/// As `fix --json` prints them.
Value to_value(const std::vector<Fix>& fixes);
/// For people: its number and its sentences, and then its diff or its squares.
std::string describe(const Fix& fix, int number, Ink ink);

} // namespace lintel::kit
