// The texture archives of Quake (WAD2) and Half-Life (WAD3). A lump's type decides its folder and extension.
#include <bw/filesystem.hpp>
#include <bw/settings.hpp>

using namespace bw;

namespace {

struct Header {
    char magic[4];
    std::uint32_t count, directory_offset;
};

struct Lump {
    std::uint32_t offset, stored_size, full_size;
    std::uint8_t type, compression, padding[2];
    char name[16];
};

constexpr std::uint8_t type_palette = 0x40, type_picture = 0x42, type_miptex3 = 0x43, type_miptex2 = 0x44;
constexpr std::uint32_t palette_size = 256 * 3;

std::string path_of(const Lump& lump, bool is_wad3) {
    const std::string name(field_text(lump.name));
    if (lump.type == type_palette && lump.stored_size == palette_size)
        return "gfx/palette.lmp";
    // Quake's console font claims to be a miptex, but is bare pixels.
    if (lump.type == type_picture || (!is_wad3 && iequals(name, "conchars")))
        return "gfx/" + name + ".lmp";
    if (lump.type == type_miptex2 || (is_wad3 && lump.type == type_miptex3))
        return "textures/" + name + ".mip";
    return "lumps/" + name;
}

bool recognizes(std::string_view name) {
    return iends_with(name, ".wad");
}

std::vector<std::string> choose(Host host, FolderItems items) {
    std::vector<std::string> names;
    if (choice_setting(host, "mount", {"named", "all"}) == "named")
        return names;
    for (const bw_folder_item& item : items) {
        if (!item.is_folder && recognizes(view(item.name)))
            names.emplace_back(view(item.name));
    }
    sort_winner_first(names, "bytes");
    return names;
}

OpenedArchive open_wad(Host host, ArchiveFile file, ArchiveSink sink) {
    BW_TRY(header, file.read<Header>(0, "the header"));
    const std::string_view magic = field_text(header.magic);
    if (magic != "WAD2" && magic != "WAD3")
        return error_at(0, "The file is not a Quake or Half-Life WAD: it does not start with WAD2 or WAD3.");
    BW_TRY(lumps, file.read_array<Lump>(header.directory_offset, header.count, "the directory"));
    auto archive = std::make_unique<StoredArchive>(file);
    const auto compressed = std::erase_if(lumps, [](const Lump& lump) { return lump.compression != 0; });
    if (compressed != 0)
        host.warn(error_at(header.directory_offset, "Compressed lumps, which no game reads, are left out: " +
                                                        std::to_string(compressed) + " of them."));
    for (const Lump& lump : lumps)
        BW_CHECK(archive->add(path_of(lump, magic == "WAD3"), {lump.offset, lump.stored_size}, sink));
    return archive;
}

} // namespace

constexpr bw_setting settings[] = {
    {"wad", choice_parameter("mount", "Mount", "Only the WADs that the map names, or all in a game folder",
                             "named all", "named")}};

BW_MODULE_WITH_SETTINGS("vfswad", settings, provide_archives<choose, recognizes, open_wad>("wad"));
