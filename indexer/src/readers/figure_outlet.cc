#include "readers/figure_outlet.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "fovea/limits.h"
#include "fovea/plain_text.h"

namespace fovea::readers {
namespace {

/// FNV-1a. Ids are made from it, so it must never change.
std::uint64_t fingerprint(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const unsigned char c : text) hash = (hash ^ c) * 0x100000001b3;
    return hash;
}

std::string article_id(const Article& article, const Document& document) {
    const Figure& shared = article.shared;
    if (!shared.article.empty()) return shared.article;
    if (!shared.doi.empty()) return as_id(shared.doi);
    if (!shared.pmid.empty()) return "PMID" + as_id(shared.pmid);
    std::string identity =
        shared.title + shared.journal + shared.date + (shared.authors.empty() ? "" : shared.authors[0]);
    if (shared.title.empty()) identity += document.path.parent_path().filename() / document.path.filename();
    return fmt::format("article-{:016x}", fingerprint(identity));
}

/// One for each picture that the package has, and a single empty path if it has none.
std::vector<fs::path> image_files(const Article::Illustration& figure, const Document& document) {
    std::vector<fs::path> files;
    for (const std::vector<std::string>& forms : figure.graphics) {
        fs::path best;
        for (const std::string& name : forms) {
            if (!best.empty() && lower_case(best.extension().native()) != ".gif") break;
            if (fs::path file = document.tree.find_image(document.path.parent_path(), name); !file.empty())
                best = std::move(file);
        }
        if (!best.empty() && std::ranges::find(files, best) == files.end()) files.push_back(best);
    }
    if (files.empty()) files.emplace_back();
    return files;
}

}  // namespace

void FigureOutlet::call(const std::function<void()>& handler) {
    try {
        handler();
    } catch (...) {
        throw HandlerFailure{std::current_exception()};
    }
}

void FigureOutlet::refuse(const std::string& origin, const std::string& cause) {
    ++count_;
    call([&] { handlers_.refusal(origin, cause); });
}

void FigureOutlet::add(SourceFigure source, const FileTree& tree) {
    Figure& figure = source.figure;
    figure.id = as_id(figure.id);
    if (figure.id.empty() || !ids_.insert(figure.id).second) {
        refuse(source.origin,
               figure.id.empty() ? "the record has no id" : fmt::format("the id {} is repeated", figure.id));
        return;
    }
    if (text_bytes(figure) > limits::record_bytes) {
        refuse(source.origin, fmt::format("{:.200} is over the limit of {} MB for a record's text", figure.id,
                                          limits::record_bytes / 1'000'000));
        return;
    }
    ++count_;
    for (const auto& field : figure_list_fields) std::erase(figure.*field.member, "");
    headings.join(figure);
    size_t position = 0;
    if (!figure.image.empty()) {
        StoredImage image = tree.image(figure.image);
        source.load_image = std::move(image.load);
        source.image_stamp = std::move(image.stamp);
        position = image.position;
        describe(fs::path(figure.image).parent_path());
    }
    if (position == 0)
        call([&] { handlers_.figure(std::move(source)); });
    else
        held_.emplace(position,
                      [this, held = std::move(source)]() mutable { handlers_.figure(std::move(held)); });
}

void FigureOutlet::add_record(Figure figure, const Document& document, size_t line) {
    const std::string origin = origin_of(document.shown, line);
    if (!figure.image.empty()) figure.image = (document.path.parent_path() / figure.image).lexically_normal();
    if (!figure.date.empty()) {
        const Date date = read_date(figure.date);
        figure.date = date.iso;
        if (!date.problem.empty()) refuse(origin, date.problem);
    }
    // Spreadsheets treat a PMID as a quantity.
    if (figure.pmid.ends_with(".0")) figure.pmid.resize(figure.pmid.size() - 2);
    if (const std::string digits = name_key(figure.pmid); is_number(digits) || figure.pmid.empty())
        figure.pmid = digits;
    else
        refuse(origin, fmt::format("the PMID \"{}\" is not plain digits, and is left out",
                                   std::exchange(figure.pmid, {})));
    add({std::move(figure), origin}, document.tree);
}

void FigureOutlet::add_article(Article article, const Document& document, size_t line) {
    const std::string origin = origin_of(document.shown, line), id = article_id(article, document);
    describe(document.path.parent_path());
    if (!articles_.insert(id).second) return refuse(origin, fmt::format("the article {} is repeated", id));
    ++count_;
    Figure& shared = article.shared;
    if (shared.url.empty() && !shared.article.empty())
        shared.url = "https://pmc.ncbi.nlm.nih.gov/articles/" + id + "/";
    if (shared.url.empty() && !shared.doi.empty()) shared.url = "https://doi.org/" + shared.doi;
    shared.article = id;

    std::vector<std::string> figure_ids;
    std::map<std::string, int> uses;
    for (size_t i = 0; i < article.figures.size(); ++i) {
        const Article::Illustration& part = article.figures[i];
        const std::string own_id = part.id.empty() ? fmt::format("figure{}", i + 1) : as_id(part.id);
        for (const fs::path& image : image_files(part, document)) {
            Figure figure = shared;
            figure.id = article.keeps_figure_ids ? own_id : fmt::format("{}_{}", id, own_id);
            if (const int use = ++uses[own_id]; use > 1) figure.id += fmt::format("~{}", use);
            figure.image = image;
            figure.label = part.label;
            figure.caption = part.caption;
            figure.mentions = part.mentions;
            if (!part.license.empty()) figure.license = part.license;
            // Also if it is refused, so that an index keeps what it has for it.
            figure_ids.push_back(figure.id);
            add({.figure = std::move(figure), .origin = origin, .from_whole_article = true}, document.tree);
        }
    }
    if (!handlers_.article) return;
    const auto announce = [this, id, figure_ids] { handlers_.article({.id = id, .figure_ids = figure_ids}); };
    if (held_.empty())
        call(announce);
    else
        held_.emplace(std::numeric_limits<size_t>::max(), announce);
}

void FigureOutlet::release() {
    for (; !held_.empty(); held_.erase(held_.begin())) call(held_.begin()->second);
}

}  // namespace fovea::readers
