#pragma once

#include <exception>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "fovea/read_figures.h"
#include "readers/article_notices.h"
#include "readers/companion_pdfs.h"
#include "readers/described_files.h"
#include "readers/editions.h"

namespace fovea::readers {

/// Carries what a handler threw past the code that turns an Error into a refusal.
struct HandlerFailure {
    std::exception_ptr cause;
};

/// What is learnt from all the inputs before the first figure is given.
struct Survey {
    Editions editions;
    ArticleNotices notices;
    CompanionPdfs companions;
    std::unordered_set<std::string> finished;  ///< The files that have nothing more to say.
};

/// Where every reader hands its figures: gives them ids, images and headings, and passes them on.
class FigureOutlet {
  public:
    explicit FigureOutlet(const FigureHandlers& handlers) : handlers_(handlers) {}

    /// Its image path may be relative to the document. Without an id it gets one from that path.
    void add_record(Figure figure, const Document& document, size_t line, std::vector<float> embedding = {});
    void add_article(Article article, const Document& document, size_t line);
    void add_loose_image(const Document& image);
    /// An image with the record that lies beside it. Without an id it gets that of a loose image.
    void add_sample(Figure figure, const Document& image);

    /// Refuses the rest of a document or, given `id`, one figure of it.
    void refuse(const Document& document, size_t line, const std::string& cause, const std::string& id = "");
    void refuse_path(const fs::path& shown, const fs::path& path, const std::string& cause);
    /// Without asking an index to keep anything: for what hides no figure, or names one that must not be
    /// served.
    void refuse_only(const std::string& origin, const std::string& cause);
    void warn(const std::string& origin, const std::string& cause);
    /// Says nothing if this reading has given the same cause before.
    void warn_once(const std::string& origin, const std::string& cause);
    void pass_over(const std::string& kind);
    /// For a file of a kind that is read, so that its folder is not one without articles.
    void pass_over_known(const std::string& kind);
    /// PubMed XML or PMC's JSON, which hold no figures.
    void count_file_of_notices() { ++files_of_notices_; }

    /// Passes on the figures that were held back to be in the order of their archive.
    void release();
    /// Passes on the notices.
    void finish(const fs::path& first_input);
    /// Of figures, articles, files of notices and refusals so far.
    size_t count() const { return count_ + files_of_notices_; }

    Survey survey;
    DescribedFiles described;

  private:
    /// What tells two copies of an article apart.
    struct Contents {
        size_t text_hash = 0, images = 0;
        unsigned version = 0;
    };

    void add(SourceFigure source, const Document& document, size_t line);
    /// Marks its folder, its supplements and its PDF as described.
    void account_for_files(const Article& article, const Document& document);
    /// Adds "~2", "~3" ... if another image has the id.
    void number_made_up_id(SourceFigure& source);
    bool is_first_copy(const std::string& id, const Contents& contents, const Document& document,
                       size_t line);
    void call(const std::function<void()>& handler);

    const FigureHandlers& handlers_;
    std::unordered_set<std::string> ids_, warnings_;
    std::unordered_map<std::string, Contents> articles_;
    std::unordered_map<std::string, std::string> made_up_ids_;  ///< By the id before numbering and its image.
    std::unordered_map<std::string, size_t> last_numbers_;
    std::multimap<size_t, SourceFigure> held_;
    size_t count_ = 0, files_of_notices_ = 0;
};

}  // namespace fovea::readers
