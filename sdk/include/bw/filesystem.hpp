// A filesystem module in C++. See filesystem.h for threads and lifetimes.
#pragma once
#include <bw/filesystem.h>
#include <bw/host.hpp>
#include <bw/kit/binary.hpp>
#include <bw/kit/path.hpp>
#include <bw/settings.hpp>

#include <memory>

namespace bw {

using FolderItems = std::span<const bw_folder_item>;

/// Puts archives in an engine's order, the winner first: it sorts last as text, after folding the case to
/// "upper" or "lower", or as plain "bytes". A name that starts with `late_prefix` sorts as if with "zz_".
inline void sort_winner_first(std::vector<std::string>& names, std::string_view folding,
                              std::string_view late_prefix = {}) {
    const auto key = [&](const std::string& name) {
        const bool late = !late_prefix.empty() && istarts_with(name, late_prefix);
        std::string text = late ? "zz_" + name.substr(late_prefix.size()) : name;
        if (folding == "upper") {
            for (char& c : text)
                c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
        }
        return std::pair(folding == "lower" ? lower(text) : text, std::string_view(name));
    };
    std::sort(names.begin(), names.end(), [&](const auto& a, const auto& b) { return key(a) > key(b); });
}

struct Extent {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
};

class BufferSink {
public:
    explicit BufferSink(const bw_buffer_sink* sink) : sink_(sink) {}

    Result<std::span<std::uint8_t>> allocate(std::uint64_t size) const {
        std::uint8_t* room = sink_->allocate(sink_->context, size);
        if (!room)
            return Error{"The file is too large to unpack."};
        return std::span(room, size);
    }

private:
    const bw_buffer_sink* sink_;
};

/// An archive's bytes. `what` names the part in an error: "the directory". Nothing is allocated for a part
/// that the file has no room for.
class ArchiveFile {
public:
    explicit ArchiveFile(const bw_file* file) : file_(file) {}

    std::uint64_t size() const { return file_->size; }

    Status check(Extent part, std::string_view what) const {
        if (part.offset > size() || part.size > size() - part.offset)
            return error_at(part.offset, "The archive is cut off or damaged: it has no room for " +
                                             std::string(what) + ".");
        return {};
    }

    template <class Record = std::uint8_t>
    Result<std::vector<Record>> read_array(std::uint64_t offset, std::uint64_t count,
                                           std::string_view what) const {
        constexpr std::uint64_t largest = std::uint64_t{1} << 30;
        BW_CHECK(check({offset, std::min(count, size() + 1) * sizeof(Record)}, what));
        if (count * sizeof(Record) > largest)
            return error_at(offset,
                            "The archive takes more than the limit of 1 GiB for " + std::string(what) + ".");
        std::vector<Record> records(count);
        BW_CHECK(fill(offset, records.data(), count * sizeof(Record)));
        return records;
    }

    template <class Record>
    Result<Record> read(std::uint64_t offset, std::string_view what) const {
        BW_TRY(records, read_array<Record>(offset, 1, what));
        return records.front();
    }

    /// Sends a file that is stored unpacked, and returns the host's copy.
    Result<Bytes> send(Extent part, BufferSink sink) const {
        BW_CHECK(check(part, "this file"));
        BW_TRY(room, sink.allocate(part.size));
        BW_CHECK(fill(part.offset, room.data(), room.size()));
        return room;
    }

private:
    Status fill(std::uint64_t offset, void* out, std::size_t count) const {
        return checked([&](bw_error* error) {
            return file_->read(file_->context, offset, static_cast<std::uint8_t*>(out), count, error);
        });
    }

    const bw_file* file_;
};

class ArchiveSink {
public:
    explicit ArchiveSink(const bw_archive_sink* sink) : sink_(sink) {}

    Status add(std::string_view path, std::uint64_t id, std::uint64_t stamp = 0) const {
        const bw_archive_entry entry{to_c(path), id, stamp};
        if (!sink_->add(sink_->context, &entry))
            return Error{"The archive holds too many files."};
        return {};
    }

    void match_case() const { sink_->match_case(sink_->context); }

private:
    const bw_archive_sink* sink_;
};

/// An open archive. Its members run on several threads at once.
class ArchiveReader {
public:
    virtual ~ArchiveReader() = default;
    virtual Status read(std::uint64_t id, BufferSink sink) const = 0;
    virtual std::optional<Extent> locate(std::uint64_t /*id*/) const { return std::nullopt; }
};

/// The reader for a format that packs nothing.
class StoredArchive final : public ArchiveReader {
public:
    explicit StoredArchive(ArchiveFile file) : file_(file) {}

    Status add(std::string_view path, Extent extent, ArchiveSink sink) {
        extents_.push_back(extent);
        return sink.add(path, extents_.size() - 1);
    }

    Status read(std::uint64_t id, BufferSink sink) const override {
        BW_CHECK(file_.send(extents_[id], sink));
        return {};
    }

    std::optional<Extent> locate(std::uint64_t id) const override { return extents_[id]; }

private:
    ArchiveFile file_;
    std::vector<Extent> extents_;
};

/// The files of an archive that is being written.
class ArchiveSource {
public:
    explicit ArchiveSource(const bw_archive_source* files) : files_(files) {}

    std::size_t size() const { return files_->count; }
    std::string_view path(std::size_t index) const { return view(files_->paths[index]); }

    Result<std::string> read(std::size_t index) const {
        std::string bytes;
        const bw_byte_sink sink = append_to(bytes);
        BW_CHECK(
            checked([&](bw_error* error) { return files_->read(files_->context, index, &sink, error); }));
        return bytes;
    }

private:
    const bw_archive_source* files_;
};

using OpenedArchive = Result<std::unique_ptr<ArchiveReader>>;

using MountChooser = std::vector<std::string> (*)(Host host, FolderItems items);
using ArchiveRecognizer = bool (*)(std::string_view name);
using ArchiveOpener = OpenedArchive (*)(Host host, ArchiveFile file, ArchiveSink sink);
using ArchiveWriter = Status (*)(ArchiveSource files, const bw_byte_sink& out);
using LocationStamper = Result<std::uint64_t> (*)(std::string_view location);
using LocationOpener = OpenedArchive (*)(std::string_view location, ArchiveSink sink);

namespace detail {

template <MountChooser Choose>
bool choose_mounts(const bw_host* host, const bw_folder_item* items, std::size_t count,
                   const bw_string_sink* chosen, bw_error* error) {
    return guarded(error, [&] {
        for (const std::string& name : Choose(Host(host), {items, count}))
            chosen->add(chosen->context, to_c(name));
        return Status{};
    });
}

template <LocationStamper Stamp>
bool stamp_location(bw_str location, std::uint64_t* stamp, bw_error* error) {
    return guarded(error, [&]() -> Status {
        BW_TRY(value, Stamp(view(location)));
        *stamp = value;
        return {};
    });
}

template <auto Open>
bool open_archive([[maybe_unused]] const bw_host* host, [[maybe_unused]] bw_str location,
                  [[maybe_unused]] const bw_file* file, const bw_archive_sink* sink, void** archive,
                  bw_error* error) {
    const auto open = [&] {
        if constexpr (std::is_same_v<decltype(Open), ArchiveOpener>)
            return Open(Host(host), ArchiveFile(file), ArchiveSink(sink));
        else
            return Open(view(location), ArchiveSink(sink));
    };
    return guarded(error, [&]() -> Status {
        BW_TRY(reader, open());
        *archive = reader.release();
        return {};
    });
}

inline bool read_entry(void* archive, std::uint64_t id, const bw_buffer_sink* sink, bw_error* error) {
    return guarded(error, [&] { return static_cast<ArchiveReader*>(archive)->read(id, BufferSink(sink)); });
}

inline bool locate_entry(void* archive, std::uint64_t id, std::uint64_t* offset, std::uint64_t* size) {
    bw_error unused{};
    return guarded(&unused, [&]() -> Status {
        const std::optional<Extent> extent = static_cast<ArchiveReader*>(archive)->locate(id);
        if (!extent)
            return Error{};
        *offset = extent->offset;
        *size = extent->size;
        return {};
    });
}

template <ArchiveWriter Write>
inline constexpr decltype(bw_filesystem_api::write) archive_writer =
    [](const bw_archive_source* files, const bw_byte_sink* out, bw_error* error) {
        return guarded(error, [&] { return Write(ArchiveSource(files), *out); });
    };
template <>
inline constexpr decltype(bw_filesystem_api::write) archive_writer<nullptr> = nullptr;

template <MountChooser Choose>
inline constexpr bw_filesystem_api folder_api{sizeof(bw_filesystem_api), choose_mounts<Choose>};

template <auto Choose, ArchiveRecognizer Recognizes, auto Stamp, auto Open, ArchiveWriter Write = nullptr>
inline constexpr bw_filesystem_api archive_api{
    sizeof(bw_filesystem_api),
    Choose,
    [](bw_str name) { return Recognizes(view(name)); },
    Stamp,
    open_archive<Open>,
    read_entry,
    locate_entry,
    [](void* archive) { delete static_cast<ArchiveReader*>(archive); },
    archive_writer<Write>};

constexpr bw_row filesystem_row(const char* version, const bw_filesystem_api& api) {
    return {BW_FILESYSTEM_GUID, BW_FILESYSTEM_INTERFACE, version, BW_FILESYSTEM_REVISION, &api};
}

} // namespace detail

/// A module that mounts only folders.
template <MountChooser Choose>
constexpr bw_row provide_folders(const char* version) {
    return detail::filesystem_row(version, detail::folder_api<Choose>);
}

/// A module whose archives are files.
template <MountChooser Choose, ArchiveRecognizer Recognizes, ArchiveOpener Open,
          ArchiveWriter Write = nullptr>
constexpr bw_row provide_archives(const char* version) {
    return detail::filesystem_row(
        version, detail::archive_api<detail::choose_mounts<Choose>, Recognizes, nullptr, Open, Write>);
}

/// A module whose archives are not files, and which open only where a path names them.
template <ArchiveRecognizer Recognizes, LocationStamper Stamp, LocationOpener Open>
constexpr bw_row provide_locations(const char* version) {
    return detail::filesystem_row(
        version, detail::archive_api<nullptr, Recognizes, detail::stamp_location<Stamp>, Open>);
}

} // namespace bw
