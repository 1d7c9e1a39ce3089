#pragma once
#include <bw/filesystem.hpp>

namespace bw::zip {

/// Reads only the central directory. An empty file is an empty archive, as it is for the engines.
OpenedArchive open(Host host, ArchiveFile file, ArchiveSink sink);

/// Without Zip64, which no engine reads, and with one fixed date.
Status write_archive(ArchiveSource files, const bw_byte_sink& out);

} // namespace bw::zip
