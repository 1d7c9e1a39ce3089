// Immutable values that many snapshots of a document share.
#pragma once
#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

#include <cstdint>

namespace bw {

/// [any thread]
template <class T>
using Ref = boost::intrusive_ptr<const T>;

enum class Kind : std::uint8_t { brush, patch, opaque, entity, layer, group };

/// The contents of one object of a map. It does not know its place, so copies of an object share it.
class Record : public boost::intrusive_ref_counter<Record> {
public:
    explicit Record(Kind record_kind) : kind(record_kind) {}
    Record(const Record&) = default;
    Record(Record&&) = default;
    Record& operator=(const Record&) = default;
    Record& operator=(Record&&) = default;
    virtual ~Record() = default;

    /// Roughly, for the undo history's limit.
    virtual std::size_t bytes() const { return sizeof *this; }

    Kind kind;
};

/// Freezes a Patch or a Node.
template <class T>
Ref<T> share(T record) {
    return new T(std::move(record));
}

} // namespace bw
