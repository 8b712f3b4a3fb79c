// foothill new: a project made from share/foothill/template, or a single file.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <memory>
#include <stdexcept>

#include "commands.h"
#include "foothill/base/files.h"
#include "foothill/base/source_text.h"

namespace foothill::cli {
namespace {

namespace fs = std::filesystem;
using base::readFile;
using base::writeFile;

/// The kernel's name in the template, which is a working project as it stands.
constexpr std::string_view kTemplateKernel = "new_kernel";
/// Where a run.sh under samples/ looks for the runner.
constexpr std::string_view kRunnerSearchInSamples = R"(PATH=$(dirname "$0")/../common:$PATH)";

std::string replaceAll(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string shellQuoted(const fs::path& path) {
  const auto isPlain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("_-./").find(static_cast<char>(c)) != std::string_view::npos;
  };
  if (std::ranges::all_of(path.native(), isPlain)) return path;
  return "'" + replaceAll(path, "'", R"('\'')") + "'";
}

/// As in the vendor's projects, `my-op` has the kernel `my_op_custom`. The suffix keeps the name
/// clear of keywords and of functions such as `abs`.
std::string kernelNameFor(const std::string& project) {
  const std::string name = replaceAll(project, "-", "_");
  const auto isWordLetter = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.empty() || std::isalpha(static_cast<unsigned char>(name[0])) == 0 ||
      !std::ranges::all_of(name, isWordLetter)) {
    throw std::runtime_error(fmt::format(
        "'{}' cannot name a kernel: start with a letter, and use letters, digits, '_' and '-'",
        project));
  }
  return name.ends_with("_custom") ? name : name + "_custom";
}

void createSingleFile(const fs::path& path) {
  const std::string kernel = kernelNameFor(path.stem());
  if (fs::exists(fs::symlink_status(path))) {
    throw std::runtime_error(fmt::format("{} exists already", path.string()));
  }
  const std::string text = readFile(installPrefix() / "share/foothill/single_file.asc");
  writeFile(path, replaceAll(text, kTemplateKernel, kernel));
  fmt::print("Created {}. To run it:\n  foothill run {}\n", path.string(), shellQuoted(path));
}

void createProject(const fs::path& given) {
  fs::path folder = fs::absolute(given).lexically_normal();
  if (!folder.has_filename()) folder = folder.parent_path();
  const std::string kernel = kernelNameFor(folder.filename());
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw std::runtime_error(fmt::format("{} exists already", given.string()));
  }

  // Outside samples/, the project uses the install on PATH, or else this one.
  const bool isSample = fs::exists(folder.parent_path() / "common/foothill_runner.sh");
  const std::string runnerSearch = isSample ? std::string(kRunnerSearchInSamples)
                                            : "PATH=$PATH:" + shellQuoted(installPrefix() / "bin");
  const fs::path source = installPrefix() / "share/foothill/template";
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(source)) {
    // pip compiles every Python file that it installs.
    if (!entry.is_regular_file() || entry.path().extension() == ".pyc") continue;
    const std::string name = entry.path().lexically_relative(source);
    const std::string text = replaceAll(readFile(entry), kTemplateKernel, kernel);
    writeFile(folder / replaceAll(name, kTemplateKernel, kernel),
              replaceAll(text, kRunnerSearchInSamples, runnerSearch));
  }
  writeClangdSettings(folder, "Ascend310B4");
  fmt::print(
      "Created {0}. Edit Compute in {1}.cpp and golden in scripts/gen_data.py, then:\n"
      "  bash {2} -r cpu -v Ascend310B4\n",
      given.string(), kernel, shellQuoted(given / "run.sh"));
}

}  // namespace

void addNewCommand(CLI::App& app) {
  const auto name = std::make_shared<std::string>();
  CLI::App* command = app.add_subcommand("new", "Create a kernel and its test");
  command
      ->add_option("NAME", *name,
                   "The new folder or .asc file. Its last part also names the kernel")
      ->required();
  const CLI::Option* asOperator =
      command->add_flag("--operator")->description("Create a folder for 'foothill op'");
  command->footer(
      "Examples:\n"
      "  foothill new scale.asc           a single file, for 'foothill run'\n"
      "  foothill new my_op               a CMake project, with a run.sh that compares with numpy\n"
      "  foothill new --operator scale    op_host/ and op_kernel/, for 'foothill op run'");
  command->callback([name, asOperator] {
    if (*asOperator) runOperatorTool("new", {"--", *name});
    if (base::hasExtension(*name, ".asc")) return createSingleFile(*name);
    createProject(*name);
  });
}

}  // namespace foothill::cli
