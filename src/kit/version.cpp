#include "kit/version.hpp"

namespace lintel::kit {

const char* version() {
    return LINTEL_VERSION;
}

} // namespace lintel::kit
