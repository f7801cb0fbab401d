#pragma once

#include "kit/check.hpp"
#include "pictures/pictures.hpp"

#include <lintel/options.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lintel::kit {

struct Exported {
    struct File {
        std::string name; ///< with no folder
        std::string bytes;
    };

    std::vector<File> files; ///< the main one first
    Diagnostics diagnostics; ///< what the format could not hold
};

struct Format;

/// One export, with what a format's writer may need. The costly parts are worked out only on request.
class Exporting {
public:
    Exporting(const Reading& source, const Format& format, const ExportOptions& chosen, std::string destination);

    const Reading& reading;
    const ExportOptions& options;
    const std::string folder; ///< that the files are for

    /// As its author wrote it. Throws a `Refusal` for a mission graph, as `rules` and `scene` do.
    const model::Dungeon& dungeon() const { return dungeon_of(reading); }
    const rules::Rules& rules() const;
    /// With the rules, the room and the concealments of the options. Only the referee's notes need puzzles solved.
    scene::Scene scene(bool solves_puzzles = false) const;
    /// With the proof, and the paths between its steps.
    const Checked& checked();
    std::optional<scene::Solution> solution() { return solution_of(checked()); }
    /// The floor and the audience of the options, with the solution if they ask for it.
    pictures::View view();

    /// The result of a format that makes one file.
    Exported file(std::string bytes, Diagnostics losses = {}) const;

    const Diagnostics& faults() const { return inspected_.diagnostics; }

private:
    const Format& format_;
    Checked inspected_;
    std::optional<Checked> checked_;
};

struct Format {
    /// The first group are the options that it heeds. Any other is refused, so that none is dropped in silence.
    enum Trait : unsigned {
        floor = 1U << 0U,
        player = 1U << 1U,
        solution = 1U << 2U,
        battle_map = 1U << 3U, ///< with `--room`
        paper = 1U << 4U,      ///< with `--one-page`
        rules = 1U << 5U,
        tileset = 1U << 15U,
        view = floor | player | solution,

        binary = 1U << 6U,       ///< not for a terminal
        folder = 1U << 7U,       ///< its files are equals, and `-o` names their folder
        keeps_faults = 1U << 8U, ///< a dungeon that breaks a rule can be written, to be mended in this format
        other_rules = 1U << 9U,  ///< it can be proven, but by rules of its own, so the verdict may change
        graphs = 1U << 10U       ///< it needs no squares, so it takes a graph sheet
    };

    std::string_view name;
    std::string_view extension;
    unsigned traits = 0;
    Exported (*write)(Exporting& job) = nullptr;

    bool has(Trait trait) const { return (traits & trait) != 0; }
};

/// Each has a line in export_formats.cpp.
std::span<const Format> export_formats();
std::vector<std::string_view> export_format_names();

/// Throws a `Refusal` for an unknown name, or for an option that the format does not heed.
const Format& export_format(std::string_view name, const ExportOptions& options);

/// Throws a `Refusal` for a dungeon that breaks a rule. Its verdict does not matter.
Exported export_as(const Reading& reading, const Format& format, const ExportOptions& options, std::string folder = {});

} // namespace lintel::kit
