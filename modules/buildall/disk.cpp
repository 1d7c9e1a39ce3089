#include "disk.hpp"

#include <boost/container_hash/hash.hpp>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace bw {

fs::path path_of(std::string_view utf8) {
    return std::u8string(utf8.begin(), utf8.end());
}

std::string text_of(const fs::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

std::string contents_of(const fs::path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return std::move(bytes).str();
}

std::vector<fs::path> files_under(const fs::path& folder) {
    std::vector<fs::path> files;
    std::error_code cause, ignored;
    for (fs::recursive_directory_iterator entry(folder, cause), end; !cause && entry != end;
         entry.increment(cause)) {
        if (entry->is_regular_file(ignored))
            files.push_back(entry->path().lexically_relative(folder));
    }
    std::sort(files.begin(), files.end());
    return files;
}

Status copy_whole(const fs::path& from, const fs::path& to) {
    const fs::path partial = fs::path(to) += ".part";
    std::error_code cause, ignored;
    fs::create_directories(to.parent_path(), ignored);
    if (fs::copy_file(from, partial, fs::copy_options::overwrite_existing, cause))
        fs::rename(partial, to, cause);
    if (!cause)
        return {};
    fs::remove(partial, ignored);
    return Error{"Cannot copy " + text_of(from) + " to " + text_of(to) + ": " + cause.message() + "."};
}

std::size_t StageCache::scratch_hash() const {
    std::size_t hash = 0;
    for (const fs::path& file : files_under(scratch_)) {
        boost::hash_combine(hash, text_of(file));
        boost::hash_combine(hash, std::hash<std::string>{}(contents_of(scratch_ / file)));
    }
    return hash;
}

bool StageCache::restore(std::size_t key) {
    const fs::path folder = kept_ / std::to_string(key);
    if (!fs::is_directory(folder))
        return false;
    for (const fs::path& file : files_under(scratch_))
        fs::remove(scratch_ / file);
    fs::copy(folder, scratch_, fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    used_.push_back(folder);
    return true;
}

void StageCache::keep(std::size_t key) {
    const fs::path partial = kept_ / "partial";
    std::error_code cause; // A stage that could not be kept just runs again.
    fs::remove_all(partial, cause);
    fs::create_directories(partial, cause);
    fs::copy(scratch_, partial, fs::copy_options::recursive | fs::copy_options::copy_symlinks, cause);
    if (!cause)
        fs::rename(partial, used_.emplace_back(kept_ / std::to_string(key)), cause);
}

void StageCache::prune() const {
    std::error_code ignored;
    for (const fs::path& folder : std::vector<fs::path>(fs::directory_iterator(kept_, ignored), {})) {
        if (std::find(used_.begin(), used_.end(), folder) == used_.end())
            fs::remove_all(folder, ignored);
    }
}

} // namespace bw
