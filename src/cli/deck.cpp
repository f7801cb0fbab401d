#include "base/paths.hpp"
#include "base/words.hpp"
#include "cards/party.hpp"
#include "cli/collection.hpp"
#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/overwriting.hpp"
#include "cli/terminal.hpp"
#include "document/json.hpp"
#include "document/text.hpp"
#include "kit/check.hpp"
#include "kit/decks.hpp"
#include "kit/disk.hpp"
#include "kit/play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace lintel::cli {
namespace {

/// "room     rooms/ford.toml             A shallow place. [exits west and east]"
std::string card_line(const cards::Card& card) {
    const std::vector<std::string> bonds = kit::bonds_of(card);
    std::string line = fmt::format("{:<8} {:<27} {}", name_of(card.kind), card.file, card.description);
    for (const std::string& bond : bonds) {
        line += fmt::format(" [{}]", bond);
    }
    return kit::printable(document::trimmed(line)) + "\n";
}

Status create_deck(const Arguments& arguments) {
    const std::filesystem::path folder = native_path(arguments.text("FOLDER").value());
    const std::string name = arguments.text("--name").value_or(
        path_text((absolute_path(folder) / "").lexically_normal().parent_path().filename()));
    const std::optional<std::string> source = arguments.text("--collection");
    if (source && !std::filesystem::exists(native_path(*source))) {
        refuse_call(fmt::format("There is no collection at {}.", *source));
    }
    const std::map<std::string, std::string> files =
        source ? cards::new_deck(name, load_collection(*source)) : cards::new_deck(name);

    std::vector<Output> outputs;
    for (const auto& [path, text] : files) {
        outputs.push_back({path_text(folder / native_path(path)), text});
        require_replaceable(arguments, outputs.back(), "what a new deck would have there",
                            [](std::string_view) { return false; });
    }
    for (const Output& output : outputs) {
        make_folder(kit::folder_of(output.path));
    }
    write_whole(outputs);
    for (const Output& output : outputs) {
        print(kit::printable(output.path) + "\n");
    }
    return Status::done;
}

std::string census_of(const kit::CheckedDeck& checked) {
    const cards::Deck& deck = checked.deck;
    const auto own = std::ranges::find_if(deck.cards, [](const auto& card) { return !card->built_in; });
    if (checked.is_one_card && own != deck.cards.end()) {
        return fmt::format("the {} card {}", name_of((*own)->kind), kit::printable(document::quoted((*own)->name)));
    }
    std::vector<std::string> counts;
    for (const std::string_view kind : cards::kind_names) {
        const auto count =
            std::ranges::count_if(deck.cards, [&](const auto& card) { return name_of(card->kind) == kind; });
        if (count > 0) {
            counts.push_back(fmt::format("{} {}", count, kind));
        }
    }
    return listed(counts, "and") + " cards";
}

Status check_one_deck(const std::string& path, const Arguments& arguments) {
    const auto print_json_line = [&](const Table& fields) {
        Table line{{"file", path}};
        for (const Entry& entry : fields) {
            line.append(entry.key, entry.value);
        }
        print_json_lines(document::print_json(line) + "\n");
    };
    kit::CheckedDeck checked;
    try {
        checked = kit::check_deck(path, kit::files_on_disk(), arguments.texts("--set"));
    } catch (const Refusal& refusal) {
        if (!arguments.has("--json")) {
            return complain(refusal);
        }
        print_json_line({{"verdict", "unreadable"}, {"diagnostics", kit::to_value(refusal.diagnostics())}});
        return Status::wrong_call;
    }
    const bool is_valid = !has_errors(checked.diagnostics);
    if (arguments.has("--json")) {
        print_json_line(kit::to_table(checked));
    } else {
        print(describe_all(checked.diagnostics, output_ink()));
        const auto errors = std::ranges::count(checked.diagnostics, Severity::error, &Diagnostic::severity);
        print(is_valid ? fmt::format("{}: valid: {}.\n", kit::printable(path), census_of(checked))
                       : fmt::format("{}: invalid: {}.\n", kit::printable(path), counted(errors, "error")));
    }
    const bool warned = std::ranges::count(checked.diagnostics, Severity::warning, &Diagnostic::severity) > 0;
    return !is_valid || (warned && arguments.has("--strict")) ? Status::at_fault : Status::done;
}

Status check_decks(const Arguments& arguments) {
    std::vector<std::string> paths = arguments.texts("PATH");
    if (paths.empty()) {
        paths.emplace_back("deck.toml");
    }
    Status status = Status::done;
    for (const std::string& path : paths) {
        status = std::max(status, check_one_deck(with_slashes(path), arguments));
    }
    return status;
}

Status list_cards(const Arguments& arguments) {
    const std::optional<std::string> kind = arguments.text("--kind");
    if (kind && std::ranges::find(cards::kind_names, *kind) == cards::kind_names.end()) {
        const std::vector<std::string> kinds(cards::kind_names.begin(), cards::kind_names.end());
        refuse_call(fmt::format("There is no kind of card called {}.", document::quoted(*kind)),
                    fmt::format("Choose {}.", listed(kinds, "or")));
    }
    Diagnostics diagnostics;
    const std::optional<std::string> path = arguments.text("PATH");
    const cards::Deck deck =
        path ? cards::read_deck(with_slashes(*path), kit::files_on_disk(), diagnostics) : cards::built_in_cards();
    report(diagnostics);
    std::string lines;
    for (const auto& card : deck.cards) {
        if (!kind || name_of(card->kind) == *kind) {
            lines += arguments.has("--json") ? document::print_json(kit::to_table(*card)) + "\n" : card_line(*card);
        }
    }
    print(document::with_controls_escaped(lines));
    return has_errors(diagnostics) ? Status::at_fault : Status::done;
}

Status show_card(const Arguments& arguments) {
    const std::string typed = arguments.text("CARD").value();
    const std::string name = typed.substr(typed.starts_with("builtin:") ? typed.find(':') + 1 : 0);
    const cards::Card* card = cards::find(cards::built_in_cards().cards, name);
    if (card == nullptr) {
        refuse_call(fmt::format("No built-in card is called {}.", document::quoted(name)), cards::built_in_near(name));
    }
    print(card->text);
    return Status::done;
}

void print_holdings(const cards::Collection& collection, bool as_json) {
    std::string lines;
    for (const cards::Collection::Holding& holding : collection.holdings) {
        if (as_json) {
            lines += document::print_json(kit::to_table(holding)) + "\n";
            continue;
        }
        const std::shared_ptr<const cards::Card> card = holding.card();
        lines += fmt::format("{:>3} x {}", holding.count,
                             card != nullptr ? card_line(*card)
                                             : kit::printable(holding.reference) + " (unknown to this version)\n");
    }
    print(document::with_controls_escaped(lines));
}

Status show_collection(const Arguments& arguments) {
    if (arguments.has("--json") && arguments.has("--party")) {
        refuse_call("--json and --party ask for two different outputs.");
    }
    const std::string path = arguments.has("FILE") ? *arguments.text("FILE") : default_collection_path();
    for (const std::string& save : arguments.texts("--claim")) {
        std::optional<run::Game> game;
        try {
            game = kit::load_game(read_input(save, run::most_save_bytes));
        } catch (const Refusal& refusal) {
            return complain(refusal, save);
        }
        if (!bank_rewards(*game, path)) {
            report({{.code = "collection.nothing_won",
                     .message = "This game has won no cards.",
                     .advice = "Cards come with the final tally of a generated dungeon."}},
                   save);
            return Status::at_fault;
        }
    }
    const cards::Collection collection = load_collection(path);
    if (arguments.has("--party")) {
        write_whole("-", cards::write_party(collection));
    } else if (collection.holdings.empty()) {
        print_message(fmt::format("{} holds no cards yet.\n", kit::printable(path)));
    } else {
        print_holdings(collection, arguments.has("--json"));
    }
    return Status::done;
}

} // namespace

Command deck_command() {
    const Option json_option{"--json", "", "Print one line of JSON for each"};
    return {.name = "deck",
            .summary = "Make, check and list decks of cards, and keep the collection",
            .subcommands = {
                {"new",
                 "Start a deck in a folder, with a room card of your own",
                 {{.name = "FOLDER", .help = "Made if it is not there", .required = true},
                  {"--name", "NAME", "The deck's name; the folder's by default"},
                  {"--collection", "FILE", "Build it from the starter cards and this collection"},
                  force_option()},
                 create_deck},
                {"check",
                 "Check every card of a deck, and say what the deck lacks",
                 {{.name = "PATH", .help = "A deck, its folder or one card; deck.toml by default", .repeats = true},
                  {.name = "--set", .value = "KEY=VALUE", .help = "Change one of the deck's settings", .repeats = true},
                  {"--strict", "", "Fail on warnings too"},
                  json_option},
                 check_decks},
                {"list",
                 "List the cards of a deck",
                 {{"PATH", "", "A deck or its folder; every built-in card by default"},
                  {.name = "--kind",
                   .value = "KIND",
                   .help = "Only cards of this kind",
                   .suggestions = {cards::kind_names.begin(), cards::kind_names.end()}},
                  json_option},
                 list_cards},
                {"show",
                 "Print a built-in card, to read or to copy",
                 {{.name = "CARD", .help = "Its name, such as goblin", .required = true}},
                 show_card},
                {"collection",
                 "List the cards that you have won, or add a game's",
                 {{"FILE", "", "The collection; $LINTEL_COLLECTION, or the one in your data folder, by default"},
                  {.name = "--claim", .value = "SAVE", .help = "Add the cards of a game that is won", .repeats = true},
                  {"--party", "", "Print a party file of its player cards, for run --party"},
                  json_option},
                 show_collection}}};
}

} // namespace lintel::cli
