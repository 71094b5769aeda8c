#pragma once

#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <string>
#include <string_view>

namespace fovea::test {

/// A new empty folder, removed with the object.
class ScratchFolder {
  public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    std::filesystem::path operator/(const std::filesystem::path& name) const { return path / name; }
    /// Writes a file, and the folders above it.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;

    std::filesystem::path path;
};

std::filesystem::path source_path(const std::filesystem::path& name);

/// A file of the real data sets, under $FOVEA_DATA or ../shared/data.
std::filesystem::path data_path(const std::filesystem::path& name);

/// For `*boost::unit_test::precondition(has_data)`: skips a test, and says so, without the data sets.
boost::test_tools::assertion_result has_data(boost::unit_test::test_unit_id);

}  // namespace fovea::test
