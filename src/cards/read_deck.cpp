#include "base/words.hpp"
#include "cards/deck.hpp"
#include "cards/read.hpp"
#include "cards/trial.hpp"
#include "document/fields.hpp"
#include "document/text.hpp"
#include "document/toml.hpp"
#include "sheet/fence.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace lintel::cards {
namespace {

constexpr std::string_view built_in_prefix = "builtin:";
constexpr std::size_t most_cards = 10'000;

/// What follows "builtin:" for all the cards of each kind.
constexpr std::array<std::string_view, kind_names.size()> group_names{"seeds",   "layouts",  "themes", "puzzles",
                                                                      "rooms",   "monsters", "bosses", "tools",
                                                                      "players", "stories",  "lore",   "missions"};

Pile<Card> built_ins_named(std::string_view name) {
    const std::string word = lower_case(name);
    if (word == "all") {
        return built_in_deck().cards;
    }
    if (word == "starter") {
        return starter_cards();
    }
    const std::string pattern = is_pattern(word) ? word : id_for(word);
    Pile<Card> named;
    for (const auto& card : built_in_cards().cards) {
        if (word == group_names[static_cast<std::size_t>(card->kind)] || matches(pattern, card->id)) {
            named.push_back(card);
        }
    }
    return named;
}

/// The built-in cards and the files that a list names.
struct Selection {
    std::map<std::string, std::shared_ptr<const Card>> built_ins;
    std::map<std::string, SourcePosition> paths;
};

std::vector<std::string_view> names_of_groups() {
    std::vector<std::string_view> names{"all", "starter"};
    names.insert(names.end(), group_names.begin(), group_names.end());
    return names;
}

class DeckReader {
public:
    DeckReader(const std::string& path, const Files& files, Diagnostics& diagnostics)
        : path_(path), files_(files), diagnostics_(diagnostics) {}

    Deck read() {
        const std::optional<std::string> bytes = files_.read(path_);
        if (!bytes) {
            throw Refusal("file.missing", "There is no such deck.");
        }
        const Value root = document::parse_toml(sheet::unfenced(document::decode_text(*bytes)));
        if (root.table().contains("card")) {
            throw Refusal("deck.not_a_deck", "This is a card, not a deck. List it in a deck's `cards`.",
                          root["card"].source);
        }
        document::Fields fields(root, "a deck", diagnostics_);
        document::require_format(fields, format, "deck");
        fields.require("cards");
        const Selection listed = select(fields, "cards", Severity::error);
        const Selection unwanted = select(fields, "without", Severity::warning);

        Deck deck = tried(gather(listed, unwanted));
        deck.name = fields.text("name").value_or("");
        deck.description = fields.text("description").value_or("");
        deck.settings = fields.table("settings").table();
        deck.file = path_;
        deck.source = root["cards"].source;
        fields.table("props");
        fields.finish();
        return deck;
    }

private:
    Selection select(document::Fields& fields, std::string_view key, Severity if_absent) {
        Selection selection;
        const std::vector<std::string> entries = fields.texts(key);
        const Value& written = fields.any(key);
        std::set<std::string_view> seen;
        for (std::size_t index = 0; index < entries.size(); ++index) {
            const SourcePosition source =
                written.list().size() == entries.size() ? written.list()[index].source : written.source;
            if (!seen.insert(entries[index]).second) {
                continue;
            }
            if (lower_case(entries[index]).starts_with(built_in_prefix)) {
                add_built_ins(selection, std::string_view(entries[index]).substr(built_in_prefix.size()), source);
            } else {
                add_files(selection, entries[index], source, if_absent);
            }
            if (std::max(selection.paths.size(), seen.size()) > most_cards) {
                throw Refusal("limit.cards",
                              fmt::format("The deck lists more than {} cards, which is the limit.", most_cards),
                              source);
            }
        }
        return selection;
    }

    void add_built_ins(Selection& selection, std::string_view name, SourcePosition source) {
        const Pile<Card> named = built_ins_named(name);
        if (named.empty()) {
            diagnostics_.push_back({.code = "card.unknown",
                                    .message = fmt::format("No built-in card is called {}.", document::quoted(name)),
                                    .advice = built_in_near(name, names_of_groups()),
                                    .source = source});
        }
        for (const auto& card : named) {
            selection.built_ins.emplace(card->id, card);
        }
    }

    void add_files(Selection& selection, std::string entry, SourcePosition source, Severity if_absent) {
        std::replace(entry.begin(), entry.end(), '\\', '/');
        std::vector<std::string> paths = expand(path_, entry, files_);
        if (paths.empty() && !is_pattern(entry)) {
            paths = expand(path_, entry.empty() ? "**" : entry + "/**", files_);
        }
        for (const std::string& path : paths) {
            selection.paths.emplace(path, source);
        }
        selection.paths.erase(beside("", path_));
        if (!paths.empty()) {
            return;
        }
        const bool is_built_in = find(built_in_cards().cards, entry) != nullptr;
        diagnostics_.push_back({.code = "card.not_found",
                                .severity = is_pattern(entry) ? Severity::warning : if_absent,
                                .message = fmt::format("No file {} {}.", is_pattern(entry) ? "matches" : "is called",
                                                       document::quoted(entry)),
                                .advice = is_built_in ? suggestion_of("builtin:" + id_for(entry))
                                                      : "Paths start from the deck's own folder.",
                                .source = source});
    }

    /// A user's card takes the place of a built-in one of the same kind and name.
    Pile<Card> gather(const Selection& listed, const Selection& unwanted) {
        std::map<std::pair<Kind, std::string>, std::shared_ptr<const Card>> chosen;
        for (const auto& card : read_files(listed, unwanted)) {
            const auto [first, is_new] = chosen.emplace(std::pair(card->kind, card->id), card);
            if (!is_new) {
                diagnostics_.push_back({.code = "card.duplicate",
                                        .message = fmt::format("The {} in {} is called {} too.", name_of(card->kind),
                                                               first->second->file, document::quoted(card->name)),
                                        .advice = "Give one of them another name.",
                                        .source = card->source,
                                        .file = card->file});
            }
        }
        for (const auto& [id, card] : listed.built_ins) {
            if (!unwanted.built_ins.contains(id)) {
                chosen.emplace(std::pair(card->kind, id), card);
            }
        }
        Pile<Card> cards;
        for (auto& [key, card] : chosen) {
            cards.push_back(std::move(card));
        }
        return cards;
    }

    /// A pattern may match a file that a card names, such as its mapping. That is no card, and so no faulty one.
    Pile<Card> read_files(const Selection& listed, const Selection& unwanted) {
        std::set<std::string> named;
        const auto read_and_note = [&](const std::string& path) { return files_.read(*named.insert(path).first); };
        const Files noting{read_and_note, files_.list};
        Pile<Card> cards;
        std::map<std::string, Diagnostics> faults;
        for (const auto& [path, source] : listed.paths) {
            if (auto card = unwanted.paths.contains(path) ? nullptr : read_file(path, source, noting, faults[path])) {
                cards.push_back(std::move(card));
            }
        }
        for (const auto& [path, found] : faults) {
            if (!named.contains(path) || found.empty() || found.front().code != "field.missing") {
                diagnostics_.insert(diagnostics_.end(), found.begin(), found.end());
            }
        }
        return cards;
    }

    std::shared_ptr<const Card> read_file(const std::string& path, SourcePosition source, const Files& others,
                                          Diagnostics& faults) {
        std::optional<std::string> bytes;
        try {
            bytes = files_.read(path);
        } catch (const Refusal& refusal) {
            add_from_file(faults, refusal.diagnostics(), path);
            return nullptr;
        }
        if (!bytes) {
            faults.push_back({.code = "card.not_found",
                              .message = fmt::format("{} cannot be read.", document::quoted(path)),
                              .source = source});
            return nullptr;
        }
        return read_card(*bytes, path, faults, others);
    }

    Deck tried(Pile<Card> cards) {
        const Deck whole(cards);
        std::erase_if(cards, [&](const auto& card) {
            const Diagnostics faults = card->built_in ? Diagnostics{} : try_out(*card, whole);
            add_from_file(diagnostics_, faults, card->file);
            return has_errors(faults);
        });
        return Deck(std::move(cards));
    }

    const std::string& path_;
    const Files& files_;
    Diagnostics& diagnostics_;
};

} // namespace

std::string built_in_near(std::string_view name, std::vector<std::string_view> known) {
    for (const auto& card : built_in_cards().cards) {
        known.push_back(card->id);
    }
    const std::string guess = did_you_mean(name, known);
    return guess.empty() ? "`lintel deck list` shows the built-in cards." : guess;
}

Deck read_deck(const std::string& file_or_folder, const Files& files, Diagnostics& diagnostics) {
    const std::string folder = beside("", file_or_folder + "/");
    const std::string path = files.list(folder).empty() ? file_or_folder : folder + "deck.toml";
    try {
        Diagnostics found;
        Deck deck = DeckReader(path, files, found).read();
        add_from_file(diagnostics, found, path);
        return deck;
    } catch (const Refusal& refusal) {
        throw refusal_in_file(refusal, path);
    }
}

} // namespace lintel::cards
