#include "assets/archive.hpp"

#include "assets/disk.hpp"
#include "assets/module_host.hpp"

#include <fmt/core.h>

#include <bw/kit/binary.hpp>
#include <bw/kit/path.hpp>

namespace bw {
namespace {

constexpr int max_archive_depth = 8;
constexpr std::size_t max_archive_entries = 1'000'000;
constexpr std::uint64_t max_unpacked_size = std::uint64_t{1} << 30;

std::string joined(std::string_view folder, std::string_view name) {
    const bool needs_slash = !folder.empty() && !name.empty() && !folder.ends_with('/');
    return std::string(folder).append(needs_slash ? "/" : "").append(name);
}

/// Collects what a module lists.
struct Listing {
    std::uint64_t archive_stamp;
    std::vector<IndexEntry> entries;
    CaseRule rule = CaseRule::ignore;
    std::string unreachable; // The first name that no engine would find.

    bool add(const bw_archive_entry& entry) {
        std::string path = with_forward_slashes(view(entry.path));
        if (clean_path(path) == path && !path.empty())
            entries.push_back({std::move(path), entry.stamp != 0 ? entry.stamp : archive_stamp, entry.id});
        else if (unreachable.empty())
            unreachable = path;
        return entries.size() <= max_archive_entries;
    }
};

} // namespace

std::string Place::location() const {
    return archive ? joined(archive->origin().location(), path) : path;
}

Place Place::child(std::string_view name, bool child_is_folder) const {
    return {archive, joined(path, name), child_is_folder};
}

Result<std::string> Place::read() const {
    if (is_folder)
        return Error{"Cannot read the file: it is a folder.", location()};
    return archive ? in_file(archive->read(id), location()) : read_file(to_path(path));
}

Archive::Archive(const ActiveModule& module, Place origin)
    : module_(module), origin_(std::move(origin)), depth_(origin_.archive ? origin_.archive->depth_ + 1 : 1) {
}

Archive::~Archive() {
    if (handle_)
        api().close(*handle_);
}

Result<std::shared_ptr<const Archive>> Archive::open(const ActiveModule& module, const Place& origin,
                                                     Log& log) {
    auto archive = std::make_shared<Archive>(module, origin);
    if (!archive->api().open || !archive->api().read || !archive->api().close)
        return Error{fmt::format("The module \"{}\" cannot open archives.", module.row.version),
                     origin.location()};
    if (archive->depth_ > max_archive_depth)
        return Error{fmt::format("Archives are nested deeper than the limit of {}.", max_archive_depth),
                     origin.location()};
    if (!archive->api().stamp)
        BW_CHECK(in_file(archive->find_bytes(), origin.location()));
    BW_CHECK(in_file(archive->read_index(log), origin.location()));
    return archive;
}

Status Archive::find_bytes() {
    file_.context = this;
    file_.read = [](void* context, std::uint64_t offset, std::uint8_t* out, std::size_t size,
                    bw_error* error) {
        return guarded(error,
                       [&] { return static_cast<const Archive*>(context)->read_bytes(offset, {out, size}); });
    };
    const Archive* outer = origin_.archive.get();
    if (!outer) {
        std::error_code cause;
        file_.size = std::filesystem::file_size(to_path(origin_.path), cause);
        if (cause)
            return Error{fmt::format("Cannot read the archive: {}.", cause.message())};
        return {};
    }
    const auto locate = outer->api().locate;
    if (locate && locate(*outer->handle_, origin_.id, &start_, &file_.size) && start_ <= outer->file_.size &&
        file_.size <= outer->file_.size - start_)
        return {};
    BW_TRY(bytes, origin_.read());
    file_.size = bytes.size();
    unpacked_ = std::move(bytes);
    return {};
}

Status Archive::read_bytes(std::uint64_t offset, std::span<std::uint8_t> out) const {
    if (offset > file_.size || out.size() > file_.size - offset)
        return error_at(offset, "The archive is cut off or damaged: it points past its own end.");
    if (unpacked_) {
        std::copy_n(as_bytes(*unpacked_).data() + offset, out.size(), out.data());
        return {};
    }
    return origin_.archive ? origin_.archive->read_bytes(start_ + offset, out)
                           : read_part(to_path(origin_.path), origin_.stamp, offset, out);
}

Status Archive::read_index(Log& log) {
    const std::string location = origin_.location();
    const ModuleHost host(module_, nullptr, log, location);
    Listing listing{origin_.stamp};
    const bw_archive_sink sink{&listing,
                               [](void* context, const bw_archive_entry* entry) {
                                   return static_cast<Listing*>(context)->add(*entry);
                               },
                               [](void* context) { static_cast<Listing*>(context)->rule = CaseRule::exact; }};
    void* handle = nullptr;
    const Status opened = checked([&](bw_error* error) {
        return api().open(host.get(), to_c(location), api().stamp ? nullptr : &file_, &sink, &handle, error);
    });
    if (opened)
        handle_ = handle;
    if (listing.entries.size() > max_archive_entries)
        return Error{fmt::format("The archive holds more than the limit of {} files.", max_archive_entries)};
    if (opened && !listing.unreachable.empty())
        log.warn({fmt::format(
                      "Files with names such as \"{}\" are left out: a game finds only plain relative paths.",
                      listing.unreachable),
                  location});
    index_ = FileIndex(std::move(listing.entries), listing.rule);
    return opened;
}

Result<std::string> Archive::read(std::uint64_t id) const {
    struct Buffer {
        std::string bytes;
        bool too_large = false;
    } buffer;
    const bw_buffer_sink sink{&buffer, [](void* context, std::uint64_t size) -> std::uint8_t* {
                                  auto& [bytes, too_large] = *static_cast<Buffer*>(context);
                                  too_large = size > max_unpacked_size;
                                  std::string().swap(bytes); // Frees the old room before the new is made.
                                  if (too_large)
                                      return nullptr;
                                  bytes.resize(size);
                                  return reinterpret_cast<std::uint8_t*>(bytes.data());
                              }};
    const Status status = checked([&](bw_error* error) { return api().read(*handle_, id, &sink, error); });
    if (buffer.too_large)
        return Error{
            fmt::format("The file unpacks to more than the limit of {} GiB.", max_unpacked_size >> 30)};
    BW_CHECK(status);
    return std::move(buffer.bytes);
}

} // namespace bw
