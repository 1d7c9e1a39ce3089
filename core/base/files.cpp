#include "base/files.hpp"

#include "base/system.hpp"

#include <fmt/core.h>

#include <cerrno>
#include <memory>
#include <random>

namespace bw {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

std::error_code last_error() {
    return {errno, std::generic_category()};
}

Error failure(const Path& path, std::string_view verb, const std::error_code& cause) {
    return {fmt::format("Cannot {} the file: {}.", verb, cause.message()), to_utf8(path)};
}

/// Closes `file`, which becomes `path` later.
Status fill(File file, const Path& path, const std::function<Status(const WriteBytes&)>& produce, bool sync) {
    std::error_code cause;
    const Status produced = produce([&](std::string_view bytes) {
        if (!cause && !bytes.empty() &&
            std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size())
            cause = last_error();
        return !cause;
    });
    if (cause)
        return failure(path, "write", cause);
    if (!produced)
        return in_file(produced, to_utf8(path));
    if (std::fflush(file.get()) != 0 || (sync && !sync_file(file.get())) || std::fclose(file.release()) != 0)
        return failure(path, "write", last_error());
    return {};
}

/// The file itself stays in place meanwhile.
Status back_up(const Path& path, const Path& scratch) {
    const Path backup = Path(path) += ".bak";
    std::error_code cause;
    fs::create_hard_link(path, scratch, cause);
    if (cause) // FAT and some network shares have no links.
        fs::copy_file(path, scratch, cause);
    if (!cause)
        fs::rename(scratch, backup, cause);
    std::error_code ignored;
    fs::remove(scratch, ignored);
    return cause ? failure(backup, "write", cause) : Status{};
}

} // namespace

Path to_path(std::string_view utf8) {
    return std::u8string_view(reinterpret_cast<const char8_t*>(utf8.data()), utf8.size());
}

std::string to_utf8(const Path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

Result<std::string> read_file(const Path& path) {
    std::error_code cause;
    const std::uintmax_t size = fs::file_size(path, cause);
    if (cause)
        return failure(path, "read", cause);
    if (size > max_file_size)
        return Error{fmt::format("The file is larger than the limit of {} GiB.", max_file_size >> 30),
                     to_utf8(path)};
    const File file(open_file(path, "rb"));
    if (!file)
        return failure(path, "read", last_error());
    std::string bytes;
    bytes.reserve(size);
    prefer_large_pages(bytes.data(), size);
    bytes.resize(size);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get()))
        return failure(path, "read", last_error());
    return bytes;
}

Status replace_file(const Path& path, const std::function<Status(const WriteBytes&)>& produce,
                    ReplaceOptions options) {
    std::error_code cause;
    const fs::file_status old = fs::status(path, cause);
    if (fs::exists(old) && !fs::is_regular_file(old))
        return Error{"Cannot write the file: that name is a folder or a device.", to_utf8(path)};
    if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none)
        return Error{"Cannot write the file: it is read-only.", to_utf8(path)};
    const Path target = fs::weakly_canonical(path, cause);
    if (cause)
        return failure(path, "write", cause);

    const Path temporary =
        target.parent_path() / fmt::format(".brushwork-{:08x}.tmp", std::random_device{}());
    File file(open_file(temporary, "wbx"));
    if (!file)
        return failure(path, "write", last_error());
    if (fs::exists(old))
        fs::permissions(temporary, old.permissions(), cause); // Not every file system has them.
    const auto publish = [&]() -> Status {
        BW_CHECK(fill(std::move(file), path, produce, options.sync));
        if (options.backup && fs::exists(old))
            BW_CHECK(back_up(target, Path(temporary) += ".bak"));
        fs::rename(temporary, target, cause);
        return cause ? failure(path, "write", cause) : Status{};
    };
    Status status = publish();
    if (!status)
        fs::remove(temporary, cause);
    else if (options.sync)
        sync_folder(target.parent_path());
    return status;
}

Status replace_file(const Path& path, std::string_view bytes, ReplaceOptions options) {
    const auto produce = [&](const WriteBytes& write) {
        write(bytes);
        return Status{};
    };
    return replace_file(path, produce, options);
}

} // namespace bw
