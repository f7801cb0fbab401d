#pragma once

namespace lintel::kit {

/// "1.1.0"
const char* version();

} // namespace lintel::kit
