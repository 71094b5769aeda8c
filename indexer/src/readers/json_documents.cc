#include "fovea/error.h"
#include "fovea/limits.h"
#include "fovea/plain_text.h"
#include "readers/figure_outlet.h"
#include "readers/reader.h"

namespace fovea::readers {
namespace {

constexpr size_t most_metadata_bytes = 1 << 18;

bool is_bioc(std::string_view start) {
    start = start.substr(0, 4096);
    return start.find("\"passages\"") != std::string::npos ||
           start.find("\"documents\"") != std::string::npos;
}

void survey_json(const Document& document, Survey& survey) {
    const std::string start = read_start(document.tree.open(document.path), most_metadata_bytes);
    if (is_bioc(start)) return;
    if (const std::optional<PmcMetadata> metadata = read_pmc_metadata(start, document.path.stem().native())) {
        survey.editions.add(*metadata, document);
        if (metadata->is_retracted)
            survey.notices.add_retraction({metadata->pmc_id, metadata->pmid, metadata->doi});
        survey.finished.insert(document.path);
    }
}

bool read_json_document(const Document& document, FigureOutlet& outlet) {
    if (outlet.survey.finished.contains(document.path)) {
        outlet.count_file_of_notices();
        return true;
    }
    const std::string start = read_start(document.tree.open(document.path), most_metadata_bytes);
    if (is_bioc(start)) {
        check_unpacked_size(document.path, limits::xml_bytes, "a BioC file");
        const std::string json = read_all(document.tree.open(document.path), limits::xml_bytes, "a BioC file",
                                          document.tree.size(document.path));
        return read_bioc_json(
            json, [&](Article&& article) { outlet.add_article(std::move(article), document, 0); });
    }
    if (pmc_version(document.path.stem().native()) > 0 && !trimmed(start).ends_with('}'))
        throw Error("PMC's description of the article is cut short");
    return document.is_named() && trimmed(start.substr(0, start.find('\n'))).ends_with('}') &&
           reader_for("records.jsonl")->read(document, outlet);
}

}  // namespace

extern const Reader json_reader{
    .extensions = ".json",
    .read = read_json_document,
    .survey = survey_json,
    .other_format = "this JSON is not BioC; records go one to a line, as JSON Lines"};

}  // namespace fovea::readers
