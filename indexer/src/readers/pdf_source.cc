#include "readers/pdf_source.h"

#include <fmt/format.h>

#include "fovea/error.h"
#include "fovea/image_reference.h"
#include "readers/same_figure.h"

namespace fovea::readers {

PdfSource::PdfSource(FileTree& tree, const fs::path& file, pdf::Extent extent)
    : file_(file), stamp_(tree.image(file).stamp) {
    HeldBytes bytes = tree.whole_pdf(file);
    contents = pdf::read_pdf(bytes.view, extent);
    if (tree.on_disk(file) != file) member_ = std::move(bytes);
}

Article::Print PdfSource::print_of(const pdf::PrintedFigure& figure) const {
    Article::Print print{.place = figure.place};
    if (figure.place.box == PdfPlace().box) return print;
    print.image = ImageReference{file_, "", figure.place}.text();
    print.stamp = stamp_;
    print.hash = hash_of_place(contents.hash, figure.place);
    print.bytes_held = member_.view.size() / contents.figures.size();
    print.draw = [member = member_, image = print.image, place = figure.place] {
        if (!member.owner) return read_image_file(image);
        try {
            return draw_pdf_place(member.view, place);
        } catch (const Error& error) {
            throw Error(fmt::format("{}: {}", image, error.what()));
        }
    };
    return print;
}

Article PdfSource::article() const {
    Article article{.shared = contents.shared, .is_pdf = true};
    Figure& shared = article.shared;
    article.license = {shared.license, shared.license_version, shared.license_url};
    article.owners = owners_of(shared, contents.copyright.substr(0, contents.copyright.find("ublished by")));
    for (const pdf::PrintedFigure& figure : contents.figures) {
        article.figures.push_back({.id = figure.key,
                                   .label = figure.label,
                                   .caption = figure.caption,
                                   .mentions = figure.mentions,
                                   .print = print_of(figure)});
    }
    return article;
}

bool PdfSource::supply(Article& article, const std::vector<bool>& lacks_picture) const {
    std::vector<FigureText> written, printed;
    for (const Article::Illustration& figure : article.figures)
        written.push_back({figure.label, figure.caption});
    for (const pdf::PrintedFigure& figure : contents.figures)
        printed.push_back({figure.label, figure.caption});
    bool has_given = false;
    for (size_t i = 0; const std::optional<size_t>& partner : pair_figures(written, printed)) {
        if (partner && lacks_picture[i]) {
            article.figures[i].print = print_of(contents.figures[*partner]);
            has_given = true;
        }
        ++i;
    }
    return has_given;
}

}  // namespace fovea::readers
