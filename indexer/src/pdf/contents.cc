#include "fovea/bytes.h"
#include "pdf/figure_areas.h"
#include "pdf/figures.h"
#include "pdf/front_matter.h"
#include "pdf/furniture.h"
#include "pdf/ink.h"
#include "pdf/read_pdf.h"

namespace fovea::pdf {
namespace {

std::vector<Sheet> sheets_of(File& file, int pages) {
    std::vector<Sheet> sheets;
    sheets.reserve(pages);
    for (int number = 1; number <= pages; ++number) {
        Page page = file.read(number);
        remove_line_numbers(page);
        sheets.emplace_back(std::move(page), number);
    }
    find_furniture(sheets);
    for (Sheet& sheet : sheets) {
        sheet.turn(reading_turns(sheet));
        sheet.link_rows();
    }
    return sheets;
}

size_t count_wordy_rows(const Sheet& sheet) {
    return std::ranges::count_if(
        sheet.rows, [](const Row& row) { return row.is_wordy && !row.is(Row::Role::furniture); });
}

bool is_one_image(const Sheet& sheet) {
    return std::ranges::any_of(sheet.marks, [&](const Mark& mark) {
        return mark.kind == Mark::Kind::image && mark.box.area() > 0.7F * sheet.width * sheet.height;
    });
}

/// A4, Letter and their like.
bool is_paper_sized(const Sheet& sheet) {
    return sheet.width > 400 && sheet.height > 1.2F * sheet.width && sheet.height < 1.7F * sheet.width;
}

/// A scan may have a cover or a stamp that is text.
bool lacks_text(std::span<const Sheet> sheets) {
    const size_t with_text =
        std::ranges::count_if(sheets, [](const Sheet& sheet) { return count_wordy_rows(sheet) > 2; });
    return with_text == 0 ||
           (with_text == 1 && sheets.size() > 2 && std::ranges::all_of(sheets.subspan(1), is_one_image));
}

PdfPlace place_of(const FoundFigure& figure, File& file) {
    const Sheet& sheet = *figure.sheet;
    PdfPlace place{static_cast<unsigned>(sheet.number)};
    if (!figure.box) return place;
    const Box box = sheet.on_page(intersection(padded(without_margins(*figure.box, sheet, file), 1),
                                               {0, 0, sheet.width, sheet.height}));
    place.box = {std::floor(box.x0), std::floor(box.y0), std::ceil(box.x1), std::ceil(box.y1)};
    place.turns = sheet.turns;
    return place;
}

}  // namespace

Contents contents_of(std::string_view bytes, Extent extent) {
    File file(bytes);
    std::vector<Sheet> sheets =
        sheets_of(file, extent == Extent::whole ? file.pages() : std::min(file.pages(), 2));
    const BodyType body = body_type(sheets);
    const RowJoiner joiner(sheets);
    std::vector<Caption> captions;
    std::vector<size_t> first_captions;
    for (size_t i = 0; i < sheets.size(); ++i) {
        first_captions.push_back(captions.size());
        for (Caption& caption :
             find_captions(sheets[i], i + 1 < sheets.size() ? &sheets[i + 1] : nullptr, body))
            captions.push_back(std::move(caption));
        find_prose(sheets[i], body);
    }
    first_captions.push_back(captions.size());

    Contents contents{.hash = hash_bytes(bytes)};
    if (captions.empty() && file.pages() == 1) {
        const Sheet& only = sheets[0];
        const bool may_be_scan = is_one_image(only) && is_paper_sized(only);
        contents.is_graphic = !only.marks.empty() && !may_be_scan &&
                              std::ranges::count(only.rows, Row::Role::prose, &Row::role) < 4;
        if (contents.is_graphic) return contents;
    }
    if (captions.empty() && lacks_text(sheets) &&
        std::ranges::any_of(sheets, [](const Sheet& sheet) { return !sheet.marks.empty(); }))
        throw Error("the PDF has no text that can be read; if it is a scan, add a text layer by OCR");
    const Properties properties = properties_of(file);
    read_front_matter(sheets, properties, joiner, contents.shared);

    std::vector<std::optional<Box>> left_over(sheets.size());
    for (size_t i = 0; i < sheets.size() && extent == Extent::whole && !captions.empty(); ++i) {
        Sheet& sheet = sheets[i];
        const std::span own(captions.data() + first_captions[i], first_captions[i + 1] - first_captions[i]);
        if (sheet.is_scan && (!own.empty() || count_wordy_rows(sheet) < 8)) trace_scan(sheet, file);
        left_over[i] = find_figure_areas(sheet, artwork_of(sheet, own, body), own);
    }
    contents.copyright = read_imprint(sheets, properties, joiner, contents.shared);

    const std::vector<FoundFigure> figures = gather_figures(sheets, captions, std::move(left_over), joiner);
    std::vector<std::string> passages = passages_of(sheets, joiner);
    for (const Caption& caption : captions) {
        // It may be a sentence after all.
        const std::string text = caption.figure || caption.is_distinct ? "" : joiner.text_of(caption.rows);
        const auto is_its_own = [&](const FoundFigure& figure) {
            return !figure.caption.empty() && text.ends_with(figure.caption);
        };
        if (!text.empty() && std::ranges::none_of(figures, is_its_own)) passages.push_back(text);
    }
    std::vector<std::vector<std::string>> mentions = find_mentions(figures, passages);
    for (size_t i = 0; i < figures.size(); ++i) {
        const Label& label = figures[i].label;
        contents.figures.push_back({label.key, label.text, figures[i].caption, std::move(mentions[i]),
                                    place_of(figures[i], file), label.is_supplementary});
    }
    return contents;
}

}  // namespace fovea::pdf
