#pragma once

#include <set>

#include "fovea/read_topics.h"
#include "readers/line_reader.h"

namespace fovea::readers {

/// Checks the topics of one file as they are found.
class TopicList {
  public:
    explicit TopicList(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Image paths may be relative to the file.
    void add(Topic topic);
    std::vector<Topic> topics;

  private:
    std::filesystem::path folder_;
    std::set<std::string> ids_;
};

/// The SGML of the TREC ad hoc tracks: <top>, <num>, <title>, most of them never closed.
void read_trec_topics(LineReader& lines, TopicList& list);
/// The XML of ImageCLEFmed and of the later TREC tracks.
void read_xml_topics(const std::filesystem::path& file, TopicList& list);

}  // namespace fovea::readers
