#pragma once

#include <set>
#include <string>
#include <string_view>

#include "fovea/figure.h"

namespace fovea::readers {

struct License {
    /// "CC BY", "CC BY-NC" and so on, "CC0", "public domain", "other", or empty where nothing is said.
    std::string name;
    std::string version, url;
};

inline const License no_open_license{"other"};

/// The licence that an address or some wording grants, less what the wording forbids. Never "other".
License license_in(std::string_view statement);
/// From PMC's `license_code`, where "TDM" and "NO-CC CODE" are "other".
License license_of_code(std::string_view code);

/// What both allow. Where they are the same licence, the version and link are those of `a` if it has them.
License stricter(const License& a, const License& b);

/// The words of an article's own copyright line and of its authors' names.
using Owners = std::set<std::string, std::less<>>;
Owners owners_of(const Figure& figure, std::string_view copyright = "");

/// What the permissions of one figure allow, given their wording and the licence that they link to.
/// A patient's consent, or the article's own copyright line, says nothing.
License license_of_permissions(std::string_view wording, const License& linked, const Owners& owners);

/// `license`, made stricter by any notice in a caption: "Reprinted with permission from ...", "© 2015 ...".
License with_notice(const License& license, std::string_view caption, const Owners& owners);

void set_license(Figure& figure, const License& license);

}  // namespace fovea::readers
