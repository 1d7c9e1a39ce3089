#pragma once
#include <bw/filesystem.hpp>

namespace bw::zip {

/// Reads only the central directory. An empty file is an empty archive, as it is for the engines.
OpenedArchive open(Host host, ArchiveFile file, ArchiveSink sink);

} // namespace bw::zip
