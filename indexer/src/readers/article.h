#pragma once

#include <functional>
#include <pugixml.hpp>
#include <string>
#include <vector>

#include "fovea/figure.h"

namespace fovea::readers {

/// An article as any format gives it, before its figures have full ids and image files.
struct Article {
    struct Illustration {
        std::string id, label, caption;
        std::string license;  ///< Where it is not the article's.
        std::vector<std::string> mentions;
        /// For each of its pictures, the names of the alternative forms.
        std::vector<std::vector<std::string>> graphics;
    };

    Figure shared;  ///< The fields that all its figures have. `article` is its PMC id, or empty.
    std::vector<Illustration> figures;
    std::vector<std::string> attachments;  ///< The other files that it names.
    bool keeps_figure_ids = false;         ///< They are a test collection's, which judgements refer to.
};

Article jats_article(pugi::xml_node article);
/// The front matter of an <article>.
Figure jats_metadata(pugi::xml_node article);
/// What a <permissions> element allows.
std::string jats_license(pugi::xml_node permissions);
/// Fills in the mentions. `elements` has the <fig> of each figure.
void find_jats_mentions(pugi::xml_node root, const std::vector<pugi::xml_node>& elements, Article& article);

Article bioc_article(pugi::xml_node document);
/// False if the JSON is not BioC. Throws Error if it is not JSON.
bool read_bioc_json(std::string_view json, const std::function<void(Article&&)>& take);

/// An <article> of the ImageCLEFmed 2012 and 2013 collection, and a <Record> of 2008 to 2011.
Article imageclef_article(pugi::xml_node article);
Figure imageclef_record(pugi::xml_node record);

/// "CC BY-NC", "CC0" or "public domain" from a licence's address or wording, or else empty.
std::string license_name(std::string_view statement);
/// "PMC123" from "123" or "pmc123.2", or else empty.
std::string pmc_id(std::string_view text);

struct Date {
    std::string iso;      ///< As much as is certain.
    std::string problem;  ///< Why that is not all of it.
};
/// Reads a date as people write it, with the month as a number or an English name.
Date read_date(std::string_view written);

}  // namespace fovea::readers
