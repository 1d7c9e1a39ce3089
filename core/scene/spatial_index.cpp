#include "scene/spatial_index.hpp"

#include <boost/geometry/algorithms/disjoint.hpp>
#include <boost/geometry/algorithms/equals.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/geometries/segment.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

namespace bw {
namespace {

namespace geometry = boost::geometry;
using Point = geometry::model::point<double, 3, geometry::cs::cartesian>;
using Box = geometry::model::box<Point>;
using Value = std::pair<Box, ObjectId>;

Point to_point(const Vec3& point) {
    return {point.x, point.y, point.z};
}

Vec3 to_vector(const Point& point) {
    return {point.get<0>(), point.get<1>(), point.get<2>()};
}

Box to_box(const Bounds& box) {
    return {to_point(box.min), to_point(box.max)};
}

/// With a margin, so that a ray along a flat box's side still finds it.
Value to_value(const SpatialIndex::Entry& entry) {
    return {to_box(entry.box.expanded(weld_epsilon)), entry.id};
}

} // namespace

struct SpatialIndex::Tree : geometry::index::rtree<Value, geometry::index::linear<16, 2>> {
    using rtree::rtree;

    template <class Shape>
    std::vector<ObjectId> meeting(const Shape& shape) const {
        std::vector<ObjectId> ids;
        query(geometry::index::intersects(shape),
              boost::make_function_output_iterator([&](const Value& value) { ids.push_back(value.second); }));
        return ids;
    }
};

SpatialIndex::SpatialIndex(const std::vector<Entry>& entries) {
    std::vector<Value> values(entries.size());
    std::transform(entries.begin(), entries.end(), values.begin(), to_value);
    tree_ = std::make_unique<Tree>(values.begin(), values.end());
}

SpatialIndex::~SpatialIndex() = default;

void SpatialIndex::insert(const Entry& entry) {
    tree_->insert(to_value(entry));
}

void SpatialIndex::erase(const Entry& entry) {
    tree_->remove(to_value(entry));
}

Bounds SpatialIndex::bounds() const {
    const Box box = tree_->bounds();
    return tree_->empty() ? Bounds{} : Bounds{to_vector(box.min_corner()), to_vector(box.max_corner())};
}

std::vector<ObjectId> SpatialIndex::touching(const Bounds& box) const {
    return box.empty() ? std::vector<ObjectId>{} : tree_->meeting(to_box(box));
}

std::vector<ObjectId> SpatialIndex::crossed_by(const Vec3& from, const Vec3& to) const {
    return tree_->meeting(geometry::model::segment<Point>(to_point(from), to_point(to)));
}

} // namespace bw
