#pragma once

#include "base/diagnostic.hpp"
#include "pictures/pictures.hpp"

#include <string>
#include <vector>

/// The exports that need Cairo. The core is built without them.
namespace lintel::print {

enum class Paper { a4, letter };

std::string png(const scene::Scene& scene, const pictures::View& view = {});
/// A booklet: the premise and the tables, then each map facing its key. For the players, a page for each floor.
std::string pdf(const scene::Scene& scene, const pictures::View& view = {}, Paper paper = Paper::a4);
/// The map and a brief key on one page. Throws a `Refusal` if they cannot fit.
std::string one_page(const scene::Scene& scene, const pictures::View& view = {}, Paper paper = Paper::a4);
/// A PDF of one-inch squares, tiled over as many pages as it takes.
std::string battle_map(const scene::Scene& scene, const pictures::View& view = {}, Paper paper = Paper::a4);

/// The files of an export to a virtual tabletop, and what its format could not hold.
struct Bundle {
    struct File {
        std::string name;
        std::string bytes;
    };

    std::vector<File> files;
    Diagnostics losses;
};

/// The files are called `name`-1, `name`-2 and so on. No solution is drawn.
Bundle uvtt(const scene::Scene& scene, const pictures::View& view = {}, std::string_view name = {});
Bundle foundry(const scene::Scene& scene, const pictures::View& view = {}, std::string_view name = {});
/// One ZIP file, with the scenes and the notes as an adventure.
Bundle foundry_module(const scene::Scene& scene, const pictures::View& view, std::string_view name);

/// The comment that ends that file.
inline constexpr std::string_view module_comment = "A Foundry module, made by Lintel";

} // namespace lintel::print
