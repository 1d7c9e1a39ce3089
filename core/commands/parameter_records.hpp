// Between parameters and values, and the plain records of the SDK.
#pragma once
#include "commands/parameter.hpp"

#include <span>

namespace bw {

/// These check the record, since a library wrote it. The label is left to the caller.
Result<Parameter> from_c(const bw_parameter& record);
Result<Value> from_c(const bw_value& record);
Result<Arguments> from_c(std::span<const bw_argument> records);

/// They point into `arguments`.
std::vector<bw_argument> to_c(const Arguments& arguments);

} // namespace bw
