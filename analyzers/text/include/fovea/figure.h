#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace fovea {

/// The record of one figure. Text is UTF-8, and only `id` is required.
struct Figure {
    std::string id;
    /// A path; inside an archive, the archive's path and then the member's. A place in a PDF adds
    /// "#page=3&box=72,90,300,412".
    std::string image;
    std::string label;  ///< "Figure 2"
    std::string caption, title, abstract, outcome;
    std::vector<std::string> mentions;  ///< The sentences that cite the figure.
    std::vector<std::string> mesh, keywords;

    std::string article;  ///< Shared by the figures of one article: its PMC id where it has one.
    std::string pmid, doi, url;
    std::vector<std::string> authors;
    std::string journal, article_type, license;
    std::string date;                          ///< 2024, 2024-03 or 2024-03-09.
    std::string license_version, license_url;  ///< "4.0", and the link to its terms.
    bool retracted = false;
    std::vector<std::string> abbreviations;  ///< Those that the article's body defines: "LV: left ventricle".

    unsigned page = 0;  ///< Of the PDF that shows it, from 1. Otherwise 0.
    /// x0, y0, x1, y1, in points from the top left of that page as it is shown. All 0 if it is not known.
    std::array<double, 4> page_box{};

    bool has_page_box() const { return page_box[2] > page_box[0]; }
    bool operator==(const Figure&) const = default;
};

template <class Value>
struct FigureField {
    std::string_view name;  ///< Its key in JSON.
    Value Figure::*member;
};

inline constexpr auto figure_text_fields =
    std::to_array<FigureField<std::string>>({{"id", &Figure::id},
                                             {"image", &Figure::image},
                                             {"label", &Figure::label},
                                             {"caption", &Figure::caption},
                                             {"title", &Figure::title},
                                             {"abstract", &Figure::abstract},
                                             {"outcome", &Figure::outcome},
                                             {"article", &Figure::article},
                                             {"pmid", &Figure::pmid},
                                             {"doi", &Figure::doi},
                                             {"url", &Figure::url},
                                             {"journal", &Figure::journal},
                                             {"article_type", &Figure::article_type},
                                             {"license", &Figure::license},
                                             {"license_version", &Figure::license_version},
                                             {"license_url", &Figure::license_url},
                                             {"date", &Figure::date}});

inline constexpr auto figure_list_fields =
    std::to_array<FigureField<std::vector<std::string>>>({{"mentions", &Figure::mentions},
                                                          {"mesh", &Figure::mesh},
                                                          {"keywords", &Figure::keywords},
                                                          {"authors", &Figure::authors},
                                                          {"abbreviations", &Figure::abbreviations}});

/// The size of all its fields.
size_t text_bytes(const Figure& figure);

/// One line of JSON, without the empty fields.
std::string figure_to_json(const Figure& figure);

/// Ignores unknown keys and the case of keys. A number may stand for text, text for a list of one, and
/// `year` for `date`. Throws Error naming what is wrong.
Figure figure_from_json(std::string_view json);

}  // namespace fovea
