#pragma once

namespace bw {

const char* product_version();

} // namespace bw
