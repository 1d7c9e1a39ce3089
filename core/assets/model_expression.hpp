// The language in which an entity class chooses its model. sdk/include/bw/entity.h describes it.
#pragma once
#include "assets/entity_classes.hpp"

namespace bw {

/// A failure has no position: the caller knows where the class is.
Result<std::shared_ptr<const ModelExpression>> parse_model_expression(std::string_view text);

/// The path is as written, and empty if no case holds.
ModelChoice evaluate(const ModelExpression& expression, const KeyLookup& value_of);

} // namespace bw
