// Archives made in a test. Each function returns the file's bytes.
#pragma once
#include <cstdint>
#include <string>
#include <vector>

namespace bw::test {

struct ArchivedFile {
    std::string name;
    std::string bytes;
};

struct ZipOptions {
    bool deflate = true;
    bool zip64 = false;
    std::string comment;
};

std::string make_zip(const std::vector<ArchivedFile>& files, const ZipOptions& options = {});
std::string make_pak(const std::vector<ArchivedFile>& files);

struct WadLump {
    std::string name;
    std::string bytes;
    std::uint8_t type = 0; // 0 for the version's miptex type.
};

/// `version` is 2 for Quake or 3 for Half-Life.
std::string make_wad(const std::vector<WadLump>& lumps, int version = 2);

/// zlib's CRC-32, in eight hexadecimal digits.
std::string crc_text(std::string_view bytes);

} // namespace bw::test
