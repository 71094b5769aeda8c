#include "update/update_run.h"

#include "fovea/own_vectors.h"
#include "refusal_cause.h"
#include "update/articles.h"
#include "update/build_recipe.h"
#include "update/figure_update.h"
#include "update/made_up_ids.h"
#include "update/pruning.h"

namespace fs = std::filesystem;

namespace fovea {
namespace {

class UpdateRun {
  public:
    UpdateRun(IndexWriter& writer, const IndexOptions& options, IndexReport& report)
        : ledger_(writer, options, report),
          settings_(settings_of(writer.recipe())),
          articles_(ledger_),
          made_up_ids_(ledger_),
          removals_(Marks::removals(writer.database())),
          work_(options.jobs) {}

    void run(const std::vector<fs::path>& inputs) {
        const IndexOptions& options = ledger_.options;
        for (const fs::path& input : inputs) named_.insert(resolved_input(input));
        std::vector<UnreadInput> unread;
        // Messages wait their turn among those of the figures that are being analysed.
        read_figures(
            inputs,
            {.figure = [&](SourceFigure&& source) { add(std::move(source)); },
             .refusal =
                 [&](const std::string& origin, const std::string& cause) {
                     work_.add_sequel([this, origin, cause] { ledger_.refuse(origin, cause); });
                 },
             .warning =
                 [&](const std::string& origin, const std::string& cause) {
                     ++ledger_.report.warnings;
                     if (options.on_warning)
                         work_.add_sequel([&options, origin, cause] { options.on_warning(origin, cause); });
                 },
             .unread = [&](const UnreadInput& input) { unread.push_back(input); },
             .article = [&](const SourceArticle& article) { articles_.begin(article); },
             .notice =
                 [&](const ArticleNotice& notice) {
                     work_.finish();
                     articles_.apply(notice);
                 },
             .passed_over = [&](const std::string& kind) { ledger_.pass_over(kind); }});
        work_.finish();
        // Removals come last, so that a figure under a new id can reuse its analysis, and a crash loses
        // nothing.
        articles_.remove_leftovers();
        made_up_ids_.remove_displaced();
        if (options.prunes) prune(ledger_, inputs, unread);
    }

  private:
    Provenance provenance_of(const SourceFigure& source) const {
        const Edition edition =
            source.from_whole_article ? articles_.edition_of(source.figure.article) : Edition();
        return {.file = source.file,
                .image = source.figure.image,
                .home = ledger_.writer.folder(),
                .made_up_id = source.made_up_id,
                .from_whole_article = source.from_whole_article,
                .is_loose_image = source.is_loose_image,
                .was_named = source.is_loose_image && named_.contains(source.figure.image),
                .mesh_is_joined = source.mesh_is_joined,
                .is_published = edition.is_published,
                .version = edition.version,
                .text_is_from_pdf = source.text_is_from_pdf};
    }

    bool was_removed(const Figure& figure, Provenance provenance, SourceImage& image) const {
        if (removals_.empty()) return false;
        if (!provenance.made_up_id.empty()) provenance.image_hash = image.hash();
        return removals_.has_any(figure_keys(figure, provenance)) ||
               removals_.has_any(article_keys(figure.article, figure.pmid, figure.doi));
    }

    /// The index has the article from its XML, and keeps that text. The PDF gives the pictures that it lacks.
    void add_picture(SourceFigure&& source) {
        std::optional<IndexedFigure> before = ledger_.writer.find(articles_.other_form_id(source.figure.id));
        if (!before || !source.load_image || (!before->figure.image.empty() && before->figure.page == 0))
            return;
        const Figure printed = std::exchange(source.figure, before->figure);
        source.figure.image = printed.image;
        source.figure.page = printed.page;
        source.figure.page_box = printed.page_box;
        SourceImage image(source);
        Provenance provenance = before->provenance;
        provenance.home = ledger_.writer.folder();
        std::make_shared<FigureUpdate>(ledger_, settings_, std::move(source), std::move(provenance),
                                       std::move(image), std::move(before))
            ->start(work_);
    }

    /// The first vector of an index sets the length of all.
    bool accepts_embedding(const SourceFigure& source) try {
        if (source.embedding.empty()) return true;
        if (embedding_length_ == 0) embedding_length_ = own_vector_length(ledger_.writer.database());
        embedding_length_ = own_vector(source.embedding, embedding_length_).values.size();
        return true;
    } catch (const RequestError& error) {
        work_.add_sequel([this, origin = source.origin, cause = cause_of(source.figure, error.what())] {
            ledger_.refuse(origin, cause);
        });
        return false;
    }

    void add(SourceFigure&& source) {
        Figure& figure = source.figure;
        if (source.from_whole_article && articles_.is_superseded(figure.article)) {
            if (source.text_is_from_pdf) add_picture(std::move(source));
            return;
        }
        // An article's figures stay together, so that its shard can tell when it has lost one.
        if (!ledger_.is_ours(!figure.article.empty()     ? figure.article
                             : source.made_up_id.empty() ? figure.id
                                                         : source.made_up_id)) {
            ++ledger_.report.other_shards;
            return report_progress(ledger_.options, ledger_.report);
        }
        SourceImage image(source);
        if (!source.made_up_id.empty()) figure.id = made_up_ids_.choose(source, image);
        Provenance provenance = provenance_of(source);
        made_up_ids_.note(figure, provenance);

        std::optional<IndexedFigure> before = ledger_.writer.find(figure.id);
        if (!before) before = ledger_.writer.find(articles_.former_id(figure.id));
        if (!before) before = ledger_.writer.find(articles_.other_form_id(figure.id));
        if (!before && was_removed(figure, provenance, image)) return ledger_.pass_over("removed earlier");
        if (source.is_loose_image && (before ? !before->provenance.is_loose_image
                                             : made_up_ids_.is_described(figure.image, image.hash())))
            return ledger_.pass_over("image of an indexed figure");
        ledger_.see(figure.id);
        if (!accepts_embedding(source)) return;
        figure.retracted = figure.retracted || articles_.is_retracted(figure);
        std::make_shared<FigureUpdate>(ledger_, settings_, std::move(source), std::move(provenance),
                                       std::move(image), std::move(before))
            ->start(work_);
    }

    Ledger ledger_;
    const AnalysisOptions settings_;
    Articles articles_;
    MadeUpIds made_up_ids_;
    const Marks removals_;
    std::set<fs::path> named_;
    size_t embedding_length_ = 0;
    OrderedWork work_;
};

}  // namespace

void update_from(IndexWriter& writer, const std::vector<fs::path>& inputs, const IndexOptions& options,
                 IndexReport& report) {
    UpdateRun(writer, options, report).run(inputs);
}

}  // namespace fovea
