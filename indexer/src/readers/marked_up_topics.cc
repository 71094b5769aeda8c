#include <map>
#include <utility>

#include "fovea/error.h"
#include "fovea/limits.h"
#include "fovea/plain_text.h"
#include "readers/passage.h"
#include "readers/topic_formats.h"
#include "readers/xml_reader.h"

namespace fovea::readers {
namespace {

/// Without a heading such as "Number:".
std::string field_text(std::string_view text, std::string_view heading) {
    text = trimmed(text);
    if (lower_case(text).starts_with(heading)) text.remove_prefix(heading.size());
    std::string joined;
    for (const std::string_view word : split_list(text, " \t"))
        joined.append(joined.empty() ? "" : " ").append(word);
    return joined;
}

Topic trec_topic(std::map<std::string, std::string> fields) {
    Topic topic{field_text(fields["num"], "number:"), field_text(fields["title"], "topic:"), {}};
    if (topic.text.empty()) topic.text = field_text(fields["desc"], "description:");
    // Topic 051 is 51 in the judgements.
    while (is_number(topic.id) && topic.id.size() > 1 && topic.id[0] == '0') topic.id.erase(0, 1);
    return topic;
}

std::string first_field(pugi::xml_node topic, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        if (std::string text = text_of(child_named(topic, name)); !text.empty()) return text;
    }
    return {};
}

void collect_examples(pugi::xml_node parent, Topic& topic) {
    for (const pugi::xml_node child : parent) {
        if (name_key(child.name()) == "image")
            topic.examples.push_back({text_of(child), {}});
        else
            collect_examples(child, topic);
    }
}

}  // namespace

void read_trec_topics(LineReader& lines, TopicList& list) {
    std::map<std::string, std::string> fields;
    std::string tag;
    while (lines.next()) {
        require_utf8(lines.line());
        for (std::string_view rest = lines.line(); !rest.empty();) {
            const size_t end = rest.substr(0, 12).find('>');
            if (!rest.starts_with('<') || end == std::string::npos) {
                const size_t length = std::min(rest.find('<', 1), rest.size());
                fields[tag] += rest.substr(0, length);
                rest.remove_prefix(length);
                continue;
            }
            tag = lower_case(rest.substr(1, end - 1));
            rest.remove_prefix(end + 1);
            if (tag == "top" && fields.contains("num")) throw Error("the topic above has no </top>");
            if (tag == "/top") list.add(trec_topic(std::exchange(fields, {})));
        }
        fields[tag] += ' ';
    }
    if (fields.contains("num")) throw Error("the last topic has no </top>");
}

void read_xml_topics(const std::filesystem::path& file, TopicList& list) {
    const auto roles = [](std::string_view, std::string_view element) {
        const std::string key = name_key(element);
        return key == "topic" || key == "top" ? XmlReader::Role::record : XmlReader::Role::ordinary;
    };
    read_xml(file, roles, limits::xml_bytes, [&](XmlReader& xml) {
        while (const pugi::xml_node element = xml.next()) {
            Topic topic{element.attribute("number").as_string(element.attribute("id").value()),
                        first_field(element, {"EN_DESCRIPTION", "query", "title", "summary", "description",
                                              "disease"}),
                        {}};
            if (topic.id.empty())
                topic.id = field_text(first_field(element, {"id", "number", "num"}), "number:");
            if (const std::string gene = first_field(element, {"gene"}); !gene.empty())
                topic.text += " " + gene;
            if (topic.text.empty() && element.first_child() == element.last_child())
                topic.text = trimmed(element.child_value());
            collect_examples(element, topic);
            list.add(std::move(topic));
        }
    });
}

}  // namespace fovea::readers
