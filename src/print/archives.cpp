#include "print/archives.hpp"

#include <zip.h>

#include <cstdint>
#include <memory>
#include <tuple>

namespace lintel::print {
namespace {

using namespace std::string_view_literals;

std::string little_endian(std::uint64_t number, int bytes) {
    std::string text;
    for (; bytes > 0; --bytes, number >>= 8U) {
        text += static_cast<char>(number & 0xFFU);
    }
    return text;
}

/// The bytes, after their count as a varint.
std::string with_length(std::string_view bytes) {
    std::string text;
    std::size_t length = bytes.size();
    for (; length >= 0x80; length >>= 7U) {
        text += static_cast<char>((length & 0x7FU) | 0x80U);
    }
    return (text += static_cast<char>(length)).append(bytes);
}

/// CRC-32C, rotated and offset as LevelDB stores it.
std::uint32_t masked_checksum(std::string_view bytes) {
    std::uint32_t crc = ~0U;
    for (const char byte : bytes) {
        crc ^= static_cast<unsigned char>(byte);
        for (int bit = 0; bit < 8; ++bit) {
            crc = (crc >> 1U) ^ ((crc & 1U) != 0 ? 0x82F63B78U : 0);
        }
    }
    return (~crc >> 15U | ~crc << 17U) + 0xA282EAD8U;
}

/// A log of one record, in fragments that each fill a block of 32 KiB.
std::string log_of(std::string_view record) {
    constexpr std::size_t fragment_bytes = 32768 - 7;
    enum Fragment : char { whole = 1, first, middle, last };
    std::string log;
    while (!record.empty()) {
        const std::string_view data = record.substr(0, fragment_bytes);
        record.remove_prefix(data.size());
        const Fragment kind = log.empty() ? (record.empty() ? whole : first) : (record.empty() ? last : middle);
        const std::string body = std::string(1, kind).append(data);
        log += little_endian(masked_checksum(body), 4) + little_endian(data.size(), 2) + body;
    }
    return log;
}

void require_zip(bool succeeded) {
    if (!succeeded) {
        throw Refusal("export.failed", "The ZIP file could not be made.");
    }
}

} // namespace

std::vector<Bundle::File> level_database(std::string_view key, std::string_view value) {
    // The comparator; then the log's number, 2; the next file's, 3; and the last sequence number, 0.
    const std::string manifest =
        ("\x01" + with_length("leveldb.BytewiseComparator")).append("\x02\x02\x03\x03\x04\x00"sv);
    // The first sequence number, the count of writes, and one `put`.
    const std::string batch =
        little_endian(1, 8) + little_endian(1, 4) + "\x01" + with_length(key) + with_length(value);
    return {{"CURRENT", "MANIFEST-000001\n"}, {"MANIFEST-000001", log_of(manifest)}, {"000002.log", log_of(batch)}};
}

std::string zipped(const std::vector<Bundle::File>& files, std::string_view comment) {
    constexpr zip_uint16_t new_year_1980 = 0x21;
    const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> memory(
        zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    std::unique_ptr<zip_t, decltype(&zip_discard)> archive(zip_open_from_source(memory.get(), ZIP_TRUNCATE, nullptr),
                                                           zip_discard);
    require_zip(archive != nullptr);
    zip_source_keep(memory.get());
    for (const Bundle::File& file : files) {
        const zip_int64_t index =
            zip_file_add(archive.get(), file.name.c_str(),
                         zip_source_buffer(archive.get(), file.bytes.data(), file.bytes.size(), 0), ZIP_FL_ENC_UTF_8);
        require_zip(index >= 0 && zip_file_set_dostime(archive.get(), index, 0, new_year_1980, 0) == 0);
    }
    require_zip(zip_set_archive_comment(archive.get(), comment.data(), comment.size()) == 0 &&
                zip_close(archive.get()) == 0);
    std::ignore = archive.release(); // closing has freed it
    zip_stat_t written;
    require_zip(zip_source_stat(memory.get(), &written) == 0 && zip_source_open(memory.get()) == 0);
    std::string bytes(written.size, '\0');
    require_zip(zip_source_read(memory.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
    return bytes;
}

} // namespace lintel::print
