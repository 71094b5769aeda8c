#include "readers/xml_reader.h"

#include <expat.h>
#include <fmt/format.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <optional>
#include <unordered_map>

#include "embedded/character_entities_tsv.h"
#include "fovea/error.h"
#include "fovea/limits.h"
#include "fovea/plain_text.h"

namespace fovea::readers {
namespace {

const char* local_name(const char* name) {
    const size_t colon = std::string_view(name).find(':');
    return colon == std::string::npos ? name : name + colon + 1;
}

/// Expat asks for any declared encoding beyond UTF-8, UTF-16 and Latin-1.
int describe_encoding(void*, const char* name, XML_Encoding* encoding) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUConverterPointer converter(ucnv_open(name, &status));
    if (U_FAILURE(status) || ucnv_getMaxCharSize(converter.getAlias()) != 1) return XML_STATUS_ERROR;
    for (int byte = 0; byte < 256; ++byte) {
        const char letter = static_cast<char>(byte);
        const char* begin = &letter;
        encoding->map[byte] =
            byte < 128 ? byte : ucnv_getNextUChar(converter.getAlias(), &begin, begin + 1, &status);
    }
    return XML_STATUS_OK;
}

}  // namespace

const std::string_view* entity_text(std::string_view name) {
    static const auto texts = [] {
        std::unordered_map<std::string_view, std::string_view> table;
        for (const std::string_view row : split_list(embedded::character_entities_tsv(), "\n")) {
            const size_t tab = row.find('\t');
            if (tab != std::string::npos) table.emplace(row.substr(0, tab), row.substr(tab + 1));
        }
        return table;
    }();
    const auto found = texts.find(name);
    return found != texts.end() ? &found->second : nullptr;
}

// An exception must not pass through Expat's frames.
template <class Action>
void XmlReader::guarded(void* self, const Action& action) {
    XmlReader& reader = *static_cast<XmlReader*>(self);
    try {
        action(reader);
    } catch (...) {
        reader.failure_ = std::current_exception();
        XML_StopParser(reader.parser_.get(), XML_FALSE);
    }
}

XmlReader::XmlReader(ByteStream stream, Roles roles, std::uint64_t byte_limit)
    : stream_(std::move(stream)),
      roles_(roles),
      byte_limit_(byte_limit),
      parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
    XML_Parser parser = parser_.get();
    XML_SetUserData(parser, this);
    // Supposing a DTD makes an undeclared entity a skipped one rather than an error.
    XML_UseForeignDTD(parser, XML_TRUE);
    XML_SetUnknownEncodingHandler(parser, describe_encoding, nullptr);
    XML_SetStartElementHandler(parser, [](void* self, const char* name, const char** attributes) {
        guarded(self, [&](XmlReader& reader) { reader.begin_element(local_name(name), attributes); });
    });
    XML_SetEndElementHandler(parser, [](void* self, const char*) {
        guarded(self, [](XmlReader& reader) { reader.end_element(); });
    });
    XML_SetCharacterDataHandler(parser, [](void* self, const char* text, int size) {
        guarded(self, [&](XmlReader& reader) { reader.add_text({text, static_cast<size_t>(size)}); });
    });
    XML_SetSkippedEntityHandler(parser, [](void* self, const char* name, int) {
        // A space for an entity that only the document's own DTD knows.
        guarded(self, [&](XmlReader& reader) {
            const std::string_view* text = entity_text(name);
            reader.add_text(text != nullptr ? *text : " ");
        });
    });
    XML_SetProcessingInstructionHandler(parser, [](void* self, const char* target, const char* text) {
        guarded(self, [&](XmlReader& reader) { reader.add_instruction(target, text); });
    });
}

void XmlReader::begin_element(const char* name, const char** attributes) {
    if (++depth_ > limits::xml_depth)
        throw Error(fmt::format("it is over the limit of {} levels for XML", limits::xml_depth));
    if (depth_ == 1) root_ = name;
    if (unwanted_depth_ > 0) return;
    const Role role = roles_(root_, name);
    if (role == Role::unwanted) {
        unwanted_depth_ = depth_;
        return;
    }
    if (!open_) {
        if (role != Role::record) return;
        record_.reset();
        open_ = record_;
        line_ = XML_GetCurrentLineNumber(parser_.get());
    }
    flush_text();
    open_ = open_.append_child();
    open_.set_name(name);
    for (; *attributes != nullptr; attributes += 2)
        open_.append_attribute(local_name(attributes[0])) = attributes[1];
}

void XmlReader::end_element() {
    const int closed = depth_--;
    if (unwanted_depth_ > 0) {
        if (closed == unwanted_depth_) unwanted_depth_ = 0;
        return;
    }
    if (!open_) return;
    flush_text();
    open_ = open_.parent();
    if (open_ != record_) return;
    open_ = {};
    is_record_ready_ = true;
    XML_StopParser(parser_.get(), XML_TRUE);
}

void XmlReader::add_text(std::string_view text) {
    if (open_ && unwanted_depth_ == 0) text_ += text;
}

void XmlReader::add_instruction(const char* target, const char* text) {
    if (!open_ || open_.parent() != record_ || unwanted_depth_ > 0) return;
    pugi::xml_node instruction = open_.append_child(pugi::node_pi);
    instruction.set_name(target);
    instruction.set_value(text);
}

void XmlReader::flush_text() {
    if (!text_.empty()) open_.append_child(pugi::node_pcdata).set_value(text_.data(), text_.size());
    text_.clear();
}

bool XmlReader::parse_some() {
    XML_Parser parser = parser_.get();
    XML_ParsingStatus status;
    XML_GetParsingStatus(parser, &status);
    if (status.parsing == XML_FINISHED) return false;
    XML_Status result = XML_STATUS_OK;
    if (status.parsing == XML_SUSPENDED) {
        result = XML_ResumeParser(parser);
    } else {
        // Blocks grow with the file: root() reads little, and a huge token is not scanned again and again.
        const int size = static_cast<int>(std::clamp<std::uint64_t>(bytes_ * 16, 2048, 1 << 20));
        char* buffer = static_cast<char*>(XML_GetBuffer(parser, size));
        if (buffer == nullptr) throw std::bad_alloc();
        const size_t count = stream_(buffer, size);
        check_size(bytes_ += count, byte_limit_, "an XML file");
        result = XML_ParseBuffer(parser, static_cast<int>(count), static_cast<int>(count == 0));
    }
    if (result != XML_STATUS_ERROR) return true;
    line_ = XML_GetCurrentLineNumber(parser);
    if (failure_) std::rethrow_exception(failure_);
    const bool is_cut_short = depth_ > 0 && (XML_GetErrorCode(parser) == XML_ERROR_NO_ELEMENTS ||
                                             XML_GetErrorCode(parser) == XML_ERROR_UNCLOSED_TOKEN);
    throw Error(fmt::format(
        "bad XML: {}", is_cut_short ? "the file is cut short" : XML_ErrorString(XML_GetErrorCode(parser))));
}

pugi::xml_node XmlReader::next() {
    while (!is_record_ready_) {
        if (!parse_some()) return {};
    }
    is_record_ready_ = false;
    return record_.first_child();
}

const std::string& XmlReader::root() {
    while (root_.empty() && parse_some()) {
    }
    return root_;
}

void read_xml(const std::filesystem::path& file, XmlReader::Roles roles, std::uint64_t byte_limit,
              const std::function<void(XmlReader&)>& read) {
    std::optional<XmlReader> xml;
    try {
        read(xml.emplace(open_file(file), roles, byte_limit));
    } catch (const Error& error) {
        throw Error(origin_of(file, xml ? xml->line() : 0) + ": " + error.what());
    }
}

pugi::xml_node child_named(pugi::xml_node parent, std::string_view name) {
    return parent.find_child(
        [key = name_key(name)](pugi::xml_node child) { return name_key(child.name()) == key; });
}

}  // namespace fovea::readers
