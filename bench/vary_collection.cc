// Makes a large synthetic index by varying the figures of a real one. It has every term and every value that
// the `fused` and `paper` rankings read, and leaves out records, thumbnails and the other bulk data.
//
// usage: bench_vary_collection REAL_INDEX NEW_INDEX FIGURES SEED
//
// A caption joins the first half of one to the second half of another of the same modality. A signature is a
// random blend of those two figures' signatures plus noise, so figures fill the space between the real ones
// and are not near-copies, which would be easy to find.
#include <fmt/format.h>

#include <random>

#include "fovea/document.h"
#include "fovea/index_layout.h"

using namespace fovea;

namespace {

class Variations {
  public:
    Variations(const Xapian::Database& real, unsigned seed) : random_(seed) {
        for (auto id = real.postlist_begin(""); id != real.postlist_end(""); ++id) {
            StoredFigure stored = index_format::load_figure(real, *id);
            if (stored.analysis.regions.empty()) continue;
            stored.analysis.thumbnail.clear();
            stored.analysis.regions.resize(std::min<size_t>(stored.analysis.regions.size(), 12));
            by_modality_[likeliest(stored.analysis.modality)].push_back(figures_.size());
            figures_.push_back(std::move(stored));
        }
    }

    StoredFigure next() {
        StoredFigure made = pick(figures_);
        const StoredFigure& other = figures_[pick(by_modality_[likeliest(made.analysis.modality)])];
        std::string& caption = made.figure.caption;
        const std::string& ending = other.figure.caption;
        caption = caption.substr(0, caption.find(' ', caption.size() / 2)) +
                  ending.substr(std::min(ending.find(' ', ending.size() / 2), ending.size()));
        blend(made.analysis.whole, other.analysis.whole);
        for (Panel& panel : made.analysis.panels) blend(panel.descriptor, other.analysis.whole);
        for (Pointer& pointer : made.analysis.pointers)
            blend(pointer.roi.descriptor, pick(other.analysis.regions).descriptor);
        for (Region& region : made.analysis.regions)
            blend(region.descriptor, pick(other.analysis.regions).descriptor);
        return made;
    }

  private:
    template <class Item>
    const Item& pick(const std::vector<Item>& items) {
        return items[random_() % items.size()];
    }

    // The noise is about a quarter of a signature's length.
    void blend(Descriptor& descriptor, const Descriptor& other) {
        const float share = static_cast<float>(random_() % 500) / 1000;
        const Vector &own = descriptor.signature, &added = other.signature;
        const float step = 0.4F / std::sqrt(static_cast<float>(own.values.size())) / 10;
        std::vector<float> mixed(own.values.size());
        for (size_t i = 0; i < mixed.size(); ++i) {
            mixed[i] = (1 - share) * own.values[i] / own.scale + share * added.values[i] / added.scale +
                       step * (static_cast<float>(random_() % 21) - 10);
        }
        descriptor.signature = quantise(own.model, mixed);
    }

    std::minstd_rand random_;
    std::vector<StoredFigure> figures_;
    std::map<std::string, std::vector<size_t>> by_modality_;
};

}  // namespace

int main(int argc, char** argv) {
    if (argc != 5) {
        fmt::print(stderr, "usage: bench_vary_collection REAL_INDEX NEW_INDEX FIGURES SEED\n");
        return 2;
    }
    setenv("XAPIAN_FLUSH_THRESHOLD", "34000", 1);
    const Xapian::Database real(argv[1]);
    const Vocabularies vocabularies = index_format::load_vocabularies(real);
    Xapian::WritableDatabase made(argv[2], Xapian::DB_CREATE | Xapian::DB_NO_TERMLIST | Xapian::DB_NO_SYNC);
    for (const char* key : {index_format::version_key, index_format::recipe_key})
        made.set_metadata(key, real.get_metadata(key));
    index_format::store_vocabularies(made, vocabularies);
    Variations variations(real, std::stoi(argv[4]));
    for (int i = 0; i < std::stoi(argv[3]); ++i) {
        auto [figure, analysis] = variations.next();
        figure.id = fmt::format("s{}-{:07}", argv[4], i);
        figure.article = fmt::format("s{}-{:07}", argv[4], i / 4);
        Xapian::Document document;
        add_figure(document, figure, analysis, vocabularies);
        document.remove_value(Schema().pictures_slot);
        index_format::add_checksums(document);
        made.add_document(document);
    }
    made.commit();
}
