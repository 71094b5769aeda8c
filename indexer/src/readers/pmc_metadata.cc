#include "readers/pmc_metadata.h"

#include <nlohmann/json.hpp>

#include "readers/article.h"

namespace fovea::readers {

std::optional<PmcMetadata> read_pmc_metadata(std::string_view text, std::string_view name) {
    const auto json = nlohmann::json::parse(text, nullptr, false);
    if (json.contains("caption") || !(json.contains("is_retracted") || json.contains("is_manuscript") ||
                                      json.contains("license_code") || json.contains("xml_url")))
        return {};
    const auto field = [&](const char* key) -> std::string {
        const auto found = json.find(key);
        if (found == json.end() || found->is_null() || found->is_structured()) return "";
        return found->is_string() ? found->get<std::string>() : found->dump();
    };
    PmcMetadata metadata{.pmc_id = pmc_id(field("pmcid")),
                         .pmid = field("pmid"),
                         .doi = field("doi"),
                         .license_code = field("license_code"),
                         .version = version_number(field("version")),
                         .is_manuscript = is_yes(field("is_manuscript")),
                         .is_retracted = is_yes(field("is_retracted"))};
    if (metadata.pmc_id.empty() && name.starts_with("PMC")) metadata.pmc_id = pmc_id(name);
    if (metadata.version == 0) metadata.version = pmc_version(name);
    if (metadata.pmc_id.empty()) return {};
    return metadata;
}

}  // namespace fovea::readers
