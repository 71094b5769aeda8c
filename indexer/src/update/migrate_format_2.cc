// All that Fovea knows of format 2. Its records, checksums, bulk keys and vocabularies are as they are now.
// Its analyses have other bytes, and it kept no provenance but for one term.
#include <sstream>

#include "fovea/plain_text.h"
#include "ordered_work.h"
#include "update/build_recipe.h"
#include "update/refresh.h"

namespace fovea {
namespace {

namespace format = index_format;

constexpr const char* model_key = "fovea/descriptor-model";
constexpr const char* analysis_model_key = "fovea/analysis-model";
constexpr const char* settings_key = "fovea/analysis-settings";
constexpr const char* whole_article_term = "XW";

// The number rose with the stored form alone, so descriptors of the same models stay comparable.
std::string present_name(std::string model) {
    const std::string_view old = "descriptors-3-";
    return model.starts_with(old) ? model.replace(0, old.size(), "descriptors-4-") : model;
}

class AnalysisReader {
  public:
    explicit AnalysisReader(std::string model) : model_(std::move(model)) {}

    Analysis read(const Xapian::Database& database, const Xapian::Document& document) const {
        const std::string bytes = format::read_bulk(database, document, format::analysis_part);
        ByteReader in = versioned(bytes);
        Analysis analysis{static_cast<int>(in.varint()), static_cast<int>(in.varint())};
        analysis.modality = labels(in);
        analysis.utility = labels(in);
        analysis.panels.resize(in.count(descriptor_bins));
        if (!analysis.has_image()) return analysis;
        for (Panel& panel : analysis.panels) {
            panel.label = in.text();
            panel.caption = in.text();
            const Region whole = region(in);
            panel.box = whole.box;
            panel.descriptor = whole.descriptor;
        }
        analysis.whole = region(in).descriptor;
        analysis.pointers.resize(in.count(descriptor_bins));
        for (Pointer& pointer : analysis.pointers) read_pointer(in, pointer);
        analysis.letters.resize(in.count());
        for (Letter& letter : analysis.letters) letter = {std::string(in.text()), box(in)};
        in.expect_end();
        analysis.regions = regions(format::read_bulk(database, document, format::segments_part));
        analysis.thumbnail = format::read_bulk(database, document, format::thumbnail_part);
        analysis.stages["descriptors"].version = model_;
        return analysis;
    }

  private:
    static ByteReader versioned(std::string_view bytes) {
        ByteReader in(bytes);
        if (in.fixed<std::uint8_t>() != 1) throw CorruptError("a stored analysis is not of format 2");
        return in;
    }

    static Box box(ByteReader& in) { return {in.real(), in.real(), in.real(), in.real()}; }

    static std::vector<LabelProbability> labels(ByteReader& in) {
        std::vector<LabelProbability> all(in.count());
        for (LabelProbability& label : all) label = {std::string(in.text()), in.real()};
        return all;
    }

    std::vector<Region> regions(std::string_view bytes) const {
        ByteReader in = versioned(bytes);
        std::vector<Region> all(in.count(descriptor_bins));
        const auto share = [&] { return static_cast<float>(in.fixed<std::uint16_t>()) / 65535; };
        for (Region& region : all) {
            Descriptor& descriptor = region.descriptor;
            descriptor.shape = {
                share(), {share(), share()}, {share(), share(), share(), share()}, share(), share(), share(),
                share()};
            std::memcpy(descriptor.bins.data(), in.raw(descriptor_bins).data(), descriptor_bins);
            const std::string_view signature = in.raw(64);
            descriptor.signature = {model_id(model_), 200, {signature.begin(), signature.end()}};
            region.box = box(in);
            region.panel = in.fixed<std::uint16_t>();
            region.level = in.fixed<std::uint16_t>();
        }
        for (Region& region : all) {
            for (size_t left = in.count(); left > 0; --left) {
                std::vector<std::uint8_t>& extra = region.descriptor.extras[std::string(in.text())];
                const std::string_view values = in.text();
                extra.assign(values.begin(), values.end());
            }
        }
        in.expect_end();
        return all;
    }

    Region region(ByteReader& in) const {
        std::vector<Region> one = regions(in.text());
        if (one.size() != 1) throw CorruptError("a stored analysis lacks a region");
        return std::move(one[0]);
    }

    void read_pointer(ByteReader& in, Pointer& pointer) const {
        pointer.kind = static_cast<PointerKind>(in.fixed<std::uint8_t>());
        const bool has_tail = in.fixed<std::uint8_t>() != 0;
        const Box ends = box(in);
        pointer.tip = {ends.x0, ends.y0};
        if (has_tail) pointer.tail = {ends.x1, ends.y1};
        pointer.confidence = in.real();
        pointer.colour = in.text();
        pointer.phrase = in.text();
        pointer.roi = region(in);
    }

    std::string model_;
};

// The file that held the record is unknown until the figure is read again.
Provenance provenance_of(const Figure& figure, const Xapian::Document& document) {
    auto term = document.termlist_begin();
    term.skip_to(whole_article_term);
    Provenance provenance{
        .image = figure.image,
        .from_whole_article = term != document.termlist_end() && *term == whole_article_term,
        .mesh_is_joined = !figure.mesh.empty()};
    std::string id = figure.id;
    while (id.starts_with("../") || id.starts_with("./")) id.erase(0, id.find('/') + 1);
    if (!provenance.from_whole_article && as_id(figure.image).ends_with(id)) {
        provenance.made_up_id = figure.id;
        provenance.is_loose_image = figure == Figure{.id = figure.id, .image = figure.image};
    }
    return provenance;
}

// It names no stage, so the refresh that follows redoes whatever the images allow.
Recipe recipe_of(const IndexWriter& writer, const std::string& model) {
    std::istringstream settings(unseal(writer.database().get_metadata(settings_key)));
    std::string selector(selector_names[0]);
    std::string store;
    std::getline(settings >> selector >> std::ws, store);
    return {{{"descriptor model", model},
             {"lexicon", writer.vocabularies().lexicon.origin()},
             {"selector", selector},
             {"store", store},
             {"vocabulary", writer.vocabularies().supplied.origin()}}};
}

}  // namespace

void migrate(IndexWriter& writer, const IndexOptions& options, IndexReport& report) {
    const Xapian::Database& database = writer.database();
    if (format::version_of(database, writer.folder()) != 2) return;
    const std::string model = present_name(database.get_metadata(model_key));
    const AnalysisReader analyses(model);
    writer.set_recipe(recipe_of(writer, model));
    OrderedWork work(options.jobs);
    for (const Xapian::docid number : writer.with_term("")) {
        const Xapian::Document document = database.get_document(number);
        const Figure figure = format::read_record(document);
        work.add(
            [&, figure, analysis = analyses.read(database, document),
             provenance = provenance_of(figure, document)]() -> OrderedWork::Sequel {
                return [&, prepared = std::make_shared<PreparedFigure>(
                               writer.prepare(figure, analysis, provenance))] {
                    writer.put(std::move(*prepared));
                    if (++report.migrated % 4096 == 0) writer.spill();
                    report_progress(options, report);
                };
            },
            text_bytes(figure));
    }
    work.finish();
    for (const char* key : {model_key, analysis_model_key, settings_key}) writer.set_setting(key, "");
    writer.set_setting(format::version_key, std::to_string(format::version));
    writer.commit();
}

}  // namespace fovea
