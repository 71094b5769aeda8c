#include "pdf/read_pdf.h"

#include <unicode/normalizer2.h>

#include "fovea/bytes.h"
#include "fovea/isolated.h"
#include "fovea/limits.h"

namespace fovea::pdf {
namespace {

std::string serialised(const Contents& contents) {
    ByteWriter out;
    Figure shared = contents.shared;
    shared.id = "-";
    out.text(figure_to_json(shared));
    out.text(contents.copyright);
    out.varint(contents.is_graphic ? 1 : 0);
    out.fixed(contents.hash);
    for (const PrintedFigure& figure : contents.figures) {
        out.text(figure_to_json({.id = figure.key,
                                 .label = figure.label,
                                 .caption = figure.caption,
                                 .mentions = figure.mentions,
                                 .page = figure.place.page,
                                 .page_box = figure.place.box}));
        out.varint(figure.place.turns);
        out.varint(figure.is_supplementary ? 1 : 0);
    }
    return std::move(out.bytes);
}

/// Also composes letters with their accents. ICU takes a lock for that, so the other process cannot.
Figure composed_record(std::string_view json) {
    UErrorCode status = U_ZERO_ERROR;
    std::string composed;
    icu::StringByteSink sink(&composed);
    if (const icu::Normalizer2* composer = icu::Normalizer2::getNFCInstance(status))
        composer->normalizeUTF8(0, {json.data(), static_cast<int>(json.size())}, sink, nullptr, status);
    return figure_from_json(composed);
}

}  // namespace

Contents read_pdf(std::string_view bytes, Extent extent) {
    const std::string answer = run_isolated([&] { return serialised(contents_of(bytes, extent)); }, "a PDF",
                                            limits::pdf_seconds, limits::pdf_memory);
    ByteReader in(answer);
    Contents contents{
        composed_record(in.text()), std::string(in.text()), {}, in.varint() != 0, in.fixed<std::uint64_t>()};
    contents.shared.id.clear();
    while (!in.at_end()) {
        Figure figure = composed_record(in.text());
        contents.figures.push_back({figure.id,
                                    figure.label,
                                    figure.caption,
                                    std::move(figure.mentions),
                                    {figure.page, figure.page_box, static_cast<unsigned>(in.varint())},
                                    in.varint() != 0});
    }
    return contents;
}

}  // namespace fovea::pdf
