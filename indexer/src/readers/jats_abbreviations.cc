#include "readers/jats_abbreviations.h"

#include "fovea/abbreviations.h"
#include "readers/passage.h"

namespace fovea::readers {
namespace {

void collect_abbreviations(pugi::xml_node parent, bool is_read, std::vector<std::string>& listed) {
    for (const pugi::xml_node child : parent) {
        const std::string_view name = child.name();
        if (child.type() != pugi::node_element || name == "ref-list" || name == "sub-article" ||
            name == "table")
            continue;
        if (name == "def-item") {
            list_abbreviations(text_of(child.child("term")) + ": " + text_of(child.child("def")), listed);
            continue;
        }
        const bool was_read = is_read && !is_float(name);
        if (name == "p" && !was_read) list_abbreviations(text_of(child), listed);
        collect_abbreviations(child, was_read || name == "p", listed);
    }
}

}  // namespace

std::vector<std::string> jats_abbreviations(pugi::xml_node article) {
    std::vector<std::string> listed;
    for (const char* part : {"body", "floats-group", "back"})
        collect_abbreviations(article.child(part), false, listed);
    return listed;
}

}  // namespace fovea::readers
