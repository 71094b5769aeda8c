#include "readers/figure_outlet.h"

#include <fmt/format.h>

#include <algorithm>

#include "fovea/image_reference.h"
#include "fovea/limits.h"
#include "fovea/plain_text.h"
#include "readers/record_fields.h"
#include "readers/tex.h"

namespace fovea::readers {
namespace {

/// One picture of an article's figure.
struct Picture {
    const Article::Illustration* figure;
    std::string id;  ///< Without the article's part.
    fs::path image;
    bool gives_record = false;
};

fs::path best_form(const std::vector<std::string>& forms, const Document& document) {
    fs::path best;
    for (const std::string& name : forms) {
        if (!best.empty() && lower_case(best.extension().native()) != ".gif") break;
        if (fs::path file = document.tree.find_image(document.folder(), name); !file.empty())
            best = std::move(file);
    }
    return best;
}

/// Ids follow from the article alone, so they stay when pictures go missing. A figure gives a record for each
/// picture that is there, or one record if none is.
std::vector<Picture> pictures_of(const Article& article, const Document& document) {
    std::vector<Picture> pictures;
    std::map<std::string, int> uses;
    for (size_t i = 0; i < article.figures.size(); ++i) {
        const Article::Illustration& figure = article.figures[i];
        const std::string own_id = figure.id.empty() ? fmt::format("figure{}", i + 1) : as_id(figure.id);
        const size_t first = pictures.size();
        std::unordered_set<std::string> found;
        for (size_t part = 0; part < std::max<size_t>(figure.graphics.size(), 1); ++part) {
            const int use = ++uses[own_id];
            const fs::path image = figure.graphics.empty() ? "" : best_form(figure.graphics[part], document);
            pictures.push_back({&figure, use > 1 ? fmt::format("{}~{}", own_id, use) : own_id, image,
                                !image.empty() && found.insert(image).second});
        }
        if (found.empty()) pictures[first].gives_record = true;
    }
    return pictures;
}

std::string loose_image_id(const Document& image) {
    return image.is_named() ? image.folder().filename() / image.path.filename()
                            : image.path.lexically_relative(image.input.path.parent_path());
}

/// A record may give a place in a PDF in its image, or by its page and box.
void settle_place(Figure& figure) {
    if (figure.page > 0 && content_extension(figure.image) == ".pdf") {
        figure.image = ImageReference{figure.image, "", PdfPlace{figure.page, figure.page_box}}.text();
    } else if (figure.image.find('#') != std::string::npos) {
        const PdfPlace place =
            ImageReference::parse(figure.image).place.value_or(PdfPlace{figure.page, figure.page_box});
        figure.page = place.page;
        figure.page_box = place.box;
    }
}

/// Ids are published, so of a path that leaves the document's folder only the file's name is used.
std::string id_from_image(const std::string& written, const fs::path& folder) {
    std::string slashed = written;
    std::ranges::replace(slashed, '\\', '/');
    const fs::path path = fs::path(slashed).lexically_normal();
    if (path.is_absolute() && is_below(path, folder)) return path.lexically_relative(folder);
    const std::string top = *path.begin();
    const bool is_outside = path.is_absolute() || top == ".." || top.starts_with('~') || top.ends_with(':');
    return is_outside ? path.filename().string() : written;
}

}  // namespace

void FigureOutlet::call(const std::function<void()>& handler) {
    try {
        handler();
    } catch (...) {
        throw HandlerFailure{std::current_exception()};
    }
}

void FigureOutlet::refuse_only(const std::string& origin, const std::string& cause) {
    ++count_;
    if (handlers_.refusal) call([&] { handlers_.refusal(origin, cause); });
}

void FigureOutlet::refuse(const Document& document, size_t line, const std::string& cause,
                          const std::string& id) {
    refuse_only(document.origin(line), cause);
    if (handlers_.unread) call([&] { handlers_.unread({document.on_disk(), as_id(id)}); });
}

void FigureOutlet::refuse_path(const fs::path& shown, const fs::path& path, const std::string& cause) {
    refuse_only(shown, cause);
    if (handlers_.unread) call([&] { handlers_.unread({path, ""}); });
}

void FigureOutlet::warn(const std::string& origin, const std::string& cause) {
    if (handlers_.warning) call([&] { handlers_.warning(origin, cause); });
}

void FigureOutlet::warn_once(const std::string& origin, const std::string& cause) {
    if (warnings_.insert(cause).second) warn(origin, cause);
}

void FigureOutlet::pass_over(const std::string& kind) {
    if (handlers_.passed_over) call([&] { handlers_.passed_over(kind); });
}

void FigureOutlet::pass_over_known(const std::string& kind) {
    ++count_;
    pass_over(kind);
}

void FigureOutlet::number_made_up_id(SourceFigure& source) {
    std::string& id = source.figure.id;
    source.made_up_id = id;
    const auto [entry, is_new] = made_up_ids_.try_emplace(id + ' ' + source.figure.image);
    while (is_new && ids_.contains(id))
        id = fmt::format("{}~{}", source.made_up_id, ++last_numbers_[source.made_up_id] + 1);
    if (is_new) entry->second = id;
    id = entry->second;
}

void FigureOutlet::add(SourceFigure source, const Document& document, size_t line) {
    Figure& figure = source.figure;
    figure.id = as_id(figure.id);
    if (figure.id.empty()) return refuse(document, line, "the record has no id and no image");
    if (!source.made_up_id.empty()) number_made_up_id(source);
    // The index may know a made-up id by another number.
    const std::string certain_id = source.made_up_id.empty() ? figure.id : "";
    if (!ids_.insert(figure.id).second)
        return refuse(document, line, fmt::format("the id {} is repeated", figure.id), certain_id);
    if (text_bytes(figure) > limits::record_bytes) {
        return refuse(document, line,
                      fmt::format("{:.200} is over the limit of {} MB for a record's text", figure.id,
                                  limits::record_bytes / 1'000'000),
                      certain_id);
    }
    ++count_;
    source.origin = document.origin(line);
    source.file = document.on_disk();
    for (const auto& field : figure_list_fields) std::erase(figure.*field.member, "");
    for (std::string* text : {&figure.caption, &figure.title, &figure.abstract}) replace_tex(*text);
    for (std::string& mention : figure.mentions) replace_tex(mention);
    source.mesh_is_joined = survey.notices.join_headings(figure);
    figure.retracted = figure.retracted || survey.notices.is_retracted(ids_of(figure));
    size_t position = 0;
    if (!figure.image.empty() && !source.load_image) {
        StoredImage image = document.tree.image(figure.image);
        source.load_image = std::move(image.load);
        source.image_stamp = std::move(image.stamp);
        position = image.position;
    }
    if (position == 0)
        call([&] { handlers_.figure(std::move(source)); });
    else
        held_.emplace(position, std::move(source));
}

void FigureOutlet::add_loose_image(const Document& image) {
    const std::string id = loose_image_id(image);
    add({.figure = {.id = id, .image = image.path}, .made_up_id = id, .is_loose_image = true}, image, 0);
}

void FigureOutlet::add_sample(Figure figure, const Document& image) {
    SourceFigure source;
    if (as_id(figure.id).empty()) source.made_up_id = figure.id = loose_image_id(image);
    figure.image = image.path;
    for (const std::string& problem : tidy_record(figure)) warn(image.origin(), problem);
    source.figure = std::move(figure);
    add(std::move(source), image, 0);
}

void FigureOutlet::add_record(Figure figure, const Document& document, size_t line,
                              std::vector<float> embedding) {
    SourceFigure source{.embedding = std::move(embedding)};
    if (!figure.image.empty()) {
        const std::string written = figure.image;
        if (as_id(figure.id).empty())
            source.made_up_id = figure.id = id_from_image(written, document.folder());
        figure.image = document.tree.find_listed_image(document.folder(), written);
        const fs::path file =
            document.on_disk() == document.path ? file_on_disk(figure.image) : fs::path(figure.image);
        if (!document.is_named() && !document.tree.is_within(file, document.folder())) {
            const std::string cause = fmt::format(
                "the image {} is outside this file's folder, which only a file named as an input may reach",
                written);
            return document.tree.is_within(file, document.input.path)
                       ? refuse(document, line, cause, source.made_up_id.empty() ? figure.id : "")
                       : refuse_only(document.origin(line), cause);
        }
        described.add_records_image(figure.image);
        settle_place(figure);
    }
    for (const std::string& problem : tidy_record(figure)) warn(document.origin(line), problem);
    source.figure = std::move(figure);
    add(std::move(source), document, line);
}

bool FigureOutlet::is_first_copy(const std::string& id, const Contents& contents, const Document& document,
                                 size_t line) {
    const auto [first, is_new] = articles_.try_emplace(lower_case(id), contents);
    if (is_new) return true;
    if (contents.version < first->second.version)
        pass_over("older version");
    else if (contents.text_hash == first->second.text_hash && contents.images <= first->second.images)
        pass_over("repeated article");
    else
        refuse(document, line,
               fmt::format("the article {} is repeated with other figures, and nothing says which is newer",
                           id));
    return false;
}

void FigureOutlet::account_for_files(const Article& article, const Document& document) {
    described.add_article_folder(document.folder());
    for (const std::string& name : article.attachments) {
        const fs::path beside = document.folder() / fs::path(name).filename();
        described.add_supplement(beside);
        if (const fs::path pdf = beside.native() + ".pdf"; document.tree.size(pdf) > 0)
            described.add_supplement(pdf);
        if (const fs::path file = (document.folder() / name).lexically_normal();
            is_below(file, document.folder()))
            described.add_supplement(file);
    }
    survey.companions.add_article(article, document);
}

void FigureOutlet::add_article(Article article, const Document& document, size_t line) {
    ++count_;
    survey.notices.add_article(article);
    if (!article.is_pdf) account_for_files(article, document);
    std::vector<Picture> pictures = pictures_of(article, document);
    Contents contents{.version = article.is_pdf ? article.edition.version : 0};
    std::vector<bool> lacks_picture(article.figures.size(), true);
    for (const Picture& picture : pictures) {
        contents.text_hash =
            contents.text_hash * 31 + std::hash<std::string>()(picture.id + picture.figure->caption);
        if (picture.image.empty()) continue;
        ++contents.images;
        lacks_picture[picture.figure - article.figures.data()] = false;
        described.add_article_folder(picture.image.parent_path());
        if (const fs::path form = fs::path(picture.image).replace_extension(".pdf");
            document.tree.size(form) > 0)
            described.add_supplement(form);
    }
    const Editions::Choice choice = survey.editions.choose(article, document);
    const std::string& id = choice.id;
    if (choice.is_superseded) return pass_over("older version");
    if (!is_first_copy(id, contents, document, line)) return;
    if (!article.is_pdf) {
        survey.companions.complete(
            article, lacks_picture, document,
            [this](const Document& pdf, const std::string& cause) { refuse(pdf, 0, cause); });
        if (pictures.empty()) pictures = pictures_of(article, document);
    }

    Figure& shared = article.shared;
    SourceArticle whole{id, shared.pmid, shared.doi, article_ids(article, document), choice.edition};
    whole.file = document.on_disk();
    whole.text_is_from_pdf = article.is_pdf;
    for (const Picture& picture : pictures)
        whole.figure_texts.emplace_back(picture.figure->label, picture.figure->caption);
    std::erase(whole.lesser_ids, id);
    for (const Picture& picture : pictures)
        whole.figure_ids.push_back(article.keeps_figure_ids ? picture.id
                                                            : fmt::format("{}_{}", id, picture.id));
    if (handlers_.article) call([&] { handlers_.article(whole); });

    if (shared.url.empty() && id.starts_with("PMC"))
        shared.url = "https://pmc.ncbi.nlm.nih.gov/articles/" + id + "/";
    if (shared.url.empty() && !shared.doi.empty()) shared.url = "https://doi.org/" + shared.doi;
    shared.article = id;
    const License of_article = stricter(article.license, license_of_code(choice.license_code));
    for (size_t i = 0; i < pictures.size(); ++i) {
        if (!pictures[i].gives_record) continue;
        const Article::Illustration& part = *pictures[i].figure;
        Figure figure = shared;
        figure.id = whole.figure_ids[i];
        figure.image = part.print.image.empty() ? pictures[i].image.native() : part.print.image;
        figure.page = part.print.place.page;
        figure.page_box = part.print.place.box;
        figure.label = part.label;
        figure.caption = part.caption;
        figure.mentions = part.mentions;
        set_license(figure, with_notice(stricter(part.license, of_article), part.caption, article.owners));
        add({.figure = std::move(figure),
             .load_image = part.print.draw,
             .image_stamp = part.print.stamp,
             .from_whole_article = true,
             .image_hash = part.print.hash,
             .bytes_held = part.print.bytes_held,
             .text_is_from_pdf = article.is_pdf},
            document, line);
    }
}

void FigureOutlet::release() {
    for (; !held_.empty(); held_.erase(held_.begin()))
        call([&] { handlers_.figure(std::move(held_.begin()->second)); });
}

void FigureOutlet::finish(const fs::path& first_input) {
    if (handlers_.notice) {
        call([&] { survey.notices.for_each(handlers_.notice); });
    } else if (count_ == 0 && files_of_notices_ > 0) {
        refuse_only(first_input,
                    "PubMed XML has no figures, nor has PMC's JSON: they describe those of other inputs");
    }
}

}  // namespace fovea::readers
