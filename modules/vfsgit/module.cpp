// Any revision of a local git repository as an archive: REPOSITORY@REVISION. Nothing here uses a remote.
#include <bw/filesystem.hpp>

#include <git2.h>

#include <filesystem>
#include <mutex>

using namespace bw;

namespace {

constexpr int max_tree_depth = 64;
constexpr int max_link_hops = 8;
constexpr std::size_t max_link_size = 4096;
constexpr std::size_t max_tree_items = 1'000'000;
constexpr std::size_t max_blob_size = std::size_t{1} << 30;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

std::string last_failure() {
    const git_error* error = git_error_last();
    return error ? error->message : "no reason was given";
}

/// Calls a libgit2 function whose first argument receives a new object.
template <class T, class Make, class... Arguments>
Result<Owned<T>> make(void (*free)(T*), Make function, Arguments... arguments) {
    T* object = nullptr;
    if (function(&object, arguments...) != 0)
        return Error{"Cannot read the git repository: " + last_failure() + "."};
    return Owned<T>(object, free);
}

/// On first use, so that a profile that only lists the module does not pay for it.
void start_library() {
    static const struct Library {
        Library() { git_libgit2_init(); }
        ~Library() { git_libgit2_shutdown(); }
    } library;
}

std::uint64_t stamp_of(const git_oid& id) {
    std::uint64_t stamp = 0;
    std::memcpy(&stamp, id.id, sizeof stamp);
    return stamp;
}

struct Revision {
    Owned<git_repository> repository;
    Owned<git_tree> tree;
};

Result<Revision> revision_of(Owned<git_repository> repository, std::string name) {
    // A slash would end the path's part. No branch or tag can hold a colon, so that stands for it.
    std::replace(name.begin(), name.end(), ':', '/');
    const auto object =
        make(git_object_free, git_revparse_single, repository.get(), (name + "^{tree}").c_str());
    if (!object)
        return Error{"The git repository has no revision \"" + name + "\": " + last_failure() + "."};
    BW_TRY(tree, make(git_tree_free, git_tree_lookup, repository.get(), git_object_id(object->get())));
    return Revision{std::move(repository), std::move(tree)};
}

/// Either side of the @ may hold another: the repository is the shortest name that is one.
Result<Revision> find_revision(std::string_view location) {
    start_library();
    Error failure{"The path names no revision after an @."};
    for (std::size_t at = location.find('@', folder_of(location).size() + 1); at < location.size() - 1;
         at = location.find('@', at + 1)) {
        auto repository =
            make(git_repository_free, git_repository_open_ext, std::string(location.substr(0, at)).c_str(),
                 GIT_REPOSITORY_OPEN_NO_SEARCH, nullptr);
        if (repository)
            return revision_of(std::move(*repository), std::string(location.substr(at + 1)));
        failure = repository.error();
    }
    return failure;
}

class RevisionReader final : public ArchiveReader {
public:
    RevisionReader(Revision revision, Owned<git_odb> objects)
        : revision_(std::move(revision)), objects_(std::move(objects)) {}

    Status list(ArchiveSink sink) { return list(*revision_.tree, "", 0, sink); }

    Status read(std::uint64_t id, BufferSink sink) const override {
        BW_TRY(blob, read_blob(blobs_[id], max_blob_size));
        const Bytes bytes = bytes_of(*blob);
        BW_TRY(room, sink.allocate(bytes.size()));
        std::copy(bytes.begin(), bytes.end(), room.begin());
        return {};
    }

private:
    static Bytes bytes_of(git_odb_object& blob) {
        return {static_cast<const std::uint8_t*>(git_odb_object_data(&blob)), git_odb_object_size(&blob)};
    }

    Result<Owned<git_odb_object>> read_blob(const git_oid& id, std::size_t largest) const {
        const std::scoped_lock lock(mutex_);
        std::size_t size = 0;
        git_object_t type = GIT_OBJECT_INVALID;
        if (git_odb_read_header(&size, &type, objects_.get(), &id) == 0 && size > largest)
            return Error{"The file is larger than the limit of " + std::to_string(largest) + " bytes."};
        return make(git_odb_object_free, git_odb_read, objects_.get(), &id);
    }

    /// The file that a symbolic link leads to, if that is in this revision.
    std::optional<git_oid> follow(std::string path, git_oid link) const {
        for (int hop = 0; hop < max_link_hops; ++hop) {
            const auto target = read_blob(link, max_link_size);
            if (!target)
                break;
            path = (std::filesystem::path(folder_of(path)) / as_text(bytes_of(**target)))
                       .lexically_normal()
                       .generic_string();
            const auto entry =
                make(git_tree_entry_free, git_tree_entry_bypath, revision_.tree.get(), path.c_str());
            if (!entry || git_tree_entry_type(entry->get()) != GIT_OBJECT_BLOB)
                break;
            link = *git_tree_entry_id(entry->get());
            if (git_tree_entry_filemode(entry->get()) != GIT_FILEMODE_LINK)
                return link;
        }
        return std::nullopt;
    }

    Status list(const git_tree& tree, const std::string& prefix, int depth, ArchiveSink sink) {
        items_seen_ += git_tree_entrycount(&tree);
        if (depth > max_tree_depth || items_seen_ > max_tree_items)
            return Error{"The revision is past the limit of " + std::to_string(max_tree_items) +
                         " files or " + std::to_string(max_tree_depth) + " levels of folders."};
        for (std::size_t i = 0; i < git_tree_entrycount(&tree); ++i) {
            const git_tree_entry* entry = git_tree_entry_byindex(&tree, i);
            const std::string path = prefix + git_tree_entry_name(entry);
            const git_oid* id = git_tree_entry_id(entry);
            if (git_tree_entry_type(entry) == GIT_OBJECT_TREE) {
                BW_TRY(folder, make(git_tree_free, git_tree_lookup, revision_.repository.get(), id));
                BW_CHECK(list(*folder, path + '/', depth + 1, sink));
                continue;
            }
            const std::optional<git_oid> blob =
                git_tree_entry_filemode(entry) == GIT_FILEMODE_LINK ? follow(path, *id) : *id;
            if (blob && git_tree_entry_type(entry) == GIT_OBJECT_BLOB) {
                BW_CHECK(sink.add(path, blobs_.size(), stamp_of(*blob)));
                blobs_.push_back(*blob);
            }
        }
        return {};
    }

    Revision revision_;
    Owned<git_odb> objects_;
    mutable std::mutex mutex_;
    std::vector<git_oid> blobs_;
    std::size_t items_seen_ = 0;
};

bool recognizes(std::string_view name) {
    return name.find('@', 1) != std::string_view::npos;
}

Result<std::uint64_t> stamp_revision(std::string_view location) {
    BW_TRY(revision, find_revision(location));
    return stamp_of(*git_tree_id(revision.tree.get()));
}

OpenedArchive open_revision(std::string_view location, ArchiveSink sink) {
    BW_TRY(revision, find_revision(location));
    BW_TRY(objects, make(git_odb_free, git_repository_odb, revision.repository.get()));
    auto reader = std::make_unique<RevisionReader>(std::move(revision), std::move(objects));
    BW_CHECK(reader->list(sink));
    return reader;
}

} // namespace

BW_MODULE("vfsgit", provide_locations<recognizes, stamp_revision, open_revision>("git"));
