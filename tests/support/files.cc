#include "support/files.h"

#include <cstdlib>
#include <fstream>
#include <iostream>

namespace fs = std::filesystem;

namespace fovea::test {

ScratchFolder::ScratchFolder() {
    std::string name = fs::temp_directory_path() / "fovea-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    path = name;
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

fs::path ScratchFolder::write(const fs::path& name, std::string_view bytes) const {
    fs::create_directories((path / name).parent_path());
    std::ofstream(path / name, std::ios::binary) << bytes;
    return path / name;
}

fs::path source_path(const fs::path& name) {
    return FOVEA_SOURCE_DIR / name;
}

fs::path data_path(const fs::path& name) {
    const char* chosen = std::getenv("FOVEA_DATA");
    return (chosen != nullptr ? fs::path(chosen) : source_path("../shared/data")) / name;
}

boost::test_tools::assertion_result has_data(boost::unit_test::test_unit_id) {
    const bool present = fs::exists(data_path("radiology"));
    if (!present) std::cerr << "skipping a test: no data sets at " << data_path("") << '\n';
    return present;
}

}  // namespace fovea::test
