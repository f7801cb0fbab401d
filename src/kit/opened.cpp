#include "kit/opened.hpp"

#include "kit/config.hpp"
#include "kit/dealer.hpp"
#include "kit/disk.hpp"

namespace lintel::kit {

Checked Opened::check(const CheckOptions& options, const Value& progress) const {
    if (progress.is_null() && !options.progress) {
        return kit::check(reading, options);
    }
    const ProgressChecker checker = [&] {
        const std::scoped_lock lock(memo->mutex);
        if (!memo->checker || memo->have != options.have) {
            memo->checker = ProgressChecker(reading, options.have);
            memo->have = options.have;
        }
        return *memo->checker;
    }();
    Checked checked = progress.is_null() ? checker.check(value_of(options.progress), options.budget)
                                         : checker.check(progress, options.budget);
    locate(checked.diagnostics, reading);
    checked.origins = reading.origins;
    return checked;
}

Opened Opened::from_bytes(std::string_view bytes, const ReadOptions& options) {
    return {read(bytes, options)};
}

Opened Opened::from_file(const std::string& path, const ReadOptions& options) {
    try {
        const Config config = options.mapping.empty() ? config_for(path) : Config{.mapping = options.mapping};
        return {read(read_file(path), {config.mapping}, path, config.mapping_path), path};
    } catch (const Refusal& refusal) {
        throw about_file(refusal, path);
    }
}

Opened Opened::generated(const GenerateOptions& options) {
    const Dealer dealer(options);
    std::string seed = dealer.choose_seed();
    const Dealt dealt = dealer.deal(seed);
    Diagnostics warnings = dealer.warnings();
    warnings.insert(warnings.end(), dealt.warnings.begin(), dealt.warnings.end());
    // By way of its sheet, so that reports have lines and every export is the command line's, byte for byte.
    return {.reading = read(dealt.sheet, {options.mapping}), .seed = std::move(seed), .warnings = std::move(warnings)};
}

} // namespace lintel::kit
