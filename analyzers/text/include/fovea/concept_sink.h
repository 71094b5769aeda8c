#pragma once

#include <string_view>

namespace fovea {

/// Takes the statements of a vocabulary, in any order. Ids are the vocabulary's own.
class ConceptSink {
  public:
    virtual ~ConceptSink() = default;

    /// The name to show is the first preferred one, or else the first.
    virtual void add_name(std::string_view id, std::string_view name, bool preferred) = 0;
    virtual void add_broader(std::string_view id, std::string_view broader_id) = 0;
    /// A UMLS semantic type ("T047"), a MeSH tree number ("C04.557") or the like.
    virtual void add_category(std::string_view id, std::string_view category) = 0;
};

}  // namespace fovea
