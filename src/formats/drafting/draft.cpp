#include "formats/drafting/draft.hpp"

#include "base/paths.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "formats/drafting/guesses.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace lintel::formats::drafting {
namespace {

using Lines = std::vector<std::pair<std::string, Guess>>;

/// "Enemy" for "Enemy12".
std::string_view stem_of(std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789_- ") + 1);
}

/// Lines that ignore "Enemy1" and "Enemy2", or several sorts of "Item", become one.
void shorten(Lines& lines, const Census& census) {
    std::map<std::string, std::vector<std::size_t>> families;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::string& key = lines[index].first;
        const Selector selector = Selector::parse(key);
        if (lines[index].second.piece() == "ignore" && !selector.name.empty()) {
            families[selector.conditions.empty() ? std::string(stem_of(key)) + "*" : selector.name].push_back(index);
        }
    }
    for (const auto& family : families) {
        const std::string& key = family.first;
        const auto is_taken = [&](const Kind& kind) {
            return is_pattern(key) ? matches_pattern(key, kind.name) : kind.key == key;
        };
        const auto taken = static_cast<std::size_t>(std::ranges::count_if(census.kinds, is_taken));
        if (family.second.size() > 1 && taken == (is_pattern(key) ? family.second.size() : 0)) {
            const Guess first = lines[family.second.front()].second;
            std::ranges::for_each(family.second, [&](std::size_t index) { lines[index].second = {}; });
            lines.emplace_back(key, is_pattern(key) ? first : Guess{"ignore", "no lock names the other sorts"});
        }
    }
}

class Printer {
public:
    Printer(std::span<const Source> sources, const compile::Catalog& catalog)
        : sources_(sources), catalog_(catalog), census_(take_census(sources, catalog)),
          guesses_(guess(census_, catalog)) {}

    Draft run() && {
        draft_.text =
            "# A draft by lintel mapping. A wrong guess can make a broken level pass, so compare each with your\n"
            "# game, and then delete its comment. Give a meaning in place of each \"?\".\n"
            "format = 1\n";
        add_ground();
        if (sources_.size() == 1) {
            add_ends(sources_.front());
        }
        add_table("layers", layers());
        add_table("tiles", lines_of(Section::tiles));
        Lines entities = lines_of(Section::entities);
        shorten(entities, census_);
        add_table("entities", entities);
        add_table("fields", {guesses_.fields.begin(), guesses_.fields.end()});
        add_export();
        for (const Source& source : sources_.size() > 1 ? sources_ : std::span<const Source>()) {
            add_ends(source, fmt::format("\n[maps.{}]\n", document::print_toml_key(key_of(source))));
        }
        return std::move(draft_);
    }

private:
    static std::string key_of(const Source& source) {
        std::string_view path = source.path;
        while (path.starts_with("../")) {
            path.remove_prefix(3);
        }
        return std::string(path);
    }

    void add_line(std::string_view key, const Guess& guess, std::size_t width = 0) {
        std::string why = guess.why;
        std::ranges::replace_if(
            why, [](char each) { return static_cast<unsigned char>(each) < ' ' || each == 0x7F; }, ' ');
        draft_.text += fmt::format("{:{}}  {} {}\n", entry(key, guess.meaning), width,
                                   guess.is_open() ? "# yours:" : guess_mark, why);
        ++(guess.is_open() ? draft_.questions : draft_.guesses);
    }

    static std::string entry(std::string_view key, const Value& value) {
        return fmt::format("{} = {}", document::print_toml_key(key), document::print_toml_value(value));
    }

    void add_table(std::string_view name, Lines lines) {
        constexpr std::size_t widest = 48;
        std::erase_if(lines, [](const auto& line) { return line.second.meaning.is_null(); });
        std::size_t width = 0;
        for (const auto& [key, guess] : lines) {
            width = std::min(std::max(width, entry(key, guess.meaning).size()), widest);
        }
        draft_.text += lines.empty() ? "" : fmt::format("\n[{}]\n", name);
        for (const auto& [key, guess] : lines) {
            add_line(key, guess, width);
        }
    }

    Lines lines_of(Section section) const {
        Lines lines;
        for (std::size_t index = 0; index < census_.kinds.size(); ++index) {
            const Kind& kind = census_.kinds[index];
            const Guess& guess = guesses_.kinds[index];
            // That a door has no lock is worth a look, even where the name says "door" by itself.
            const bool says_nothing = kind.own && kind.variant.empty() && !kind.own->is_door() && !kind.is_label &&
                                      kind.hint.role != Role::unknown && guess.meaning.is_text() &&
                                      sense_at(index).is_like(*kind.own);
            if (kind.section == section && !says_nothing) {
                lines.emplace_back(kind.key, guess);
            }
        }
        return lines;
    }

    Lines layers() const {
        Lines lines = lines_of(Section::layers);
        const auto add = [&](const std::string& layer, const Guess& guess) {
            const auto same = std::ranges::find(lines, layer, &Lines::value_type::first);
            if (same == lines.end()) {
                lines.emplace_back(layer, guess);
            } else if (same->second.meaning != guess.meaning) {
                same->second = Guess::open("layers of several sorts have this name");
            }
        };
        for (std::size_t index = 0; index < census_.layers.size(); ++index) {
            add(census_.layers[index].layer, guesses_.layers[index]);
        }
        // To ignore a layer would take away its named things too, so only the nameless are left out.
        for (auto& [layer, guess] : lines) {
            if (guess.piece() == "ignore" && census_.layers_with_names.contains(layer)) {
                guess.meaning = "decoration";
            }
        }
        for (const Source& source : sources_) {
            for (const std::string& layer : source.project.layers_off_grid) {
                add(layer, Guess::open(R"(its grid is of another size, so it can only be "ignore")"));
            }
        }
        return lines;
    }

    Sense sense_at(std::size_t index) const {
        const Guess& guess = guesses_.kinds[index];
        return guess.meaning.is_null() ? census_.kinds[index].own.value_or(Sense{})
                                       : sense_of_name(guess.piece(), catalog_).value_or(Sense{});
    }

    void add_ground() {
        bool draws_floor = false;
        for (const Guess& layer : guesses_.layers) {
            draws_floor = draws_floor || layer.piece() == "floor" || layer.is_open();
        }
        for (std::size_t index = 0; index < census_.kinds.size(); ++index) {
            draws_floor = draws_floor || sense_at(index).is_floor() ||
                          (census_.kinds[index].section == Section::tiles && guesses_.kinds[index].is_open());
        }
        if (!draws_floor) {
            add_line("empty", {"floor", "no tile means floor, so the player walks where there is none"});
        }
        if (!draws_floor || !census_.layers.empty()) {
            add_line("outside", {"rock", "open space that walls cut off from every thing is no part of the level"});
        }
        List floors;
        for (const Source& source : sources_) {
            for (const std::string& group : source.project.groups) {
                if (has_word(group, "level storey story floor f b basement cellar attic upstairs downstairs") &&
                    std::ranges::count(floors, Value(group)) == 0) {
                    floors.emplace_back(group);
                }
            }
        }
        if (floors.size() > 1) {
            add_line("floors", {std::move(floors), "these groups are named like floors; the highest comes first"});
        }
    }

    /// A game often sets its start in code, and most maps say nothing of a goal.
    void add_ends(const Source& source, std::string heading = {}) {
        const std::vector<std::string>& levels = source.project.levels.front().extent_names;
        const Value place = List{levels.empty() ? Value(1) : Value(levels.front()), 0, 0};
        for (const auto& [trait, name] : {std::pair(Trait::start, "start"), std::pair(Trait::goal, "goal")}) {
            bool is_drawn = false;
            for (std::size_t index = 0; index < census_.kinds.size(); ++index) {
                const compile::Piece* piece = sense_at(index).piece;
                const bool fits = (piece != nullptr && piece->traits.has(trait)) ||
                                  (trait == Trait::start && census_.kinds[index].hint.role == Role::start);
                is_drawn = is_drawn || (fits && census_.kinds[index].maps.contains(source.path));
            }
            if (!is_drawn) {
                draft_.text +=
                    fmt::format("{0}# {1}  # yours: give the square of the {2}, or map an entity to \"{2}\"\n",
                                std::exchange(heading, {}), entry(name, place), name);
                ++draft_.questions;
            }
        }
    }

    /// The tile that is drawn most as this ground, and its layer.
    Table paint_of(std::string_view ground) const {
        Table paint;
        std::int64_t most = 0;
        for (std::size_t index = 0; index < census_.layers.size(); ++index) {
            const std::string& meaning = guesses_.layers[index].piece();
            for (const auto& [tile, use] : census_.layers[index].tiles) {
                const bool is_rock = use.second && (meaning == "floor" || meaning == "decoration");
                if ((is_rock ? "rock" : meaning) == ground && use.first > most) {
                    most = use.first;
                    paint = {{"layer", census_.layers[index].layer}, {"tile", tile}};
                }
            }
        }
        for (std::size_t index = 0; index < census_.kinds.size(); ++index) {
            const Kind& kind = census_.kinds[index];
            const Sense sense = sense_at(index).is_wall() ? sense_of_name("rock", catalog_).value() : sense_at(index);
            if (!kind.paint.empty() && !kind.is_ours && kind.count > most &&
                sense.is_like(sense_of_name(ground, catalog_).value())) {
                most = kind.count;
                paint = kind.paint;
            }
        }
        return paint;
    }

    void add_export() {
        std::string& text = draft_.text;
        text += "\n[export]  # what lintel export draws with; a check does not read it\n";
        text += entry("tile_size", std::clamp(sources_.front().project.tile_size, 4, 4096)) + "\n";
        const auto busiest =
            std::ranges::max_element(census_.entities_by_layer, {}, [](const auto& each) { return each.second; });
        if (busiest != census_.entities_by_layer.end()) {
            text += entry("things", busiest->first) + "\n";
        }
        for (const std::string_view ground : {"floor", "rock", "water", "magma", "ice"}) {
            if (const Table paint = paint_of(ground); !paint.empty()) {
                text += entry(ground, paint) + "\n";
            }
        }
        std::map<std::string, std::string> tilesets;
        for (const Source& source : sources_) {
            for (const auto& [name, path] : source.project.tilesets) {
                tilesets.emplace(name, normal_path_text(native_path(source.path).parent_path() / native_path(path)));
            }
        }
        for (const auto& [name, path] : tilesets) {
            text += "tilesets." + entry(name, path) + "\n";
        }
    }

    std::span<const Source> sources_;
    const compile::Catalog& catalog_;
    Census census_;
    Guesses guesses_;
    Draft draft_;
};

} // namespace

Draft draft_mapping(std::span<const Source> sources, const compile::Catalog& catalog) {
    return Printer(sources, catalog).run();
}

} // namespace lintel::formats::drafting
