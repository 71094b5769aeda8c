#include "embedded/imaging_lexicon_tsv.h"
#include "fovea/plain_text.h"
#include "fovea/vocabulary_builder.h"

namespace fovea {
namespace {

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (size_t first = 0, last = 0; first < text.size(); first = last + 1) {
        last = std::min(text.find(separator, first), text.size());
        pieces.push_back(text.substr(first, last - first));
    }
    return pieces;
}

}  // namespace

std::string imaging_lexicon_origin() {
    return "imaging lexicon " + std::string(embedded::imaging_lexicon_tsv_digest().substr(0, 12)) + ' ' +
           token_model_id();
}

Vocabulary imaging_lexicon() {
    VocabularyBuilder builder(VocabularyBuilder::Match::stem);
    for (const std::string_view line : split(embedded::imaging_lexicon_tsv(), '\n')) {
        if (line.empty() || line.starts_with('#') || line.starts_with("id\t")) continue;
        std::vector<std::string_view> cells = split(line, '\t');
        cells.resize(6);
        const std::string_view id = cells[0];
        const std::vector<std::string_view> classes = split(cells[1], '|');
        for (const std::string_view category : classes) builder.add_category(id, category);
        for (const std::string_view name : split(cells[2], '|')) builder.add_name(id, name, true);
        for (const std::string_view broader : split(cells[3], '|')) builder.add_broader(id, broader);
        for (const std::string_view part : split(cells[4], '+')) builder.add_part(id, part);
        // Each of the last column's entries is a narrower concept, with "=" between its names.
        for (const std::string_view entry : split(cells[5], '|')) {
            const std::vector<std::string_view> names = split(entry, '=');
            const std::string narrow_id = '.' + name_key(names[0]);
            builder.add_category(narrow_id, classes[0]);
            builder.add_broader(narrow_id, id);
            for (const std::string_view name : names) builder.add_name(narrow_id, name, true);
        }
    }
    return std::move(builder).compile(imaging_lexicon_origin());
}

}  // namespace fovea
