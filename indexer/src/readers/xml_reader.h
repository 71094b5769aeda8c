#pragma once

#include <exception>
#include <memory>
#include <pugixml.hpp>
#include <string>

#include "readers/byte_stream.h"

struct XML_ParserStruct;

namespace fovea::readers {

/// Streams XML, holding one record at a time as a tree. Names lose their namespace prefixes, and the entities
/// of the JATS and HTML DTDs are known. No DTD or external entity is ever opened.
class XmlReader {
  public:
    enum class Role { ordinary, record, unwanted };
    /// Says which elements are records, and which parts of them need not be kept.
    using Roles = Role (*)(std::string_view root, std::string_view element);

    XmlReader(ByteStream stream, Roles roles, std::uint64_t byte_limit);
    XmlReader(const XmlReader&) = delete;
    XmlReader& operator=(const XmlReader&) = delete;

    /// The next record, valid until the next call, or an empty node at the end. Throws Error.
    pugi::xml_node next();
    /// Reads no further than it must.
    const std::string& root();
    /// Where the last record began, or where the error is.
    size_t line() const { return line_; }

  private:
    bool parse_some();
    void begin_element(const char* name, const char** attributes);
    void end_element();
    void add_text(std::string_view text);
    /// Keeps a processing instruction that is directly within a record.
    void add_instruction(const char* target, const char* text);
    void flush_text();
    template <class Action>
    static void guarded(void* self, const Action& action);

    ByteStream stream_;
    Roles roles_;
    std::uint64_t byte_limit_, bytes_ = 0;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
    std::exception_ptr failure_;
    pugi::xml_document record_;
    pugi::xml_node open_;
    std::string root_, text_;
    int depth_ = 0, unwanted_depth_ = 0;
    size_t line_ = 0;
    bool is_record_ready_ = false;
};

/// Calls `read` on a reader of the file. An Error from it gains the file's name and the line reached.
void read_xml(const std::filesystem::path& file, XmlReader::Roles roles, std::uint64_t byte_limit,
              const std::function<void(XmlReader&)>& read);

/// The text of a named entity of the JATS and HTML DTDs, or null.
const std::string_view* entity_text(std::string_view name);

/// The first child of that name, in any case.
pugi::xml_node child_named(pugi::xml_node parent, std::string_view name);

}  // namespace fovea::readers
