#include "prove/findings.hpp"

#include "base/words.hpp"

#include <fmt/core.h>

namespace lintel::prove {
namespace {

std::string describe_obstacles(const std::vector<Obstacle>& obstacles) {
    if (obstacles.empty()) {
        return "no way leads on";
    }
    constexpr std::size_t most_named = 4;
    std::string text;
    for (std::size_t index = 0; index < std::min(obstacles.size(), most_named); ++index) {
        text += (index > 0 ? "; " : "") + obstacles[index].text;
    }
    return obstacles.size() > most_named ? fmt::format("{}; and {} more", text, obstacles.size() - most_named) : text;
}

} // namespace

std::string_view name_of(Verdict verdict) {
    constexpr std::array<std::string_view, 4> names{"proven", "softlock", "unfinishable", "undecided"};
    return names.at(static_cast<std::size_t>(verdict));
}

Diagnostic report_undecided(std::int64_t budget) {
    return {.code = "proof.undecided",
            .message =
                fmt::format("The proof ran out of its budget of {}, so nothing is proven.", counted(budget, "state")),
            .advice = "Raise the budget, or give one-way passages a way back."};
}

Diagnostic report_unfinishable(const std::vector<Obstacle>& obstacles) {
    return {.code = "proof.unfinishable",
            .message = fmt::format("The party cannot reach a goal: {}.", describe_obstacles(obstacles)),
            .advice = obstacles.empty() ? "Join the goal to the start."
                                        : "Put what is missing where the party can get it first.",
            .place = obstacles.empty() ? std::nullopt : obstacles.front().place,
            .source = obstacles.empty() ? SourcePosition{} : obstacles.front().source};
}

Diagnostic report_softlock(const Step& losing_step, bool spends_key, const std::vector<Obstacle>& obstacles) {
    return {.code = "proof.softlock",
            .message = fmt::format("This step can lose the game: {} After it, {}.", losing_step.text,
                                   describe_obstacles(obstacles)),
            .advice = spends_key ? "Add a key that cannot be locked away, or give this door a key of its own."
                                 : "Add a way back, or bar this step until the party has all that it needs."};
}

std::int64_t budget_for_warnings(const Options& options) {
    return options.budget / 4 + 1000;
}

Diagnostic report_unchecked_warnings() {
    return {.code = "proof.warnings_unchecked",
            .severity = Severity::warning,
            .message = "The budget ran out before it was known whether every room and part can be reached.",
            .advice = "Raise the budget."};
}

} // namespace lintel::prove
