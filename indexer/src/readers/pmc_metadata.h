#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fovea::readers {

/// What the JSON in PMC's bucket says about one version of an article.
struct PmcMetadata {
    std::string pmc_id, pmid, doi, license_code;
    unsigned version = 0;
    bool is_manuscript = false, is_retracted = false;
};

/// `name`, such as "PMC123.2", gives the id and the version where the JSON does not. Nothing if the text is
/// not such JSON.
std::optional<PmcMetadata> read_pmc_metadata(std::string_view json, std::string_view name);

}  // namespace fovea::readers
