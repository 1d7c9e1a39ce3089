#pragma once
#include "document/object_set.hpp"

#include <bw/kit/math.hpp>

#include <memory>

namespace bw {

/// Finds boxes by place. Answers may include boxes that miss by a rounding error, in any order.
class SpatialIndex {
public:
    struct Entry {
        ObjectId id;
        Bounds box;
    };

    /// Much faster than inserting them one by one.
    explicit SpatialIndex(const std::vector<Entry>& entries);
    ~SpatialIndex();

    void insert(const Entry& entry);
    /// With the box that it was inserted with.
    void erase(const Entry& entry);

    /// Round all the boxes.
    Bounds bounds() const;
    std::vector<ObjectId> touching(const Bounds& box) const;
    std::vector<ObjectId> crossed_by(const Vec3& from, const Vec3& to) const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

} // namespace bw
