// Whole-file input and output. Each call throws an error that names the file.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace foothill::compiler {

namespace fs = std::filesystem;

std::string readFile(const fs::path& path);

/// Replaces a plain file in one step, and makes its folder if need be.
void writeFile(const fs::path& path, std::string_view text);

/// Leaves a file that already holds `text` alone, so that nothing is rebuilt for it.
void updateFile(const fs::path& path, std::string_view text);

/// A path as a rule in a dependency file spells it.
std::string escapeForMake(std::string_view path);

/// Where the rewriter puts the other results that belong to the rewritten file `source`.
fs::path cubeSourceOf(const fs::path& source);
fs::path manifestOf(const fs::path& source);

}  // namespace foothill::compiler
