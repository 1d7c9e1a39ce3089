#include "build/workshop.hpp"

#include "base/process.hpp"
#include "base/system.hpp"
#include "build/json.hpp"

#include <fmt/core.h>

namespace bw {
namespace {

namespace fs = std::filesystem;
namespace json = boost::json;

constexpr int most_builds_of_one_map = 16;
constexpr std::chrono::days kept_for{14};

/// What the last build put in place.
struct Manifest {
    struct File {
        BuildOutput output;
        std::string stamp;
    };
    std::string folder;
    std::string fingerprint;
    std::vector<File> files;
};

/// Empty unless it is about `folder`.
Manifest read_manifest(const Path& file, const Path& folder) {
    const Result<std::string> text = read_file(file);
    Result<Manifest> read = read_json(text ? *text : "", [](const json::value& value) {
        Manifest manifest{text_at(value, 0), text_at(value, 1)};
        for (const json::value& row : value.at(2).as_array())
            manifest.files.push_back({{text_at(row, 0), row.at(1).as_bool()}, text_at(row, 2)});
        return manifest;
    });
    return read && read->folder == to_utf8(folder) ? std::move(*read) : Manifest{};
}

Status write_manifest(const Path& file, const Manifest& manifest) {
    json::array rows;
    for (const auto& [output, stamp] : manifest.files)
        rows.push_back({output.name, output.aid, stamp});
    return replace_file(file, serialize(json::array{manifest.folder, manifest.fingerprint, rows}),
                        {.sync = false});
}

void remove_unused_workshops(const Path& root) {
    std::error_code cause, ignored;
    std::vector<Path> old;
    for (fs::directory_iterator entry(root, cause), end; !cause && entry != end; entry.increment(cause)) {
        const auto used = fs::last_write_time(entry->path(), ignored);
        if (!ignored && fs::file_time_type::clock::now() - used > kept_for)
            old.push_back(entry->path());
    }
    for (const Path& folder : old) {
        if (const std::shared_ptr<void> lock = try_lock_file(folder / "lock"))
            fs::remove_all(folder, ignored);
    }
}

Error folder_failure(const Path& folder, const std::error_code& cause) {
    return {fmt::format("Cannot prepare the folder: {}.", cause.message()), to_utf8(folder)};
}

} // namespace

std::string stamp_text(const Path& file) {
    std::error_code size_failure, time_failure;
    std::string stamp = fmt::format("{} {}", fs::file_size(file, size_failure),
                                    fs::last_write_time(file, time_failure).time_since_epoch().count());
    return size_failure || time_failure ? std::string() : stamp;
}

Status copy_into_place(const Path& from, const Path& to, const Path& never) {
    std::error_code cause;
    if (fs::equivalent(to, never, cause))
        return Error{"The build would overwrite the map's source, so it was stopped.", to_utf8(to)};
    BW_TRY(bytes, read_file(from));
    if (fs::create_directories(to.parent_path(), cause); cause)
        return folder_failure(to.parent_path(), cause);
    return replace_file(to, bytes);
}

Result<Workshop> Workshop::open(std::string_view identity) {
    const Path root = user_cache_folder() / "builds";
    remove_unused_workshops(root);
    Workshop workshop;
    std::error_code cause;
    for (int slot = 0; slot < most_builds_of_one_map && !workshop.lock_; ++slot) {
        workshop.folder_ = root / fmt::format("{:016x}-{}", std::hash<std::string_view>{}(identity), slot);
        if (fs::create_directories(workshop.cache_folder(), cause); cause)
            return folder_failure(workshop.folder_, cause);
        workshop.lock_ = try_lock_file(workshop.folder_ / "lock");
    }
    if (!workshop.lock_)
        return Error{"The build folder cannot be written, or too many builds are using it.",
                     to_utf8(workshop.folder_)};
    if (fs::remove_all(workshop.scratch_folder(), cause); cause)
        return folder_failure(workshop.scratch_folder(), cause);
    return workshop;
}

std::optional<std::vector<BuildOutput>> Workshop::unchanged_outputs(const Path& folder,
                                                                    std::string_view fingerprint) const {
    const Manifest last = read_manifest(folder_ / "outputs.json", folder);
    if (fingerprint.empty() || last.fingerprint != fingerprint)
        return std::nullopt;
    std::vector<BuildOutput> outputs;
    for (const auto& [output, stamp] : last.files) {
        if (stamp_text(folder / to_path(output.name)) != stamp)
            return std::nullopt;
        outputs.push_back(output);
    }
    return outputs;
}

Status Workshop::publish(const std::vector<BuildOutput>& outputs, const Path& made_in, const Path& folder,
                         const Path& source, const std::optional<std::string>& fingerprint) const {
    Manifest now{to_utf8(folder), fingerprint.value_or("")};
    for (auto output = outputs.rbegin(); output != outputs.rend(); ++output) {
        const Path name = to_path(output->name);
        BW_CHECK(copy_into_place(made_in / name, folder / name, source));
        now.files.push_back({*output, stamp_text(folder / name)});
    }
    std::reverse(now.files.begin(), now.files.end());

    for (const Manifest::File& old : read_manifest(folder_ / "outputs.json", folder).files) {
        const Path file = folder / to_path(old.output.name);
        const auto is_it = [&](const BuildOutput& output) { return output.name == old.output.name; };
        if (stamp_text(file) != old.stamp || std::any_of(outputs.begin(), outputs.end(), is_it))
            continue;
        if (std::error_code ignored; fingerprint || old.output.aid)
            fs::remove(file, ignored);
        else
            now.files.push_back(old);
    }
    return write_manifest(folder_ / "outputs.json", now);
}

} // namespace bw
