#include "zip.hpp"

#include "records.hpp"

#include <libdeflate.h>

namespace bw::zip {
namespace {

template <class Record>
bool is_signed(const Record& record) {
    return field_text(record.signature) == Record::magic;
}

struct Directory {
    Extent extent;
    uint64_t prepended = 0; // Bytes before the archive proper, which its offsets do not count.
};

/// Where the end record starts. A comment of up to 64 KiB may follow it, and may hold its signature.
Result<uint64_t> find_end(const ArchiveFile& file) {
    const uint64_t start = file.size() - std::min<uint64_t>(file.size(), sizeof(EndRecord) + UINT16_MAX);
    BW_TRY(tail, file.read_array(start, file.size() - start, "the end record"));
    for (std::size_t at = tail.size(); at > 0;) {
        at = as_text(tail).rfind(EndRecord::magic, at - 1);
        if (at == std::string_view::npos)
            break;
        const auto end = read_at<EndRecord>(tail, at, "the end record");
        if (end && at + sizeof(EndRecord) + end->comment_size <= tail.size())
            return start + at;
    }
    return error_at(file.size(), "The file is not a zip archive, or is cut off: it has no end record.");
}

Result<Directory> find_directory(const ArchiveFile& file) {
    BW_TRY(end_offset, find_end(file));
    BW_TRY(end, file.read<EndRecord>(end_offset, "the end record"));
    Extent stated{end.directory_offset, end.directory_size};
    bool is_split = end.disk != 0;
    const auto locator = file.read<EndLocator64>(end_offset - sizeof(EndLocator64), "the zip64 locator");
    if (locator && is_signed(*locator)) {
        // The locator's own offset is wrong if bytes were prepended.
        end_offset -= sizeof(EndLocator64) + sizeof(EndRecord64);
        BW_TRY(end64, file.read<EndRecord64>(end_offset, "the zip64 end record"));
        if (!is_signed(end64))
            return error_at(end_offset, "The archive is damaged: its zip64 end record is missing.");
        stated = {end64.directory_offset, end64.directory_size};
        is_split = end64.disk != 0;
    }
    if (is_split)
        return error_at(end_offset, "The archive is one part of several, which no game reads.");
    if (stated.size > end_offset || stated.offset > end_offset - stated.size)
        return error_at(end_offset, "The archive is cut off or damaged: it has no room for its directory.");
    const uint64_t offset = end_offset - stated.size;
    return Directory{{offset, stated.size}, offset - stated.offset};
}

struct Entry {
    std::string_view name; // Valid while the archive is being opened.
    uint64_t header_offset, packed_size, size;
    uint32_t crc;
    uint16_t method, flags;
};

/// Takes the numbers that did not fit 32 bits from the entry's extra fields.
Status widen(Entry& entry, Bytes extra) {
    ByteReader fields{extra};
    while (const auto header = fields.read<ExtraHeader>("an extra field")) {
        if (header->tag != tag_zip64) {
            fields.offset += header->size;
            continue;
        }
        for (uint64_t* number : {&entry.size, &entry.packed_size, &entry.header_offset}) {
            if (*number == UINT32_MAX) {
                BW_TRY(wide, fields.read<uint64_t>("a zip64 size"));
                *number = wide;
            }
        }
        break;
    }
    return {};
}

Result<Entry> read_entry(ByteReader& directory) {
    BW_TRY(header, directory.read<CentralHeader>("a directory entry"));
    if (!is_signed(header))
        return Error{"The archive is damaged: its directory holds something that is not an entry."};
    BW_TRY(name, directory.take(header.name_size, "a file name"));
    BW_TRY(extra, directory.take(header.extra_size, "an extra field"));
    directory.offset += header.comment_size;
    Entry entry{as_text(name), header.header_offset, header.packed_size, header.size,
                header.crc,    header.method,        header.flags};
    BW_CHECK(widen(entry, extra));
    return entry;
}

/// The stated size is believed only as far as the data bears it out, so a false one allocates little.
Result<Bytes> inflate(Bytes packed, const Entry& entry, BufferSink sink) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater)
        throw std::bad_alloc();
    constexpr uint64_t always_believed = 16 << 20;
    for (uint64_t believed = always_believed + 4 * packed.size();; believed *= 2) {
        BW_TRY(room, sink.allocate(std::min(believed, entry.size)));
        std::size_t size = 0;
        const libdeflate_result result = libdeflate_deflate_decompress(
            inflater.get(), packed.data(), packed.size(), room.data(), room.size(), &size);
        if (result == LIBDEFLATE_SUCCESS && size == entry.size)
            return room;
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE || believed >= entry.size)
            return error_at(entry.header_offset,
                            "The archive is damaged: this file does not unpack to its stated size.");
    }
}

class Zip final : public ArchiveReader {
public:
    Zip(ArchiveFile file, std::vector<Entry> entries) : file_(file), entries_(std::move(entries)) {}

    Status read(uint64_t id, BufferSink sink) const override {
        const Entry& entry = entries_[id];
        BW_TRY(bytes, unpack(entry, sink));
        if (libdeflate_crc32(0, bytes.data(), bytes.size()) != entry.crc)
            return error_at(entry.header_offset, "The archive is damaged: this file's checksum is wrong.");
        return {};
    }

    std::optional<Extent> locate(uint64_t id) const override {
        if (entries_[id].method != method_stored)
            return std::nullopt;
        const Result<Extent> data = find_data(entries_[id]);
        return data ? std::optional(*data) : std::nullopt;
    }

private:
    /// The local header's extra field often differs in length from the directory's.
    Result<Extent> find_data(const Entry& entry) const {
        if (entry.flags & flag_encrypted)
            return error_at(entry.header_offset, "The file is encrypted, which no game reads.");
        BW_TRY(header, file_.read<LocalHeader>(entry.header_offset, "this file's header"));
        if (!is_signed(header))
            return error_at(entry.header_offset, "The archive is damaged: this file's header is missing.");
        return Extent{entry.header_offset + sizeof header + header.name_size + header.extra_size,
                      entry.packed_size};
    }

    Result<Bytes> unpack(const Entry& entry, BufferSink sink) const {
        BW_TRY(data, find_data(entry));
        if (entry.method == method_stored || data.size == 0)
            return file_.send(data, sink);
        if (entry.method != method_deflate)
            return error_at(entry.header_offset, "The file is packed with method " +
                                                     std::to_string(entry.method) +
                                                     ", but games read only stored and deflated files.");
        BW_TRY(packed, file_.read_array(data.offset, data.size, "this file"));
        return inflate(packed, entry, sink);
    }

    ArchiveFile file_;
    std::vector<Entry> entries_;
};

} // namespace

OpenedArchive open(Host, ArchiveFile file, ArchiveSink sink) {
    BW_TRY(directory, file.size() == 0 ? Directory{} : find_directory(file));
    BW_TRY(bytes, file.read_array(directory.extent.offset, directory.extent.size, "the directory"));
    // The stated count is not used: old tools let it wrap at 65,536.
    std::vector<Entry> entries;
    for (ByteReader reader{bytes}; !reader.at_end();) {
        const uint64_t offset = directory.extent.offset + reader.offset;
        Result<Entry> entry = read_entry(reader);
        if (!entry)
            return error_at(offset, entry.error().message);
        entry->header_offset += directory.prepended;
        if (!file_name(entry->name).empty())
            entries.push_back(*entry);
    }
    // Backwards, because the last of two entries with one name wins.
    for (std::size_t id = entries.size(); id-- > 0;)
        BW_CHECK(sink.add(entries[id].name, id, entries[id].size << 32 | entries[id].crc));
    return std::make_unique<Zip>(file, std::move(entries));
}

} // namespace bw::zip
