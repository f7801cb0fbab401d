#include "base/phrases.hpp"
#include "base/words.hpp"
#include "pictures/lettering.hpp"
#include "pictures/notes/document.hpp"
#include "pictures/notes/rooms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

namespace lintel::pictures {
namespace {

Article article_of(const scene::Section& section) {
    Article article{printable(section.title), section.is_rolled ? fmt::format("d{}", section.rows.size()) : ""};
    if (!section.note.empty()) {
        article.paragraph().add(section.note);
    }
    int number = 0;
    for (const scene::Section::Row& row : section.rows) {
        const bool is_alone = section.rows.size() == 1 && row.lead.empty() && !section.is_rolled;
        (is_alone ? article.paragraph() : article.item(0, section.is_rolled ? ++number : 0)).add_bold(row.lead);
        article.continue_with(row.description);
        if (!row.note.empty()) {
            (article.blocks.back().depth == 0 ? article.blocks.back() : article.paragraph(1))
                .add_italic(row.verdict)
                .add(row.note);
        } else {
            article.blocks.back().add_italic(row.verdict);
        }
    }
    return article;
}

/// On a single page, a table's monsters have their figures in the first room that holds their like.
scene::Section with_figures_in_rooms(scene::Section section, const Atlas& atlas) {
    std::map<std::string_view, Place> first_with;
    for (const Chart& chart : atlas.charts()) {
        for (const RoomEntry& entry : chart.rooms) {
            for (const scene::Sprite* thing : entry.things) {
                if (thing->look.traits.has(Trait::creature)) {
                    first_with.try_emplace(thing->look.note, Place{chart.floor().number, thing->at});
                }
            }
        }
    }
    const int from_floor = atlas.charts().size() == 1 ? atlas.charts().front().floor().number : 0;
    for (scene::Section::Row& row : section.rows) {
        if (const auto found = first_with.find(row.note); found != first_with.end()) {
            row.verdict.clear();
            row.note = fmt::format("Figures {}.", atlas.scene().where(found->second, from_floor));
        }
    }
    return section;
}

Article locks_of(const Atlas& atlas, const Chart& chart) {
    Article article{"Locks and keys"};
    for (const Atlas::Lock* lock : atlas.locks_on(chart)) {
        Block& item = article.item()
                          .add_bold(lock->badge.label + ":")
                          .add(atlas.describe_lock(*lock, chart.floor().number) + ".");
        const auto door = std::ranges::find_if(lock->bearers, [&](const auto& bearer) {
            const scene::Look& look = bearer.second->look;
            return bearer.first == chart.floor().number && !look.bypass.empty() &&
                   look.badges.front().label == lock->badge.label;
        });
        item.add(door != lock->bearers.end() ? door->second->look.bypass : "");
    }
    return article;
}

std::vector<Article> entries_of_areas(const scene::Scene& scene) {
    std::vector<Article> entries;
    for (const scene::Area& area : scene.areas) {
        Article& entry = entries.emplace_back(Article{capitalized(printable(area.name))});
        entry.add_prose(area.description);
        for (const scene::Look& thing : area.things) {
            entry.item().add_bold(caption_of(thing) + ".").add(thing.note);
            entry.continue_with(thing.description);
        }
    }
    for (const scene::Passage& passage : scene.passages) {
        const auto add_way = [&](int from, int to) {
            entries[from]
                .item()
                .add_bold(fmt::format("To {}{}:", scene.areas[to].name, passage.is_one_way ? ", one way" : ""))
                .add(passage.note.empty() ? "Open." : passage.note);
        };
        add_way(passage.from, passage.to);
        if (!passage.is_one_way) {
            add_way(passage.to, passage.from);
        }
    }
    return entries;
}

/// Steps that follow one another in one place share a line, unless the map numbers each of them.
Article walkthrough_of(const Atlas& atlas, const scene::Solution& solution) {
    Article article{solution.title()};
    const int from_floor = atlas.scene().floors.size() == 1 ? 1 : 0;
    std::string last_place;
    for (int index = 0; index < std::ssize(solution.steps); ++index) {
        const std::string place = atlas.scene().where(solution.steps[index].at, from_floor);
        if (std::exchange(last_place, place) != place || atlas.view().draws_solution) {
            // In a graph, the step that enters an area names it.
            article.item(0, static_cast<int>(article.blocks.size()) + 1)
                .add(atlas.scene().is_graph() ? "" : capitalized(place) + ":");
        }
        std::string text = atlas.step_text(index);
        const int first = index;
        while (index + 1 < std::ssize(solution.steps) && !atlas.view().draws_solution && !atlas.loses_at(index + 1) &&
               text.ends_with('.') && atlas.step_text(index + 1) == text &&
               atlas.scene().where(solution.steps[index + 1].at, from_floor) == place) {
            ++index;
        }
        if (index > first) {
            text.insert(text.size() - 1, fmt::format(" (\u00D7{})", index - first + 1));
        }
        article.blocks.back().add(text).add(atlas.loses_at(index) ? solution.last_words() : "");
    }
    return article;
}

} // namespace

Notes notes_of(const Atlas& atlas, Extent extent) {
    const scene::Scene& scene = atlas.scene();
    Notes notes{atlas.title()};
    add_sentence(notes.subtitle, scene.is_graph() ? counted(std::ssize(scene.areas), "area") : atlas.scale());
    add_sentence(notes.subtitle, printable(scene.rules));
    if (scene.floors.size() > 1 && !atlas.view().player) {
        add_sentence(notes.subtitle, "Room 2.7 is room 7 of floor 2");
    }
    Article premise;
    premise.add_prose(scene.description);
    if (!premise.blocks.empty()) {
        notes.front.push_back(std::move(premise));
    }
    for (const scene::Section& section : scene.sections) {
        using Standing = scene::Section::Standing;
        if (section.standing == Standing::table || extent == Extent::full) {
            (section.standing == Standing::appendix ? notes.back : notes.front)
                .push_back(article_of(extent == Extent::brief ? with_figures_in_rooms(section, atlas) : section));
        }
    }
    std::ranges::move(entries_of_areas(scene), std::back_inserter(notes.front));
    for (const Chart& chart : atlas.charts()) {
        Chapter& chapter = notes.floors.emplace_back(Chapter{&chart});
        if (atlas.view().player) {
            continue;
        }
        chapter.articles = entries_of(atlas, chart, extent);
        if (Article locks = locks_of(atlas, chart); !locks.blocks.empty() && extent == Extent::full) {
            chapter.articles.push_back(std::move(locks));
        }
    }
    const std::optional<scene::Solution>& solution = atlas.view().solution;
    if (solution && !solution->steps.empty() && (extent == Extent::full || atlas.view().draws_solution)) {
        notes.back.push_back(walkthrough_of(atlas, *solution));
    }
    return notes;
}

} // namespace lintel::pictures
