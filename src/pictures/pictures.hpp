#pragma once

#include "scene/scene.hpp"

#include <optional>
#include <string>

/// Maps and notes that need no library, and are the same bytes on every platform.
namespace lintel::pictures {

/// What to show. Each writer throws a `Refusal` for a floor that the scene does not have.
struct View {
    std::optional<int> floor; ///< every floor if none
    bool player = false;      ///< only `scene::players_view`
    std::optional<scene::Solution> solution;
    bool draws_solution = true; ///< if not, only the notes list it
};

std::string text(const scene::Scene& scene, const View& view = {});
std::string svg(const scene::Scene& scene, const View& view = {});
/// The referee's notes.
std::string markdown(const scene::Scene& scene, const View& view = {});
/// The same notes with their maps, as one web page that a browser prints as a booklet.
std::string booklet(const scene::Scene& scene, const View& view = {});

} // namespace lintel::pictures
