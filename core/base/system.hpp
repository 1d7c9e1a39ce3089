// Calls that differ between operating systems.
#pragma once
#include "base/files.hpp"

#include <cstdio>
#include <memory>

namespace bw {

/// Call first in main(). Turns signals that would kill the process mid-save into ordinary errors.
void prepare_process();

Path home_folder();
/// Brushwork's own folders of the user: XDG's on Linux. They may not exist yet.
Path user_config_folder();
Path user_data_folder();
Path user_cache_folder();
Path user_state_folder();

std::FILE* open_file(const Path& path, const char* mode);
bool sync_file(std::FILE* file);
void sync_folder(const Path& folder);

/// Makes the folder if need be, and waits until no other process holds its lock. Null where there are no
/// locks.
std::shared_ptr<void> lock_folder(const Path& folder);

/// Keeps standard output for the caller alone: what anything else prints from now on is dropped.
std::FILE* take_standard_output();

/// A hint for a big buffer that is about to be filled: it saves most of the page faults.
void prefer_large_pages(void* memory, std::size_t size);

} // namespace bw
