#include "capi/handles.hpp"
#include "document/json.hpp"

namespace lintel::capi {
namespace {

lintel_result failure(lintel_status status, const Diagnostics& diagnostics) {
    const Table answer{{"message", kit::summary_of(diagnostics)}, {"diagnostics", kit::to_value(diagnostics)}};
    return {.json = document::print_json(answer), .status = status};
}

lintel_result current_failure() {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return failure(refusal.blame() == Refusal::Blame::content ? LINTEL_AT_FAULT : LINTEL_REFUSED,
                       refusal.diagnostics());
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        return failure(LINTEL_FAILED,
                       {{.code = "internal", .message = std::string("Lintel itself is at fault: ") + error.what()}});
    }
}

const kit::Exported::File* file_of(const lintel_result* result, std::size_t index) {
    return index < lintel_result_file_count(result) ? &result->files[index] : nullptr;
}

} // namespace

lintel_result* result_of_exception() noexcept {
    try {
        return new lintel_result(current_failure());
    } catch (...) {
        return nullptr;
    }
}

} // namespace lintel::capi

lintel_status lintel_result_status(const lintel_result* result) {
    return result != nullptr ? result->status : LINTEL_FAILED;
}

const char* lintel_result_json(const lintel_result* result) {
    return result != nullptr ? result->json.c_str() : R"({"message":"Memory ran out.","diagnostics":[]})";
}

size_t lintel_result_file_count(const lintel_result* result) {
    return result != nullptr ? result->files.size() : 0;
}

const char* lintel_result_file_name(const lintel_result* result, size_t index) {
    const auto* const file = lintel::capi::file_of(result, index);
    return file != nullptr ? file->name.c_str() : nullptr;
}

const char* lintel_result_file_data(const lintel_result* result, size_t index) {
    const auto* const file = lintel::capi::file_of(result, index);
    return file != nullptr ? file->bytes.c_str() : nullptr;
}

size_t lintel_result_file_size(const lintel_result* result, size_t index) {
    const auto* const file = lintel::capi::file_of(result, index);
    return file != nullptr ? file->bytes.size() : 0;
}

void lintel_result_free(lintel_result* result) {
    delete result;
}
