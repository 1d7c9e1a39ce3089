// The PAK archives of Quake, Quake 2 and Half-Life.
#include <bw/filesystem.hpp>
#include <bw/settings.hpp>

#include <map>

using namespace bw;

namespace {

struct Header {
    char magic[4];
    std::uint32_t directory_offset, directory_size;
};

struct Entry {
    char name[56];
    std::uint32_t offset, size;
};

bool recognizes(std::string_view name) {
    return iends_with(name, ".pak");
}

/// "pak12.pak" gives 12. Engines make the name from the number, so "pak01.pak" has none.
std::optional<unsigned> number_of(std::string_view name) {
    if (!istarts_with(name, "pak"))
        return std::nullopt;
    const std::string_view digits = without_extension(name).substr(3);
    const std::optional<unsigned> number = parse_number<unsigned>(digits);
    return number && std::to_string(*number) == digits ? number : std::nullopt;
}

std::vector<std::string> choose(Host host, FolderItems items) {
    std::vector<std::string> names;
    for (const bw_folder_item& item : items) {
        if (!item.is_folder && recognizes(view(item.name)))
            names.emplace_back(view(item.name));
    }
    sort_winner_first(names, choice_setting(host, "sort", {"lower", "upper", "bytes"}));
    const std::string_view numbering = choice_setting(host, "numbering", {"contiguous", "gaps", "any"});
    if (numbering == "any")
        return names;

    std::map<unsigned, std::string> numbered;
    for (const std::string& name : names) {
        if (const std::optional<unsigned> number = number_of(name))
            numbered.emplace(*number, name);
    }
    std::vector<std::string> chosen;
    for (const auto& [number, name] : numbered) {
        if (numbering == "contiguous" && number != chosen.size())
            break;
        chosen.push_back(name);
    }
    std::reverse(chosen.begin(), chosen.end());
    return chosen;
}

OpenedArchive open_pak(Host host, ArchiveFile file, ArchiveSink sink) {
    BW_TRY(header, file.read<Header>(0, "the header"));
    if (field_text(header.magic) != "PACK")
        return error_at(0, "The file is not a PAK archive: it does not start with PACK.");
    if (header.directory_size % sizeof(Entry) != 0)
        return error_at(offsetof(Header, directory_size),
                        "The archive is damaged: its directory is not a whole number of entries.");
    BW_TRY(entries, file.read_array<Entry>(header.directory_offset, header.directory_size / sizeof(Entry),
                                           "the directory"));
    if (choice_setting(host, "case", {"ignore", "exact"}) == "exact")
        sink.match_case();
    auto archive = std::make_unique<StoredArchive>(file);
    for (const Entry& entry : entries)
        BW_CHECK(archive->add(field_text(entry.name), {entry.offset, entry.size}, sink));
    return archive;
}

/// The directory comes first, so that the header can be written before any file is read. That takes each
/// file's size, and so a second reading.
Status write_pak(ArchiveSource files, const bw_byte_sink& out) {
    const Header header{
        {'P', 'A', 'C', 'K'}, sizeof(Header), static_cast<std::uint32_t>(files.size() * sizeof(Entry))};
    std::vector<Entry> entries(files.size());
    std::uint64_t offset = sizeof header + (files.size() * sizeof(Entry));
    BW_CHECK(write(out, record_bytes(header)));
    for (std::size_t index = 0; index < files.size(); ++index) {
        Entry& entry = entries[index];
        if (files.path(index).copy(entry.name, sizeof entry.name) == sizeof entry.name)
            return Error{"A name in a PAK archive is at most 55 bytes long.", std::string(files.path(index))};
        BW_TRY(bytes, files.read(index));
        entry.offset = static_cast<std::uint32_t>(offset);
        entry.size = static_cast<std::uint32_t>(bytes.size());
        if ((offset += bytes.size()) > INT32_MAX)
            return Error{"A PAK archive holds less than 2 GiB."};
        BW_CHECK(write(out, record_bytes(entry)));
    }
    for (std::size_t index = 0; index < files.size(); ++index) {
        BW_TRY(bytes, files.read(index));
        if (bytes.size() != entries[index].size)
            return Error{"The file changed while it was being packed.", std::string(files.path(index))};
        BW_CHECK(write(out, bytes));
    }
    return {};
}

} // namespace

constexpr bw_setting settings[] = {
    {"pak", choice_parameter("numbering", "Numbering",
                             "Stop at the first missing number, allow gaps, or mount any name",
                             "contiguous gaps any", "contiguous")},
    {"pak", choice_parameter("sort", "Sort names as", "How case is folded when any name is mounted",
                             "lower upper bytes", "lower")},
    {"pak", choice_parameter("case", "Letter case", "Whether names inside a pak must match in case",
                             "ignore exact", "ignore")}};

BW_MODULE_WITH_SETTINGS("vfspak", settings, provide_archives<choose, recognizes, open_pak, write_pak>("pak"));
