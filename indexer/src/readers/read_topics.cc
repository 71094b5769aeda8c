#include "fovea/read_topics.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "fovea/error.h"
#include "fovea/own_vectors.h"
#include "fovea/plain_text.h"
#include "readers/record_fields.h"
#include "readers/table_reader.h"
#include "readers/topic_formats.h"

namespace fovea::readers {
namespace {

using Json = nlohmann::json;

const Json& member(const Json& object, std::string_view key) {
    static const Json absent;
    for (auto item = object.begin(); item != object.end(); ++item) {
        if (name_key(item.key()) == key) return item.value();
    }
    return absent;
}

std::string text_member(const Json& object, std::string_view key) {
    const Json& value = member(object, key);
    if (value.is_string()) return value;
    if (value.is_number()) return value.dump();
    if (!value.is_null()) throw Error(fmt::format("\"{}\" must be text, not {}", key, value.type_name()));
    return {};
}

TopicExample json_example(const Json& example) {
    if (example.is_string()) return {example.get<std::string>(), {}};
    if (!example.is_object()) throw Error("an example must be an object with \"image\" and perhaps \"box\"");
    const Json& box = member(example, "box");
    if (box.is_null()) return {text_member(example, "image"), {}};
    if (!box.is_array() || box.size() != 4 ||
        !std::all_of(box.begin(), box.end(), std::mem_fn(&Json::is_number)))
        throw Error("\"box\" must be four numbers, [x0, y0, x1, y1]");
    return {text_member(example, "image"), Box{box[0], box[1], box[2], box[3]}};
}

std::vector<float> json_embedding(const Json& topic, const std::string& id) try {
    const Json& numbers = member(topic, "embedding");
    if (numbers.is_null()) return {};
    std::vector<float> embedding;
    for (const Json& number : numbers) {
        if (!number.is_number() && !number.is_null())
            throw Error("the embedding must be a flat list of numbers");
        embedding.push_back(number.is_null() ? std::nanf("") : number.get<float>());
    }
    own_vector(embedding);
    return embedding;
} catch (const Error& error) {
    throw Error(fmt::format("topic {}: {}", id, error.what()));
}

void read_json_topics(LineReader& lines, TopicList& list) {
    while (lines.next()) {
        if (trimmed(lines.line()).empty()) continue;
        require_utf8(lines.line());
        const Json json = Json::parse(with_nulls(lines.line()), nullptr, false);
        if (!json.is_object()) throw Error("not valid JSON Lines: each line must be one whole object");
        Topic topic{text_member(json, "id"), text_member(json, "text"), {}};
        const Json& examples = member(json, "examples");
        if (!examples.is_null() && !examples.is_array()) throw Error("\"examples\" must be a list");
        for (const Json& example : examples) topic.examples.push_back(json_example(example));
        topic.embedding = json_embedding(json, topic.id);
        list.add(std::move(topic));
    }
}

/// The separator that follows a one-word id on the first line to have one, which titles above it lack.
char find_first_topic(LineReader& lines) {
    for (const char separator : {'\t', ';', ',', '|'}) {
        for (size_t skipped = 0; skipped < 20 && lines.peek(skipped) != nullptr; ++skipped) {
            const std::string& line = *lines.peek(skipped);
            const size_t end = line.find_first_of("\t;,|");
            if (end == std::string::npos || line[end] != separator) continue;
            const std::string_view id = trimmed(std::string_view(line).substr(0, end));
            if (id.empty() || id.find(' ') != std::string::npos || id == "sep=" ||
                split_list(line, std::string(1, separator)).size() < 2)
                continue;
            const auto is_title = [&](std::string_view above) {
                const size_t first = above.find(separator);
                return first == std::string::npos || name_key(above.substr(first)).empty() ||
                       above.starts_with("sep=");
            };
            while (skipped-- > 0 && is_title(*lines.peek())) lines.next();
            return separator;
        }
    }
    throw Error("no topics: expected id<TAB>text, JSON Lines, or TREC or ImageCLEF topics");
}

void read_topic_table(LineReader& lines, TopicList& list) {
    static const std::vector<Column> columns{{"id", "id qid topicid queryid number num topic"},
                                             {"text", "text query querytext title description topic"},
                                             {"image", "image example"}};
    TableReader table(lines);
    if (!table.find_header(columns,
                           [&] { return table.has("id") && (table.has("text") || table.has("image")); }))
        table.assume_layout(find_first_topic(lines), {"id", "text"});
    while (table.next()) {
        table.check_row();
        Topic topic{std::string(table["id"]), std::string(table["text"]), {}};
        for (const auto image : split_list(table["image"], "|")) topic.examples.push_back({image, {}});
        list.add(std::move(topic));
    }
}

}  // namespace

void TopicList::add(Topic topic) {
    topic.id = as_id(topic.id);
    topic.text = std::string(trimmed(topic.text));
    if (topic.id.empty()) throw Error("the topic has no id");
    if (!ids_.insert(topic.id).second) throw Error(fmt::format("topic {} is given twice", topic.id));
    if (topic.text.empty() && topic.examples.empty() && topic.embedding.empty())
        throw Error(fmt::format("topic {} has neither text nor examples", topic.id));
    for (TopicExample& example : topic.examples) {
        if (example.image.empty()) throw Error(fmt::format("an example of topic {} has no image", topic.id));
        if (example.box && example.box->area() <= 0)
            throw Error(fmt::format("a box of topic {} is empty; boxes are [x0, y0, x1, y1]", topic.id));
        example.image = (folder_ / example.image).lexically_normal();
    }
    topics.push_back(std::move(topic));
}

}  // namespace fovea::readers

std::vector<fovea::Topic> fovea::read_topics(const std::filesystem::path& file) {
    using namespace readers;
    TopicList list(file.parent_path());
    bool is_xml = false;
    read_lines(file, [&](LineReader& lines) {
        const std::string start = lower_case(lines.peek_content().substr(0, 5));
        if (start.starts_with('{'))
            read_json_topics(lines, list);
        else if (start == "[" || start.starts_with("[{"))
            throw Error(json_array_advice);
        else if (start == "<top>")
            read_trec_topics(lines, list);
        else if (start.starts_with('<'))
            is_xml = true;
        else
            read_topic_table(lines, list);
    });
    if (is_xml) read_xml_topics(file, list);
    if (list.topics.empty()) throw Error(file.string() + ": it holds no topics");
    return std::move(list.topics);
}
