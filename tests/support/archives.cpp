#include "support/archives.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

namespace bw::test {
namespace {

/// Each number in `Size` bytes, lowest first.
template <int Size>
std::string numbers(std::initializer_list<std::uint64_t> values) {
    std::string out;
    for (const std::uint64_t value : values) {
        for (int i = 0; i < Size; ++i)
            out += static_cast<char>(value >> 8 * i);
    }
    return out;
}

std::string padded(std::string name, std::size_t size) {
    name.resize(size);
    return name;
}

std::uint32_t crc_of(std::string_view bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

std::string deflated(const std::string& bytes) {
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(1);
    std::string out(libdeflate_deflate_compress_bound(compressor, bytes.size()), '\0');
    out.resize(libdeflate_deflate_compress(compressor, bytes.data(), bytes.size(), out.data(), out.size()));
    libdeflate_free_compressor(compressor);
    return out;
}

} // namespace

std::string make_zip(const std::vector<ArchivedFile>& files, const ZipOptions& options) {
    const auto narrow = [&](std::uint64_t number) { return options.zip64 ? UINT32_MAX : number; };
    std::string out, directory;
    for (const auto& [name, bytes] : files) {
        const std::string packed = options.deflate ? deflated(bytes) : bytes;
        const std::string common = numbers<2>({20, 0, options.deflate ? 8u : 0u, 0, 0x21}) +
                                   numbers<4>({crc_of(bytes), narrow(packed.size()), narrow(bytes.size())});
        const std::string wide =
            options.zip64 ? numbers<2>({1, 24}) + numbers<8>({bytes.size(), packed.size(), out.size()}) : "";
        directory += "PK\1\2" + numbers<2>({20}) + common + numbers<2>({name.size(), wide.size(), 0, 0, 0}) +
                     numbers<4>({0, narrow(out.size())}) + name + wide;
        // As in many real archives, the local extra field is the longer one.
        const std::string extra = wide + numbers<2>({0xCAFE, 0});
        out += "PK\3\4" + common + numbers<2>({name.size(), extra.size()}) + name + extra + packed;
    }
    const std::uint64_t start = out.size();
    out += directory;
    if (options.zip64) {
        out += "PK\6\6" + numbers<8>({44}) + numbers<2>({45, 45}) + numbers<4>({0, 0}) +
               numbers<8>({files.size(), files.size(), directory.size(), start});
        out += "PK\6\7" + numbers<4>({0}) + numbers<8>({start + directory.size()}) + numbers<4>({1});
    }
    return out + "PK\5\6" + numbers<2>({0, 0, files.size(), files.size()}) +
           numbers<4>({narrow(directory.size()), narrow(start)}) + numbers<2>({options.comment.size()}) +
           options.comment;
}

constexpr std::size_t pak_and_wad_header_size = 12;

std::string make_pak(const std::vector<ArchivedFile>& files) {
    std::string data, directory;
    for (const auto& [name, bytes] : files) {
        directory += padded(name, 56) + numbers<4>({pak_and_wad_header_size + data.size(), bytes.size()});
        data += bytes;
    }
    return "PACK" + numbers<4>({pak_and_wad_header_size + data.size(), directory.size()}) + data + directory;
}

std::string make_wad(const std::vector<WadLump>& lumps, int version) {
    const std::uint8_t miptex = version == 2 ? 0x44 : 0x43;
    std::string data, directory;
    for (const auto& [name, bytes, type] : lumps) {
        directory += numbers<4>({pak_and_wad_header_size + data.size(), bytes.size(), bytes.size(),
                                 type != 0 ? type : miptex}) +
                     padded(name, 16);
        data += bytes;
    }
    return "WAD" + std::to_string(version) +
           numbers<4>({lumps.size(), pak_and_wad_header_size + data.size()}) + data + directory;
}

std::string crc_text(std::string_view bytes) {
    return fmt::format("{:08x}", crc_of(bytes));
}

} // namespace bw::test
