#include "document/map_source.hpp"

#include "base/parallel.hpp"
#include "base/system.hpp"

#include <lz4.h>

#include <cassert>

namespace bw {

constexpr std::size_t block_size = 1 << 20;

PackedText::PackedText(std::string_view text)
    : size_(text.size()), blocks_((text.size() + block_size - 1) / block_size) {
    parallel_for(size_, block_size, [&](std::size_t begin, std::size_t end) {
        const int size = static_cast<int>(end - begin), room = LZ4_compressBound(size);
        const auto packed = std::make_unique_for_overwrite<char[]>(room);
        blocks_[begin / block_size].assign(packed.get(),
                                           LZ4_compress_default(&text[begin], packed.get(), size, room));
    });
}

void PackedText::unpack(char* out) const {
    parallel_for(size_, block_size, [&](std::size_t begin, std::size_t end) {
        const std::string& block = blocks_[begin / block_size];
        const int size = static_cast<int>(end - begin);
        [[maybe_unused]] const int unpacked =
            LZ4_decompress_safe(block.data(), out + begin, static_cast<int>(block.size()), size);
        assert(unpacked == size);
    });
}

SourceText::SourceText(const MapSource* source) : source_(source) {
    if (!source)
        return;
    const std::size_t size = source->file.size() + source->extra.size();
    bytes_ = std::make_unique_for_overwrite<char[]>(size);
    prefer_large_pages(bytes_.get(), size);
    source->file.unpack(bytes_.get());
    source->extra.copy(bytes_.get() + source->file.size(), source->extra.size());
}

} // namespace bw
