// The user's cache of builds. scripts/common.sh finds the same folder.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace foothill::device {

/// The folders that the environment offers, best first: FOOTHILL_CACHE, then below XDG_CACHE_HOME
/// and HOME. They need not exist.
std::vector<std::filesystem::path> cachePlaces();

/// Stands in a build's name for all that goes into it.
std::string buildDigest(std::string_view inputs);

/// Keeps a build, which is a file or a folder, from `removeUnusedBuilds` for another two weeks.
void markUsed(const std::filesystem::path& build);

/// Touches only names that hold a digest, since the cache may be a folder with the user's files.
void removeUnusedBuilds(const std::filesystem::path& folder);

}  // namespace foothill::device
