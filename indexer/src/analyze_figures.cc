#include "fovea/analyze_figures.h"

#include "caption_cluster_selector.h"
#include "fovea/analysis_picture.h"
#include "fovea/read_figures.h"
#include "ordered_work.h"
#include "refusal_cause.h"

namespace fovea {
namespace {

class Batch {
  public:
    explicit Batch(const BatchOptions& options) : options_(options), work_(options.jobs) {}

    void run(const std::vector<std::filesystem::path>& inputs) {
        const auto take = [&](SourceFigure&& source) {
            attempt(std::move(source), [this](const SourceFigure& figure) { return analyse(figure); });
        };
        read_figures(inputs, {take,
                              [&](const std::string& origin, const std::string& cause) {
                                  work_.add_sequel(refusal(origin, cause));
                              },
                              options_.on_warning});
        work_.finish();
        if (held_.empty()) return;

        select_by_caption_clusters(held_texts_, held_analyses_);
        for (size_t i = 0; i < held_.size(); ++i) {
            attempt(std::move(held_[i]), [this, i](const SourceFigure& figure) {
                return present(figure, std::move(held_analyses_[i]));
            });
        }
        work_.finish();
    }

  private:
    using Sequel = OrderedWork::Sequel;

    void attempt(SourceFigure source, std::function<Sequel(const SourceFigure&)> work) {
        work_.add([this, source = std::move(source), work = std::move(work)] {
            try {
                return work(source);
            } catch (const std::exception& error) {
                return refusal(source.origin, cause_of(source.figure, error.what()));
            }
        });
    }

    Sequel analyse(const SourceFigure& source) {
        Figure text = options_.uses_text ? source.figure : Figure();
        const std::optional<std::string> image =
            source.load_image ? std::optional(source.load_image()) : std::nullopt;
        Analysis analysis = analyze_figure(text, image, {.selector = options_.selector});
        if (options_.selector != RegionSelector::kim) return present(source, std::move(analysis));
        return [this, source, text = std::move(text), analysis = std::move(analysis)] {
            held_.push_back(source);
            held_texts_.push_back(text);
            held_analyses_.push_back(analysis);
        };
    }

    Sequel present(const SourceFigure& source, Analysis analysis) const {
        AnalysedFigure done{source.figure.id, std::move(analysis)};
        if (options_.draws && source.load_image)
            done.drawing = draw_analysis_png(source.load_image(), done.analysis);
        return [this, done = std::move(done)]() mutable {
            if (options_.on_figure) options_.on_figure(std::move(done));
        };
    }

    Sequel refusal(const std::string& origin, const std::string& cause) const {
        return [this, origin, cause] {
            if (options_.on_refusal) options_.on_refusal(origin, cause);
        };
    }

    const BatchOptions& options_;
    std::vector<SourceFigure> held_;
    std::vector<Figure> held_texts_;
    std::vector<Analysis> held_analyses_;
    OrderedWork work_;
};

}  // namespace

void analyze_figures(const std::vector<std::filesystem::path>& inputs, const BatchOptions& options) {
    Batch(options).run(inputs);
}

}  // namespace fovea
