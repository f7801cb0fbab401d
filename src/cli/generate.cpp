#include "cli/commands.hpp"
#include "cli/in_order.hpp"
#include "cli/input.hpp"
#include "cli/output.hpp"
#include "cli/overwriting.hpp"
#include "cli/terminal.hpp"
#include "document/json.hpp"
#include "kit/authorship.hpp"
#include "kit/catalog.hpp"
#include "kit/dealer.hpp"

#include <fmt/format.h>

// `generate` and `survey`, which share their options.
namespace lintel::cli {
namespace {

/// The options that both commands have, between their own.
std::vector<Option> around_dealing_options(Option first, const std::vector<Option>& last) {
    const std::span<const std::string_view> steps = generate::stocking_steps();
    std::vector<Option> options{
        std::move(first),
        {"--floors", "N", "How many floors; 3 by default"},
        {"--size", "WxH", "The size of each floor, in squares; 48x48 by default"},
        {.name = "--layout",
         .value = "NAME",
         .help = "halls, cavern, or a layout card",
         .suggestions = {"halls", "cavern"}},
        {"--theme", "NAME", "A theme card"},
        {"--deck", "PATH", "The deck to deal from, in place of the built-in one"},
        {.name = "--set", .value = "KEY=VALUE", .help = "Change one of the deck's settings", .repeats = true},
        {.name = "--without",
         .value = "STEP",
         .help = "Leave out a stocking step, or the story",
         .repeats = true,
         .suggestions = {steps.begin(), steps.end()}},
        have_option(),
        {"--from", "FILE", "Stock your own floors, or lay out your own graph"},
        mapping_option()};
    options.insert(options.end(), last.begin(), last.end());
    return options;
}

kit::Dealer dealer_for(const Arguments& arguments) {
    GenerateOptions options{.seed = arguments.text("--seed").value_or(""),
                            .floors = arguments.integer("--floors", 1, limits::floors),
                            .size = arguments.text("--size").value_or(""),
                            .layout = arguments.text("--layout").value_or(""),
                            .theme = arguments.text("--theme").value_or(""),
                            .deck = arguments.text("--deck").value_or(""),
                            .set = arguments.texts("--set"),
                            .without = arguments.texts("--without"),
                            .have = arguments.texts("--have"),
                            .base = read_option(arguments, "--from"),
                            .reroll = arguments.text("--reroll").value_or(""),
                            .mission = arguments.has("--mission")};
    const std::string from = arguments.text("--from").value_or("");
    if (from.empty() && arguments.has("--mapping")) {
        refuse_call("--mapping is for the project that --from names.",
                    "To write your own tiles, give it to lintel export.");
    }
    const kit::Config config = from.empty() ? kit::Config{} : config_with(mapping_named(arguments), from);
    options.mapping = config.mapping;
    return kit::Dealer(options, from, config.mapping_path);
}

Status generate_sheet(const Arguments& arguments) {
    const kit::Dealer dealer = dealer_for(arguments);
    const std::string seed = dealer.choose_seed();
    const std::string path = arguments.text("--output").value_or("-");
    if (!arguments.has("--seed")) {
        print_message(fmt::format("Seed: {}\n", kit::printable(seed)));
    }
    report(dealer.warnings());
    const kit::Dealt dealt = dealer.deal(seed);
    report(dealt.warnings, arguments.text("--from").value_or(""));
    const std::string& sheet = dealt.sheet;
    // A sheet that is stocked in place keeps its text.
    if (!dealer.stocks_a_sheet() || !is_same_file(path, arguments.text("--from").value())) {
        require_replaceable(arguments, {path, sheet}, unedited_sheet, [&](std::string_view old) {
            return kit::is_unedited_sheet(old) || dealer.can_deal_again(old);
        });
    }
    write_whole(path, sheet);
    return Status::done;
}

struct SeedRange {
    std::int64_t first = 0;
    std::uint64_t count = 0;
};

SeedRange seed_range(std::string_view text) {
    const std::size_t dots = text.find("..");
    const std::optional<std::int64_t> first = whole_number(text.substr(0, dots));
    const std::optional<std::int64_t> last =
        dots == std::string_view::npos ? first : whole_number(text.substr(dots + 2));
    if (!first || !last || *first < 0 || *last < *first) {
        refuse_call(fmt::format("--seeds takes a range of whole numbers from 0 up, not {}.", document::quoted(text)),
                    "Write the lower one first, as in 1..100.");
    }
    return {*first, static_cast<std::uint64_t>(*last - *first) + 1};
}

Status survey_seeds(const Arguments& arguments) {
    const SeedRange seeds = seed_range(arguments.text("--seeds").value());
    const int jobs = jobs_of(arguments);
    const generate::Where where(arguments.texts("--where"), kit::catalog());
    const kit::Dealer dealer = dealer_for(arguments);
    where.require_layouts_of(dealer.deck());
    report(dealer.warnings());

    generate::Summary summary;
    {
        Progress progress(seeds.count, "seeds");
        run_in_order(seeds.count, jobs, [&](std::uint64_t index) -> Delivery {
            generate::SurveyRow row = dealer.survey(std::to_string(seeds.first + static_cast<std::int64_t>(index)));
            std::string line = where.matches(row) ? document::print_json(row.to_value()) + "\n" : "";
            return [&, index, row = std::move(row), line = std::move(line)] {
                print_json_lines(line);
                summary.add(row, !line.empty());
                progress.show(index + 1);
            };
        });
    }
    print_message(document::with_controls_escaped(summary.text()));
    return summary.all_sound() ? Status::done : Status::at_fault;
}

} // namespace

Command generate_command() {
    return {"generate", "Deal a dungeon, prove it, and write its sheet",
            around_dealing_options(
                {"--seed", "SEED", "A number or any text; without it, a fresh one is chosen and printed"},
                {{"--reroll", "ROOM", "Deal one room of the --from sheet again: its id, its name, or FLOOR:NUMBER"},
                 {"--mission", "", "Write the dungeon's mission, as a graph sheet, in place of its map"},
                 {"--output", "FILE", "The file to write, in place of standard output", 'o'},
                 force_option()}),
            generate_sheet};
}

Command survey_command() {
    return {"survey", "Generate many seeds, and print a line of JSON about each",
            around_dealing_options(
                {.name = "--seeds", .value = "A..B", .help = "The first and the last seed", .required = true},
                {{.name = "--where",
                  .value = "CONDITION",
                  .help = "Print only the seeds that meet it, such as gas_trap>=2",
                  .repeats = true},
                 jobs_option()}),
            survey_seeds};
}

} // namespace lintel::cli
