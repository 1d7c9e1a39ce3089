#include "records.hpp"
#include "zip.hpp"

#include <libdeflate.h>

namespace bw::zip {
namespace {

constexpr int compression_level = 9;
constexpr uint16_t version_2_0 = 20;
constexpr uint16_t first_day_of_1980 = 1 << 5 | 1;

template <class Record>
Record with_signature(Record record) {
    Record::magic.copy(record.signature, sizeof record.signature);
    return record;
}

/// Empty unless that makes it smaller.
std::string deflated(libdeflate_compressor* compressor, std::string_view bytes) {
    std::string packed(bytes.size(), '\0');
    if (!bytes.empty())
        packed.resize(libdeflate_deflate_compress(compressor, bytes.data(), bytes.size(), packed.data(),
                                                  packed.size() - 1));
    return packed;
}

} // namespace

Status write_archive(ArchiveSource files, const bw_byte_sink& out) {
    const Error too_large{"A pk3 holds fewer than 65,535 files, and less than 2 GiB."};
    if (files.size() >= UINT16_MAX)
        return too_large;
    const std::shared_ptr<libdeflate_compressor> compressor(libdeflate_alloc_compressor(compression_level),
                                                            libdeflate_free_compressor);
    if (!compressor)
        throw std::bad_alloc();
    std::string directory;
    uint64_t offset = 0;
    for (std::size_t index = 0; index < files.size(); ++index) {
        BW_TRY(bytes, files.read(index));
        const std::string packed = deflated(compressor.get(), bytes);
        const std::string_view name = files.path(index), stored = packed.empty() ? bytes : packed;
        const auto local =
            with_signature(LocalHeader{.needs = version_2_0,
                                       .method = packed.empty() ? method_stored : method_deflate,
                                       .date = first_day_of_1980,
                                       .crc = libdeflate_crc32(0, bytes.data(), bytes.size()),
                                       .packed_size = static_cast<uint32_t>(stored.size()),
                                       .size = static_cast<uint32_t>(bytes.size()),
                                       .name_size = static_cast<uint16_t>(name.size())});
        const auto central = with_signature(CentralHeader{.made_by = version_2_0,
                                                          .needs = local.needs,
                                                          .method = local.method,
                                                          .date = local.date,
                                                          .crc = local.crc,
                                                          .packed_size = local.packed_size,
                                                          .size = local.size,
                                                          .name_size = local.name_size,
                                                          .header_offset = static_cast<uint32_t>(offset)});
        directory.append(record_bytes(central)).append(name);
        offset += sizeof local + name.size() + stored.size();
        if (offset + directory.size() > INT32_MAX || name.size() > UINT16_MAX)
            return too_large;
        for (const std::string_view piece : {record_bytes(local), name, stored})
            BW_CHECK(write(out, piece));
    }
    const auto count = static_cast<uint16_t>(files.size());
    const auto end = with_signature(EndRecord{.entries_on_disk = count,
                                              .entries = count,
                                              .directory_size = static_cast<uint32_t>(directory.size()),
                                              .directory_offset = static_cast<uint32_t>(offset)});
    return write(out, directory.append(record_bytes(end)));
}

} // namespace bw::zip
