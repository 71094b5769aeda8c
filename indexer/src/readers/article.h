#pragma once

#include <functional>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "fovea/drawn_picture.h"
#include "fovea/read_figures.h"
#include "readers/license.h"

namespace fovea::readers {

/// Any of them may be empty.
struct ArticleIds {
    std::string pmc_id, pmid, doi;

    auto operator<=>(const ArticleIds&) const = default;  // NOLINT(modernize-use-nullptr)
};
ArticleIds ids_of(const Figure& figure);

/// An article as any format gives it, before its figures have full ids and image files.
struct Article {
    /// Where a figure is in a PDF. Without `image` only its page is known. The rest is as in SourceFigure.
    struct Print {
        PdfPlace place{0};
        std::string image, stamp;
        std::uint64_t hash = 0;
        size_t bytes_held = 0;
        std::function<std::string()> draw;
    };
    struct Illustration {
        std::string id, label, caption;
        License license;  ///< What its own terms allow. The article's apply too.
        std::vector<std::string> mentions;
        /// For each of its pictures, the names of the alternative forms.
        std::vector<std::vector<std::string>> graphics;
        Print print;
    };

    Figure shared;  ///< The fields that all its figures have. `article` is its PMC id, or empty.
    std::vector<Illustration> figures;
    std::vector<std::string> attachments;  ///< The other files that it names.
    bool keeps_figure_ids = false;         ///< They are a test collection's, which judgements refer to.
    License license;
    Owners owners;
    Edition edition;
    bool is_retraction_notice = false;
    std::vector<ArticleIds> retracts;
    std::vector<std::string> own_pdfs;  ///< The names that its PDF may have.
    bool has_body = true, is_pdf = false;
};

Article jats_article(pugi::xml_node article);
/// The front matter of an <article>.
Figure jats_metadata(pugi::xml_node article);
/// Fills in the article's licence and owners from its <article-meta>.
void read_jats_rights(pugi::xml_node meta, Article& article);
/// What the <permissions>, <attrib> and copyright elements directly on an element allow.
License jats_rights_on(pugi::xml_node element, const Owners& owners);
/// Fills in the edition, and whether the article is retracted or retracts others.
void read_jats_status(pugi::xml_node element, Article& article);
/// Fills in the mentions. `elements` has the <fig> of each figure.
void find_jats_mentions(pugi::xml_node root, const std::vector<pugi::xml_node>& elements, Article& article);

Article bioc_article(pugi::xml_node document);
/// False if the JSON is not BioC. Throws Error if it is not JSON.
bool read_bioc_json(std::string_view json, const std::function<void(Article&&)>& take);

/// An <article> of the ImageCLEFmed 2012 and 2013 collection, and a <Record> of 2008 to 2011.
Article imageclef_article(pugi::xml_node article);
Figure imageclef_record(pugi::xml_node record);

/// "PMC123" from "123" or "pmc123.2", or else empty.
std::string pmc_id(std::string_view text);
/// 2 for "PMC123.2", or else 0.
unsigned pmc_version(std::string_view text);
/// Version "a.b" counts as a * dotted_version_step + b, so that 1.3 is before 2.0.
constexpr unsigned dotted_version_step = 1000;
/// From "2", "v2", "Version 2" or "1.2", or else 0.
unsigned version_number(std::string_view text);
/// Without "https://doi.org/" or "doi:" before it.
std::string bare_doi(std::string_view text);
/// "yes", "true" or "1", in any case.
bool is_yes(std::string_view text);

struct Date {
    std::string iso;      ///< As much as is certain.
    std::string problem;  ///< Why that is not all of it.
};
/// Reads a date as people write it, with the month as a number or an English name.
Date read_date(std::string_view written);

}  // namespace fovea::readers
