// Reading little-endian binary files without trusting their offsets and counts.
#pragma once
#include <bw/abi.hpp>

#include <bit>

namespace bw {

static_assert(std::endian::native == std::endian::little, "Records are copied straight from the file.");

inline Error error_at(std::uint64_t offset, std::string message) {
    return {.message = std::move(message), .offset = offset};
}

/// `count` items of `item_size` bytes at `offset`. `what` names them in the error: "the frame table".
inline Result<Bytes> slice(Bytes file, std::uint64_t offset, std::uint64_t count, std::size_t item_size,
                           std::string_view what) {
    if (offset > file.size() || (item_size != 0 && count > (file.size() - offset) / item_size))
        return error_at(offset,
                        "The file is cut off or damaged: it has no room for " + std::string(what) + ".");
    return file.subspan(offset, count * item_size);
}

/// `Record` must match the file's layout, with no padding.
template <class Record>
Result<Record> read_at(Bytes file, std::uint64_t offset, std::string_view what) {
    static_assert(std::is_trivially_copyable_v<Record>);
    BW_TRY(bytes, slice(file, offset, 1, sizeof(Record), what));
    Record record;
    std::memcpy(&record, bytes.data(), sizeof record);
    return record;
}

/// Allocates only after the file has been seen to hold that many.
template <class Record>
Result<std::vector<Record>> read_array(Bytes file, std::uint64_t offset, std::uint64_t count,
                                       std::string_view what) {
    static_assert(std::is_trivially_copyable_v<Record>);
    BW_TRY(bytes, slice(file, offset, count, sizeof(Record), what));
    std::vector<Record> records(count);
    if (count != 0)
        std::memcpy(records.data(), bytes.data(), bytes.size());
    return records;
}

/// A fixed-size name field, up to its first NUL.
template <std::size_t Size>
std::string_view field_text(const char (&field)[Size]) {
    return {field, strnlen(field, Size)};
}

/// The bytes of a record that matches a file's layout, with no padding.
template <class Record>
std::string_view record_bytes(const Record& record) {
    static_assert(std::has_unique_object_representations_v<Record>);
    return {reinterpret_cast<const char*>(&record), sizeof record};
}

/// Reads records that follow one another.
struct ByteReader {
    Bytes file;
    std::uint64_t offset = 0;

    bool at_end() const { return offset >= file.size(); }

    Result<Bytes> take(std::uint64_t size, std::string_view what) {
        BW_TRY(bytes, slice(file, offset, size, 1, what));
        offset += size;
        return bytes;
    }

    template <class Record>
    Result<Record> read(std::string_view what) {
        BW_TRY(record, read_at<Record>(file, offset, what));
        offset += sizeof(Record);
        return record;
    }

    template <class Record>
    Result<std::vector<Record>> read_array(std::uint64_t count, std::string_view what) {
        BW_TRY(records, bw::read_array<Record>(file, offset, count, what));
        offset += count * sizeof(Record);
        return std::move(records);
    }
};

} // namespace bw
