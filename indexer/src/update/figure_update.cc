#include "update/figure_update.h"

#include "fovea/own_vectors.h"
#include "fovea/plain_text.h"
#include "fovea/vector_table.h"
#include "refusal_cause.h"

namespace fovea {
namespace {

// PubMed Central ships a small GIF beside each picture, which a reader takes when the picture itself is gone.
bool is_fallback_for(const SourceFigure& source, const Provenance& stored) {
    const std::filesystem::path offered = source.figure.image, kept = stored.image;
    const auto is_gif = [](const std::filesystem::path& image) {
        return lower_case(image.extension().native()) == ".gif";
    };
    return source.from_whole_article && is_gif(offered) && !is_gif(kept) && offered.stem() == kept.stem();
}

}  // namespace

FigureUpdate::FigureUpdate(Ledger& ledger, const AnalysisOptions& settings, SourceFigure source,
                           Provenance provenance, SourceImage image, std::optional<IndexedFigure> before)
    : ledger_(ledger),
      settings_(settings),
      source_(std::move(source)),
      figure_(source_.figure),
      provenance_(std::move(provenance)),
      image_(std::move(image)),
      before_(std::move(before)) {
    if (!source_.embedding.empty()) embedding_ = {{own_vector(source_.embedding)}};
    if (!before_) return;
    const std::string value = unseal(
        ledger.writer.database().get_document(before_->docid).get_value(Schema().vector_slot(own_vectors)));
    embedding_before_ = VectorTable(value).all();
    if (embedding_.empty()) embedding_ = embedding_before_;
    const Provenance& stored = before_->provenance;
    if (figure_.mesh.empty() && stored.mesh_is_joined) {
        figure_.mesh = before_->figure.mesh;
        provenance_.mesh_is_joined = true;
    }
    if (is_fallback_for(source_, stored)) image_.reject("");
    if (!stored.image_stamp.empty() && stored.image_stamp == source_.image_stamp &&
        stored.image == figure_.image)
        image_.assume_hash(stored.image_hash);
}

void FigureUpdate::choose_picture() {
    provenance_.image = source_.figure.image;
    provenance_.image_stamp = source_.image_stamp;
    provenance_.image_hash = image_.hash();
    if (provenance_.image_hash == 0) {
        const Provenance kept = before_ ? before_->provenance : Provenance();
        provenance_.image = kept.image;
        provenance_.image_stamp = kept.image_stamp;
        provenance_.image_hash = kept.image_hash;
        if (before_ && !kept.image.empty()) {
            figure_.page = before_->figure.page;
            figure_.page_box = before_->figure.page_box;
        }
    }
    figure_.image = provenance_.image;
}

bool FigureUpdate::has_same_record() const {
    if (!before_ || embedding_ != embedding_before_) return false;
    Figure stored = before_->figure;
    stored.image = figure_.image;
    // JSON has replaced any bytes that are not UTF-8 in the stored one.
    return stored == figure_ || figure_to_json(stored) == figure_to_json(figure_);
}

bool FigureUpdate::plan() {
    choose_picture();
    IndexWriter& writer = ledger_.writer;
    const Xapian::Database& database = writer.database();
    if (figure_.image.empty() && !image_.problem.empty() && Figure{.id = figure_.id} == figure_) return false;
    if (before_ && keeps_picture() && has_same_record() &&
        provenance_.made_up_id == before_->provenance.made_up_id) {
        auto outdated = database.postlist_begin(upkeep_terms::outdated);
        if (outdated != Xapian::PostingIterator()) outdated.skip_to(before_->docid);
        const bool can_catch_up = outdated != Xapian::PostingIterator() && *outdated == before_->docid &&
                                  figure_.image != before_->figure.image;
        if (!can_catch_up) return false;
    }
    if (ledger_.options.is_dry_run) return false;

    // The same bytes are analysed once, whatever their path, their time or their figure's id.
    if (before_ && keeps_picture()) {
        analysis_ = writer.analysis_of(before_->docid);
    } else if (provenance_.image_hash != 0) {
        const auto twin = database.postlist_begin(upkeep_terms::image_hash(provenance_.image_hash));
        if (twin != Xapian::PostingIterator()) analysis_ = writer.analysis_of(*twin);
    }
    return true;
}

void FigureUpdate::start(OrderedWork& work) {
    // An image takes a fiftieth of the memory that as many bytes of text come to need.
    constexpr size_t image_bytes_per_text_byte = 50;
    const auto self = shared_from_this();
    const bool needs_work = plan();
    work.add(
        [self, needs_work]() -> OrderedWork::Sequel {
            if (needs_work) return self->analyse();
            return [self] { self->finish({}); };
        },
        (needs_work ? text_bytes(figure_) : 0) +
            (image_.bytes_held() + source_.bytes_held) / image_bytes_per_text_byte);
}

OrderedWork::Sequel FigureUpdate::analyse() {
    const auto self = shared_from_this();
    bool used_image = false;
    try {
        update_analysis(
            analysis_, figure_,
            [&]() -> std::optional<std::string> {
                const bool is_new = image_.problem.empty() && source_.image_hash != 0 && !keeps_picture();
                const std::string* bytes = image_.bytes();
                used_image = bytes != nullptr || is_new;
                // A picture in a PDF is drawn only now, on this thread.
                if (is_new && bytes == nullptr) throw Error(image_.problem);
                return bytes != nullptr ? *bytes : read_analysed_image(provenance_);
            },
            settings_);
        used_image = false;
        // The analysis may be that of another figure with the same image.
        analysis_.vectors.erase(own_vectors);
        if (!embedding_.empty()) analysis_.vectors[own_vectors] = embedding_;
        const auto prepared =
            std::make_shared<PreparedFigure>(ledger_.writer.prepare(figure_, analysis_, provenance_));
        return [self, prepared] { self->finish(std::move(*prepared)); };
    } catch (const std::exception& error) {
        if (used_image) return [self, cause = std::string(error.what())] { self->without_new_image(cause); };
        return [self, cause = cause_of(source_.figure, error.what())] {
            self->ledger_.refuse(self->source_.origin, cause);
        };
    }
}

// On the writer's thread. It is rare, and reads no new image.
void FigureUpdate::without_new_image(const std::string& problem) {
    image_.reject(problem);
    analysis_ = {};
    if (plan()) return analyse()();
    finish({});
}

void FigureUpdate::finish(std::optional<PreparedFigure> prepared) {
    IndexReport& report = ledger_.report;
    const bool has_picture = !figure_.image.empty();
    if (!image_.problem.empty()) {
        const bool has_text = Figure{.id = figure_.id} != figure_;
        const char* outcome = has_picture ? "; it keeps the picture that the index had"
                              : has_text  ? "; it is indexed by its text"
                                          : "";
        ledger_.refuse(source_.origin, cause_of(source_.figure, image_.problem) + outcome);
        if (!has_text) return;
    }
    using enum Ledger::Outcome;
    const Ledger::Outcome outcome = !before_                               ? added
                                    : keeps_picture() && has_same_record() ? unchanged
                                                                           : replaced;
    if (prepared) {
        ledger_.put(std::move(*prepared));
    } else if (before_ && !ledger_.options.is_dry_run && provenance_ != before_->written) {
        ledger_.writer.set_provenance(*before_, provenance_);
        ledger_.writer.commit_if_due();
    }
    report.without_image += !has_picture && outcome != unchanged ? 1 : 0;
    report.kept_pictures += has_picture && image_.hash() == 0 ? 1 : 0;
    report.retracted += figure_.retracted && !(before_ && before_->figure.retracted) ? 1 : 0;
    ledger_.count(figure_.id, outcome);
}

}  // namespace fovea
