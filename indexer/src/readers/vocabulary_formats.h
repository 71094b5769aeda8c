#pragma once

#include <map>
#include <string>

#include "fovea/concept_sink.h"
#include "readers/line_reader.h"

namespace fovea::readers {

/// Turns MeSH tree numbers into categories and broader concepts: C04.557 lies under whatever has C04.
class MeshTree {
  public:
    explicit MeshTree(ConceptSink& sink) : sink_(sink) {}

    void add(std::string_view id, std::string_view tree_number);
    /// Once every concept has been added.
    void link() const;

  private:
    ConceptSink& sink_;
    std::multimap<std::string, std::string, std::less<>> ids_;
};

void read_vocabulary_table(LineReader& lines, ConceptSink& sink);
void read_obo(LineReader& lines, ConceptSink& sink);
void read_mesh_xml(const std::filesystem::path& file, ConceptSink& sink);
/// One of MRCONSO, MRSTY and MRREL, told apart by its name.
void read_umls_table(const std::filesystem::path& file, ConceptSink& sink);

}  // namespace fovea::readers
