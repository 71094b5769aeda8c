#include "support/drawn_pdf.h"

#include <fmt/format.h>

namespace fovea::test {

DrawnPdf& DrawnPdf::page(int rotation) {
    pages_.emplace_back(rotation, "");
    return *this;
}

DrawnPdf& DrawnPdf::raw(const std::string& operators) {
    pages_.back().second += operators + '\n';
    return *this;
}

DrawnPdf& DrawnPdf::text(double x, double y, double size,
                         const std::vector<std::pair<Font, std::string>>& parts) {
    raw(fmt::format("BT {} {} Td", x, 800 - y));
    for (const auto& [font, words] : parts) {
        std::string hex;
        for (const unsigned char c : words) hex += fmt::format("{:02x}", c);
        raw(fmt::format("/F{} {} Tf <{}> Tj", static_cast<int>(font), size, hex));
    }
    return raw("ET");
}

DrawnPdf& DrawnPdf::caption(double x, double y, const std::string& label,
                            const std::vector<std::string>& lines) {
    text(x, y, 8, {{bold, label + ' '}, {sans, lines.at(0)}});
    for (size_t i = 1; i < lines.size(); ++i) text(x, y + 10.0 * i, lines[i], 8, sans);
    return *this;
}

DrawnPdf& DrawnPdf::prose(double x, double y, int lines) {
    constexpr std::array animals{"otters", "zebras", "horses", "camels", "llamas", "geckos", "herons"};
    for (int i = 0; i < lines; ++i, ++sentences_) {
        text(x, y + 12.0 * i,
             fmt::format("The {} were then weighed as the {} and {} ate.", animals[sentences_ % 7],
                         animals[sentences_ / 7 % 7], animals[sentences_ / 49 % 7]));
    }
    return *this;
}

DrawnPdf& DrawnPdf::fill(const Area& area, const std::string& colour) {
    const auto [x0, y0, x1, y1] = area;
    return raw(fmt::format("q {} rg {} {} {} {} re f Q", colour, x0, 800 - y1, x1 - x0, y1 - y0));
}

DrawnPdf& DrawnPdf::chart(const Area& area) {
    const auto [x0, y0, x1, y1] = area;
    raw(fmt::format("{0} {1} m {0} {3} l {2} {3} l S {0} {3} m {0} {1} {0} {1} {2} {1} c S", x0, 800 - y0, x1,
                    800 - y1));
    for (int bar = 1; bar < 4; ++bar) {
        const double left = x0 + (x1 - x0) * bar / 4;
        fill({left, y1 - (y1 - y0) * bar / 6, left + 15, y1}, "1 0 0");
    }
    return *this;
}

DrawnPdf& DrawnPdf::image(const Area& area, int width, const std::string& pixels) {
    const auto [x0, y0, x1, y1] = area;
    return raw(fmt::format("q {} 0 0 {} {} {} cm BI /W {} /H {} /BPC 8 /CS /G ID {} EI Q", x1 - x0, y1 - y0,
                           x0, 800 - y1, width, pixels.size() / width, pixels));
}

DrawnPdf& DrawnPdf::front_page(const std::string& title, const std::string& doi) {
    page().text(50, 50, "Journal of Zoos", 24, bold).text(50, 120, title, 18, bold);
    text(50, 150, "Ann Roe, Bo van Dam and Cy Poe", 12)
        .text(50, 166, "Department of Zoology, Example University", 8);
    text(50, 200, "Abstract", 11, bold);
    text(50, 215, "We followed forty otters through one winter and weighed them every week until the", 9);
    text(50, 226, "ice had gone. Those that swam most lost least.", 9)
        .text(50, 245, "Keywords: otter; body mass", 9);
    text(50, 270,
         "Published 3 March 2021. This article is distributed under the terms of the Creative Commons", 7,
         sans);
    text(50, 279, "licence (https://creativecommons.org/licenses/by-nc/4.0/).", 7, sans);
    if (!doi.empty()) text(50, 300, "https://doi.org/" + doi, 7, sans);
    return prose(50, 340, 12).prose(310, 340, 12);
}

std::string DrawnPdf::bytes(const std::string& trailer) const {
    std::vector<std::string> objects{"<< /Type /Catalog /Pages 2 0 R >>", "", "<<"};
    for (int font = 0; const char* name : {"Times-Roman", "Helvetica", "Helvetica-Bold"}) {
        objects[2] += fmt::format(
            " /F{} << /Type /Font /Subtype /Type1 /BaseFont /{} /Encoding << /BaseEncoding /WinAnsiEncoding "
            "/Differences [1 /fi /fl] >> >>",
            font++, name);
    }
    objects[2] += " >>";
    std::string kids;
    for (const auto& [rotation, operators] : pages_) {
        objects.push_back(fmt::format("<< /Length {} >>\nstream\n{}endstream", operators.size(), operators));
        objects.push_back(
            fmt::format("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Rotate {} /Resources << /Font "
                        "3 0 R >> /Contents {} 0 R >>",
                        rotation, objects.size()));
        kids += fmt::format("{} 0 R ", objects.size());
    }
    objects[1] = fmt::format("<< /Type /Pages /Count {} /Kids [{}] >>", pages_.size(), kids);
    std::string file = "%PDF-1.4\n",
                table = fmt::format("xref\n0 {}\n0000000000 65535 f \n", objects.size() + 1);
    for (size_t i = 0; i < objects.size(); ++i) {
        table += fmt::format("{:010} 00000 n \n", file.size());
        file += fmt::format("{} 0 obj\n{}\nendobj\n", i + 1, objects[i]);
    }
    return fmt::format("{}{}trailer\n<< /Size {} /Root 1 0 R {} >>\nstartxref\n{}\n%%EOF\n", file, table,
                       objects.size() + 1, trailer, file.size());
}

DrawnPdf one_figure_article(const std::string& doi) {
    DrawnPdf pdf;
    pdf.front_page("Winter weights of river otters in the north", doi);
    pdf.page().chart({60, 80, 280, 240}).text(90, 130, "Placebo cohort", 9, DrawnPdf::sans);
    pdf.caption(50, 260, "Figure 1.", {"Growth of the tumour over ten weeks."});
    pdf.prose(50, 300, 8)
        .text(50, 396, "All of them grew steadily in the first weeks (Fig. 1).")
        .prose(310, 80, 30);
    return pdf;
}

}  // namespace fovea::test
