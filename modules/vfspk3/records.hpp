// The records of a zip file.
#pragma once
#include <cstdint>
#include <string_view>

namespace bw::zip {

using std::uint16_t, std::uint32_t, std::uint64_t;

#pragma pack(push, 1)
struct EndRecord {
    static constexpr std::string_view magic = "PK\5\6";
    char signature[4];
    uint16_t disk, directory_disk, entries_on_disk, entries;
    uint32_t directory_size, directory_offset;
    uint16_t comment_size;
};

struct EndLocator64 {
    static constexpr std::string_view magic = "PK\6\7";
    char signature[4];
    uint32_t disk;
    uint64_t end_offset;
    uint32_t disks;
};

struct EndRecord64 {
    static constexpr std::string_view magic = "PK\6\6";
    char signature[4];
    uint64_t record_size;
    uint16_t made_by, needs;
    uint32_t disk, directory_disk;
    uint64_t entries_on_disk, entries, directory_size, directory_offset;
};

struct CentralHeader {
    static constexpr std::string_view magic = "PK\1\2";
    char signature[4];
    uint16_t made_by, needs, flags, method, time, date;
    uint32_t crc, packed_size, size;
    uint16_t name_size, extra_size, comment_size, disk, internal_attributes;
    uint32_t external_attributes, header_offset;
};

struct LocalHeader {
    static constexpr std::string_view magic = "PK\3\4";
    char signature[4];
    uint16_t needs, flags, method, time, date;
    uint32_t crc, packed_size, size;
    uint16_t name_size, extra_size;
};

struct ExtraHeader {
    uint16_t tag, size;
};
#pragma pack(pop)

constexpr uint16_t method_stored = 0, method_deflate = 8, flag_encrypted = 1, tag_zip64 = 1;

} // namespace bw::zip
