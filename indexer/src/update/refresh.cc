#include "update/refresh.h"

#include <fmt/format.h>

#include <algorithm>

#include "fovea/image_reference.h"
#include "fovea/read_figures.h"
#include "fovea/read_vocabulary.h"
#include "fovea/vocabulary_builder.h"
#include "ordered_work.h"
#include "update/build_recipe.h"
#include "update/choose_encoder.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

AnalysisOptions settings_for(const Recipe& stored, const IndexOptions& options) {
    AnalysisOptions settings = settings_of(stored);
    settings.selector = options.selector.value_or(settings.selector);
    settings.extras = options.extras.value_or(settings.extras);
    if (settings.selector == RegionSelector::kim && !settings.extras.empty()) {
        throw RequestError("the kim selector chooses among segments, which keep no optional descriptors");
    }
    settings.encoder = choose_encoder(settings.encoder, options);
    return settings;
}

// By content, so that shards built on different machines agree.
std::string origin_of(const std::vector<fs::path>& vocabularies) {
    std::vector<std::string> names;
    for (const fs::path& vocabulary : vocabularies) {
        for (const fs::path& file : vocabulary_files(vocabulary)) {
            names.push_back(fmt::format("{} {:012x}", file.filename().string(), hash_file(file) >> 16));
        }
    }
    return fmt::format("{}", fmt::join(names, ", "));
}

// It is stored at once, so that a refresh can carry on without its file.
void update_supplied_vocabulary(IndexWriter& writer, const std::vector<fs::path>& files) {
    const std::string origin = origin_of(files);
    if (files.empty() || origin == writer.vocabularies().supplied.origin()) return;
    VocabularyBuilder builder;
    for (const fs::path& file : files) read_vocabulary(file, builder);
    writer.use_vocabularies({writer.vocabularies().lexicon, std::move(builder).compile(origin)});
    writer.store_vocabularies(writer.vocabularies());
}

std::vector<Xapian::docid> made_by_other_recipes(const IndexWriter& writer) {
    const std::string term = writer.recipe().term();
    std::vector<Xapian::docid> others;
    if (writer.database().get_termfreq(term) < writer.database().get_doccount())
        std::ranges::set_difference(writer.with_term(""), writer.with_term(term), std::back_inserter(others));
    return others;
}

class Redoing {
  public:
    Redoing(IndexWriter& writer, const IndexOptions& options, IndexReport& report)
        : writer_(writer),
          options_(options),
          settings_(settings_of(writer.recipe())),
          report_(report),
          work_(options.jobs) {}

    void run() {
        const std::vector<Xapian::docid> stale = made_by_other_recipes(writer_);
        const std::vector<Xapian::docid> outdated = writer_.with_term(upkeep_terms::outdated);
        for (const Xapian::docid document : stale) add(writer_.read(document), true);
        for (const Xapian::docid document : outdated) {
            if (std::ranges::binary_search(stale, document)) continue;
            if (IndexedFigure indexed = writer_.read(document); image_exists(indexed.provenance.image))
                add(std::move(indexed), false);
        }
        work_.finish();
    }

  private:
    void add(IndexedFigure indexed, bool is_stale) {
        const size_t bytes = text_bytes(indexed.figure);
        Analysis analysis = writer_.analysis_of(indexed.docid);
        work_.add([this, indexed = std::move(indexed), analysis = std::move(analysis),
                   is_stale]() mutable { return redo(indexed, analysis, is_stale); },
                  bytes);
    }

    void update(IndexedFigure& indexed, Analysis& analysis) const {
        std::uint64_t hash = indexed.provenance.image_hash;
        try {
            update_analysis(
                analysis, indexed.figure,
                [&] {
                    std::optional<std::string> bytes = read_analysed_image(indexed.provenance);
                    if (bytes) hash = hash_bytes(*bytes);
                    return bytes;
                },
                settings_);
            indexed.provenance.image_hash = hash;
        } catch (const Error&) {
            // The file no longer decodes.
            update_analysis(
                analysis, indexed.figure, [] { return std::nullopt; }, settings_);
        }
    }

    OrderedWork::Sequel redo(IndexedFigure& indexed, Analysis& analysis, bool is_stale) {
        const auto stages_before = analysis.stages;
        update(indexed, analysis);
        if (!is_stale && analysis.stages == stages_before) return [] {};
        const auto prepared =
            std::make_shared<PreparedFigure>(writer_.prepare(indexed.figure, analysis, indexed.provenance));
        const bool from_thumbnail = std::ranges::any_of(
            analysis.stages, [](const auto& stage) { return stage.second.from_thumbnail; });
        return [this, prepared, from_thumbnail, outdated = is_outdated(analysis, writer_.recipe())] {
            writer_.put(std::move(*prepared));
            writer_.commit_if_due();
            ++report_.refreshed;
            report_.from_thumbnail += from_thumbnail ? 1 : 0;
            report_.outdated += outdated ? 1 : 0;
            report_progress(options_, report_);
        };
    }

    IndexWriter& writer_;
    const IndexOptions& options_;
    const AnalysisOptions settings_;
    IndexReport& report_;
    OrderedWork work_;
};

}  // namespace

std::optional<std::string> read_analysed_image(const Provenance& provenance) {
    if (provenance.image.empty()) return {};
    try {
        std::string bytes = read_image_file(provenance.image);
        if (provenance.image_hash == 0 || provenance.image_hash == hash_bytes(bytes)) return bytes;
        const ImageReference reference = ImageReference::parse(provenance.image);
        if (reference.place &&
            provenance.image_hash == hash_of_place(hash_bytes(pdf_of(reference).view), *reference.place))
            return bytes;
        return {};
    } catch (const Error&) {
        return {};
    }
}

void refresh(IndexWriter& writer, const IndexOptions& options, IndexReport& report) {
    const AnalysisOptions settings = settings_for(writer.recipe(), options);
    update_supplied_vocabulary(writer, options.vocabularies);
    if (Recipe recipe = build_recipe(settings, writer.vocabularies().supplied.origin());
        recipe != writer.recipe())
        writer.set_recipe(std::move(recipe));
    const bool has_new_lexicon = writer.vocabularies().lexicon.origin() != imaging_lexicon_origin();
    if (has_new_lexicon) writer.use_vocabularies({imaging_lexicon(), writer.vocabularies().supplied});
    Redoing(writer, options, report).run();
    // Stored last: it names the stemmer, and searches by words must wait until every figure has the new
    // stems.
    if (has_new_lexicon) writer.store_vocabularies(writer.vocabularies());
    writer.commit();
}

}  // namespace fovea
