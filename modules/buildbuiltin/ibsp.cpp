#include "ibsp.hpp"

#include <bw/kit/binary.hpp>

namespace bw::compiler {
namespace {

static_assert(sizeof(BspShader) == 72 && sizeof(BspNode) == 36 && sizeof(BspLeaf) == 48 &&
              sizeof(BspModel) == 40 && sizeof(BspVertex) == 44 && sizeof(BspFog) == 72 &&
              sizeof(BspSurface) == 104 && sizeof(BspGridPoint) == 8);

struct Lump {
    std::uint32_t offset = 0, size = 0;
};

struct Header {
    char magic[4]{'I', 'B', 'S', 'P'};
    std::int32_t version = 0;
    Lump lumps[17];
    Lump advertisements; // Quake Live's. Tools that know of it read it in any file.
};

constexpr std::size_t entity_lump = 0, visibility_lump = 16;

/// Calls `take(number, records)` for each lump that is a plain array.
void for_each_array(auto& bsp, const auto& take) {
    std::size_t number = entity_lump;
    const auto each = [&](auto&... arrays) { (take(++number, arrays), ...); };
    each(bsp.shaders, bsp.planes, bsp.nodes, bsp.leaves, bsp.leaf_surfaces, bsp.leaf_brushes, bsp.models,
         bsp.brushes, bsp.sides, bsp.vertices, bsp.indices, bsp.fogs, bsp.surfaces, bsp.lightmaps, bsp.grid);
}

template <class Records>
std::string_view bytes_of(const Records& records) {
    return {reinterpret_cast<const char*>(std::data(records)), std::span(records).size_bytes()};
}

} // namespace

std::string write_bsp(const Bsp& bsp) {
    Header header{.version = bsp.version};
    std::string file(sizeof header, '\0');
    const auto add = [&](std::size_t number, std::string_view head, std::string_view tail = {}) {
        header.lumps[number] = {static_cast<std::uint32_t>(file.size()),
                                static_cast<std::uint32_t>(head.size() + tail.size())};
        file.append(head).append(tail);
        file.resize((file.size() + 3) / 4 * 4);
    };
    add(entity_lump, bsp.entities, {"\0", 1});
    for_each_array(bsp, [&](std::size_t number, const auto& records) { add(number, bytes_of(records)); });
    const std::int32_t shape[] = {bsp.cluster_count, bsp.row_bytes};
    add(visibility_lump, bsp.visibility.empty() ? "" : bytes_of(shape), bytes_of(bsp.visibility));
    std::memcpy(file.data(), &header, sizeof header);
    return file;
}

Result<Bsp> read_bsp(Bytes file) {
    BW_TRY(header, read_at<Header>(file, 0, "the header"));
    if (field_text(header.magic) != "IBSP" || (header.version != 46 && header.version != 47))
        return error_at(0, "This is not a compiled map of Quake 3 or Wolfenstein.");
    std::array<Bytes, std::size(Header{}.lumps)> lumps;
    for (std::size_t number = 0; number < lumps.size(); ++number) {
        BW_TRY(bytes, slice(file, header.lumps[number].offset, header.lumps[number].size, 1, "a lump"));
        lumps[number] = bytes;
    }
    Bsp bsp{.version = header.version};
    const std::string_view text = as_text(lumps[entity_lump]);
    bsp.entities = text.substr(0, text.find('\0'));
    for_each_array(bsp, [&]<class Record>(std::size_t number, std::vector<Record>& records) {
        records = *read_array<Record>(lumps[number], 0, lumps[number].size() / sizeof(Record), "a lump");
    });
    for (const BspLeaf& leaf : bsp.leaves)
        bsp.cluster_count = std::max(bsp.cluster_count - 1, std::min(leaf.cluster, INT32_MAX - 1)) + 1;
    if (ByteReader reader{lumps[visibility_lump]}; !reader.at_end()) {
        BW_TRY(shape, reader.read_array<std::uint32_t>(2, "the visibility"));
        BW_TRY(rows, reader.take(std::uint64_t{shape[0]} * shape[1], "the visibility"));
        bsp.row_bytes = static_cast<std::int32_t>(shape[1]);
        bsp.visibility.assign(rows.begin(), rows.end());
    }
    return bsp;
}

} // namespace bw::compiler
