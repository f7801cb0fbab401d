#include "kit/opened.hpp"

#include "kit/dealer.hpp"
#include "kit/disk.hpp"

namespace lintel::kit {

Opened Opened::from_bytes(std::string_view bytes, const ReadOptions& options) {
    return {read(bytes, options)};
}

Opened Opened::from_file(const std::string& path, const ReadOptions& options) {
    try {
        return {read(read_file(path), options, path), path};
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
    return {.reading = read(dealt.sheet), .seed = std::move(seed), .warnings = std::move(warnings)};
}

} // namespace lintel::kit
