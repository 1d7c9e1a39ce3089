#pragma once
#include "document/edit.hpp"

#include <bw/result.hpp>

namespace bw {

/// The brush entities and groups whose members all lie in `bodies`, directly or through others of these.
ObjectSet whole_holders(const Document& document, const ObjectSet& bodies);

/// Null if the object would become invalid.
Ref<Record> transformed_record(const Object& object, const Transform& transform, bool texture_lock,
                               SurfacePool& pool);

/// Transforms `bodies`, with the keys of whole brush entities and the frames of whole linked groups.
/// Fails if that would make a valid brush or patch invalid.
Status transform_objects(Edit& edit, const ObjectSet& bodies, const Transform& transform, bool texture_lock);

} // namespace bw
