#pragma once
#include "document/document.hpp"

#include <bw/build.hpp>

namespace bw {

/// Finds the mapper's object from what a compiler calls it. Writing a file reorders objects, so those read
/// back from it are matched with the exported ones by what they are.
class Subjects {
public:
    Subjects(const Document& exported, const Document& read_back);

    /// An id in `exported`, or no_object.
    ObjectId find(const BuildEntry& entry) const;

private:
    struct FileEntity {
        ObjectId id;
        std::vector<ObjectId> primitives;
    };

    std::vector<ObjectId> by_index_;
    std::vector<std::uint32_t> lines_; // Beside by_index_, and rising.
    std::vector<FileEntity> entities_;
};

} // namespace bw
